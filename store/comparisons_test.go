package store_test

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// compare starts a comparison of four battles, between two versions of the owner's bot.
func (o owner) compare(opponent owner, opponentName string) store.Comparison {
	contestant := func(o owner, name, code string) store.Contestant {
		v := o.build(o.upload(name, code), true)
		return store.Contestant{VersionID: v.ID, Bot: o.Name + "/" + name, Name: name, Version: v.Number}
	}
	return must(o.s.AddComparison(o.t.Context(), o.ID, store.Terms{
		Plan: league.Plan{Opponents: 1, MaxBattles: 4}, Recipe: recipe.Default(),
		Old: contestant(o, "mine", "old"), New: contestant(o, "mine", "new"),
		Against: []store.Contestant{contestant(opponent, opponentName, "code")},
	}))
}

// advance lets a comparison take a step, and returns it with the battles that it then waits for.
func advance(t *testing.T, s *store.Store, c store.Comparison) (store.Comparison, []store.Battle) {
	must(s.AdvanceComparison(t.Context(), c.ID, 4))
	return must(s.Comparison(t.Context(), c.ID)), offered(t, s)
}

func TestAComparisonRetriesTheServersFailuresAndThenWaitsToBeResumed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		c, battles := advance(t, s, o.compare(o, "rival"))
		finishTwice(t, s, battles[1:], firstSeason)
		for try := range league.MaxFailures {
			if c.State != store.Running {
				t.Fatalf("after %d failures it is %s", try, c.State)
			}
			must(s.Finish(ctx, job.Lease{Job: battles[0].Job()}, job.Outcome{Failure: "no memory"}))
			c, battles = advance(t, s, c)
		}
		if c.State != store.Failed || !strings.Contains(c.Failure, "the server failed 3 times") || len(battles) > 0 {
			t.Fatalf("%+v, with %d battles", c, len(battles))
		}

		must(0, s.ResumeComparison(ctx, c))
		c, battles = advance(t, s, c)
		if len(battles) != 1 {
			t.Fatalf("it plays %d battles again", len(battles))
		}
		finishTwice(t, s, battles, firstSeason)
		c, _ = advance(t, s, c)
		if c.State != store.Done || s.ResumeComparison(ctx, c) == nil {
			t.Errorf("%+v", c)
		}
	})
}

func TestAComparisonCountsFaultsAndQuotesThemOnlyToTheirOwner(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o, rival := t.Context(), newOwner(t, s), newOwner(t, s)
		c, battles := advance(t, s, o.compare(rival, "crasher"))
		finishTwice(t, s, battles, firstSeason)
		c, _ = advance(t, s, c)
		if got := must(
			s.Troubles(ctx, c, 4, o.ID),
		); got.Against[0] != (league.Troubles{Faults: 4}) ||
			got.New.Faults > 0 {
			t.Errorf("its starter sees %+v", got)
		}
		if got := must(s.Troubles(ctx, c, 4, rival.ID)).Against[0]; got.FirstFault.Message != "a secret" {
			t.Errorf("the bot's owner sees %+v", got)
		}

		must(0, s.DeleteUser(ctx, rival.ID))
		if name := must(s.Comparison(ctx, c.ID)).Against[0].Bot; name != "a deleted bot" {
			t.Errorf("after its owner has left, the opponent is %s", name)
		}
	})
}
