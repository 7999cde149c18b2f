package store_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestATournamentOutlivesItsOrganiserAndGoesWithItsLastEntrant(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.Knockout)
		c.joinBuilt("a", "bb")
		must(0, s.StartTournament(ctx, c.id))
		final := c.playOut()[0]
		_, before := c.table()

		must(0, s.DeleteUser(ctx, c.ID))
		if _, err := s.Battle(ctx, final.ID); err != nil {
			t.Fatalf("the final went with the organiser: %v", err)
		}
		if _, after := c.table(); !reflect.DeepEqual(before, after) {
			t.Errorf("the table was %+v, and is %+v", before, after)
		}
		if organiser := must(s.Tournament(ctx, c.id)).Owner; organiser == c.Name {
			t.Errorf("it still names %s", organiser)
		}

		for _, name := range []string{"a", "bb"} {
			must(0, s.DeleteUser(ctx, c.entrant(name).UserID))
		}
		if _, err := s.Battle(ctx, final.ID); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("a final that is nobody's was kept: %v", err)
		}
	})
}
