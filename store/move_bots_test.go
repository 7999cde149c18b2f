package store

import (
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/names"
)

func TestAMovedBotGetsANumberOnlyIfItsNameIsTaken(t *testing.T) {
	longest := strings.Repeat("é", names.MaxLength)
	for _, c := range []struct {
		name                string
		moving, taken, want []string
	}{
		{"a free name stays", []string{"tank"}, []string{"other"}, []string{"tank"}},
		{"case does not tell names apart", []string{"Tank"}, []string{"tank"}, []string{"Tank-2"}},
		{"a taken number is skipped", []string{"tank"}, []string{"tank", "tank-2"}, []string{"tank-3"}},
		{"so is that of another moving bot", []string{"tank", "tank-2"}, []string{"tank"}, []string{"tank-3", "tank-2"}},
		{"a long name makes room", []string{longest}, []string{longest}, []string{strings.Repeat("é", 38) + "-2"}},
	} {
		var rows []namedRow
		for _, name := range c.moving {
			rows = append(rows, namedRow{name: name, key: nameKey(name)})
		}
		var got []string
		for _, row := range settleNames(rows, c.taken) {
			got = append(got, row.name)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
