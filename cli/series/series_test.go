package series

import (
	"context"
	"errors"
	"testing"

	"github.com/gunheat/gunheat/league"
)

func TestOurOwnFailureIsTriedAgainAndThenStopsTheCommand(t *testing.T) {
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	for _, c := range []struct {
		name            string
		failures, tries int
		ctrlC, stops    bool
	}{
		{name: "no failure", tries: 1},
		{name: "a passing failure", failures: 1, tries: 2},
		{name: "a lasting failure", failures: 100, tries: league.MaxFailures, stops: true},
		{name: "Ctrl-C", failures: 100, tries: 1, ctrlC: true, stops: true},
	} {
		ctx := t.Context()
		if c.ctrlC {
			ctx = interrupted
		}
		tries := 0
		_, err := Persevere(ctx, func() (int, error) {
			tries++
			if tries <= c.failures {
				return 0, errors.New("out of memory")
			}
			return tries, nil
		})
		if tries != c.tries || (err != nil) != c.stops {
			t.Errorf("%s: %d tries, and %v", c.name, tries, err)
		}
	}
}
