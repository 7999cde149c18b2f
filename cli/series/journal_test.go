package series

import (
	"reflect"
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
)

func TestAJournalSurvivesALineCutShort(t *testing.T) {
	t.Setenv("GUNHEAT_CACHE_DIR", t.TempDir())
	played := map[int]float64{}
	for number := range 3 {
		j, err := OpenJournal("", nil, recipe.Default(), func(bout PlayedBout) { played[bout.Battle] = bout.Share })
		if err != nil || j.Add(PlayedBout{Battle: number, Share: 1.0 / 3}) != nil {
			t.Fatal(err)
		}
		if _, err := j.WriteString("\n{\"battle\":9,\"share\":0.1"); err != nil {
			t.Fatal(err)
		}
		j.Close()
	}
	if !reflect.DeepEqual(played, map[int]float64{0: 1.0 / 3, 1: 1.0 / 3}) {
		t.Errorf("%v", played)
	}
}
