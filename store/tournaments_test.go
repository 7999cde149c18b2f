package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

type cup struct {
	owner
	id string
}

func newCup(t *testing.T, s *store.Store, format league.Format) cup {
	o := newOwner(t, s)
	return cup{o, must(s.AddTournament(t.Context(), store.Tournament{
		OwnerID: o.ID, Name: "cup", Format: format, Recipe: recipe.Default(), Deadline: time.Now().Add(time.Hour),
	}))}
}

// join enters a bot that has yet to build.
func (c cup) join(name string) (owner, store.Version) {
	o := newOwner(c.t, c.s)
	v := o.upload("bot", "code")
	must(0, c.s.JoinTournament(c.t.Context(), c.id, o.ID, name, must(c.s.Bot(c.t.Context(), o.Name, "bot")).ID))
	return o, v
}

func (c cup) joinBuilt(names ...string) {
	for _, name := range names {
		o, v := c.join(name)
		o.build(v, true)
	}
}

func (c cup) advance() []store.Battle {
	twice(c.t, func() error {
		_, err := c.s.AdvanceTournament(c.t.Context(), c.id, 4)
		return err
	})
	return offered(c.t, c.s)
}

func (c cup) playOut() (played []store.Battle) {
	for battles := c.advance(); len(battles) > 0; battles = c.advance() {
		finishTwice(c.t, c.s, battles, firstSeason)
		played = append(played, battles...)
	}
	return played
}

func (c cup) stored() store.Tournament { return must(c.s.Tournament(c.t.Context(), c.id)) }

func (c cup) roster() []store.Entrant { return must(c.s.Roster(c.t.Context(), c.stored())) }

func (c cup) entrant(name string) store.Entrant {
	roster := c.roster()
	return roster[slices.IndexFunc(roster, func(e store.Entrant) bool { return e.Name == name })]
}

func (c cup) table() (names []string, lines []league.Standing) {
	roster, t := store.Drawn(c.roster()), c.stored()
	if t.State != store.Done {
		c.t.Fatalf("the tournament is %s", t.State)
	}
	lines = must(c.s.Bracket(c.t.Context(), t, len(roster))).Standings()
	for _, line := range lines {
		names = append(names, roster[line.Entrant].Name)
	}
	return names, lines
}

func TestUploadsCountByWhenTheyArrivedAndAbsenteesForfeit(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.RoundRobin)
		c.joinBuilt("a", "bb")
		tardy, first := c.join("tardy")
		tardy.build(first, true)
		excused, broken := c.join("excused one")
		excused.build(broken, false)
		slow, justInTime := c.join("slow to build")
		must(
			0,
			s.ChangeTournament(
				ctx,
				c.id,
				func(t *store.Tournament) { t.Deadline = justInTime.CreatedAt.Add(time.Minute) },
			),
		)
		s.AdvanceClock(2 * time.Minute)
		tardy.build(tardy.upload("bot", "too late"), true)
		if !refusal.Is(s.JoinTournament(ctx, c.id, newOwner(t, s).ID, "latecomer", ""), refusal.Conflict) {
			t.Error("someone joined after the deadline")
		}

		must(0, s.StartTournament(ctx, c.id))
		if battles := c.advance(); len(battles) > 0 {
			t.Fatal("it did not wait for an upload that came in time")
		}
		slow.build(justInTime, true)
		if played := c.playOut(); len(played) != 6 || c.entrant("tardy").Fighter.Number != 1 ||
			c.entrant("excused one").Absence != "has no bot that builds" {
			t.Fatalf("%d battles, and the roster is %+v", len(played), c.roster())
		}
		names, lines := c.table()
		if !slices.Equal(names, []string{"slow to build", "tardy", "bb", "a", "excused one"}) ||
			lines[3].Forfeits != 0 ||
			lines[4].Forfeits != 4 {
			t.Errorf("%v: %+v", names, lines)
		}

		must(0, s.ExtendDeadline(ctx, c.id, c.entrant("excused one").ID, time.Now().Add(time.Hour)))
		excused.build(excused.upload("bot", "mended"), true)
		if !c.entrant("excused one").Offered {
			t.Error("the extension needs no consent")
		}
		must(0, s.JoinTournament(ctx, c.id, excused.ID, "excused one", must(s.Bot(ctx, excused.Name, "bot")).ID))
		must(0, s.RerunRound(ctx, c.id, 0, false))
		if again := c.playOut(); len(again) > 2 {
			t.Errorf("one round had %d battles", len(again))
		}
		must(0, s.RerunRound(ctx, c.id, 0, true))
		if again := c.playOut(); len(again) != 10 {
			t.Errorf("all the rounds had %d battles", len(again))
		}
		if names, _ := c.table(); names[1] != "excused one" || c.entrant("tardy").Fighter.Number != 1 {
			t.Errorf("after an extension and reruns: %v", names)
		}
	})
}

func TestAKnockoutPlaysEachMatchOnceThroughAWithdrawalAndARerun(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.Knockout)
		c.joinBuilt("a", "bb", "ccc", "dddd", "eeeee", "ffffff", "ggggggg")
		must(0, s.StartTournament(ctx, c.id))
		first := c.playOut()
		if names, _ := c.table(); len(first) != 6 || names[0] != "ggggggg" {
			t.Fatalf("%d battles: %v", len(first), names)
		}

		must(0, s.RerunRound(ctx, c.id, 1, false))
		semiFinals := c.advance()
		must(0, s.Withdraw(ctx, c.id, c.entrant("ggggggg").ID))
		again := c.playOut()
		names, lines := c.table()
		if len(semiFinals) != 2 || len(again) != 2 || names[1] != "ggggggg" || lines[1].Forfeits != 1 {
			t.Errorf("%d semi-finals and %d battles: %v %+v", len(semiFinals), len(again), names, lines)
		}
		if slices.ContainsFunc(first, func(b store.Battle) bool { return b.Recipe.Seed == again[0].Recipe.Seed }) {
			t.Error("the rerun used an old seed")
		}
		if messages := must(s.Messages(ctx, c.ID, 0, 10)); len(messages) != 2 || messages[1].Tournament != c.id {
			t.Errorf("the organiser heard %+v", messages)
		}
	})
}
