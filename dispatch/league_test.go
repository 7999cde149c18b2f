package dispatch_test

import (
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

var versions = frame.Versions{Rules: 1, ABI: 1, Fuel: 1}

// firstSeatWins is the outcome of a duel.
var firstSeatWins = job.Outcome{Played: &job.Played{Result: frame.Result{
	Versions: versions,
	Rounds:   make([]frame.RoundResult, 1),
	Bots:     []frame.BotResult{{Score: frame.Score{Total: 3}}, {Score: frame.Score{Total: 1}}},
}}}

// nextBattle waits until a ranked battle is on the bus. It passes over the trials of entered bots.
func (r rig) nextBattle(kind store.Kind) (b store.Battle) {
	r.t.Helper()
	r.eventually("a battle is offered", func() bool {
		for _, j := range must(r.store.Outstanding(r.t.Context(), 0)) {
			b = must(r.store.Battle(r.t.Context(), j.ID))
			if b.Kind == kind && b.Visibility != store.Private {
				return true
			}
		}
		return false
	})
	return b
}

// knockout opens a tournament of the user's, whose deadline is in three days.
func (r rig) knockout() (id string) {
	return must(r.store.AddTournament(r.t.Context(), store.Tournament{
		OwnerID:  r.userID,
		Name:     "cup",
		Format:   league.Knockout,
		Recipe:   recipe.Default(),
		Deadline: r.store.Now().Add(3 * day),
	}))
}

func TestAMatchThatTheServerKeepsFailingWaitsForItsOrganiser(t *testing.T) {
	r := newRig(t)
	id := r.knockout()
	for _, name := range []string{"one", "two"} {
		must(0, r.store.JoinTournament(t.Context(), id, "", name, r.builtBot(r.userID, name).BotID))
	}
	must(0, r.store.StartTournament(t.Context(), id))
	r.WakeLeagues()

	for range league.MaxFailures {
		r.finish(r.nextBattle(store.KindContest).Job(), job.Outcome{Failure: "no memory"})
	}
	r.eventually("the organiser is told", func() bool { return len(r.mail("tournament")) > 0 })
	if m := r.mail("tournament")[0]; m.State != store.Held || m.Reason != "no memory" {
		t.Fatalf("the organiser was told %+v", m)
	}

	must(0, r.store.RetryTournament(t.Context(), id))
	r.WakeLeagues()
	r.finish(r.nextBattle(store.KindContest).Job(), firstSeatWins)
	r.eventually("the tournament is done", func() bool {
		return must(r.store.Tournament(t.Context(), id)).State == store.Done
	})
}

func TestAnEntrantWithNoBotIsRemindedOnTheLastDay(t *testing.T) {
	r := newRig(t)
	id := r.knockout()
	must(0, r.store.JoinTournament(t.Context(), id, r.userID, "entrant", ""))
	must(0, r.store.RemindEntrants(t.Context()))
	if early := r.mail("reminder"); len(early) > 0 {
		t.Fatalf("three days before the deadline came %+v", early)
	}
	r.store.AdvanceClock(3*day - league.LastCall/2)
	r.eventually("the entrant is reminded", func() bool { return len(r.mail("reminder")) == 1 })
}

func TestALadderPlaysOnceAWorkerReportsAndCountsTheResult(t *testing.T) {
	r := newRig(t, func(c *dispatch.Config) { c.Ladders.Season = league.Season(versions) })
	for _, name := range []string{"one", "two"} {
		bot := r.builtBot(r.userID, name)
		must(0, r.store.EnterLadder(t.Context(), "duel", r.userID, name, []string{bot.BotID}))
	}
	must(0, r.SyncLadders(t.Context()))
	r.eventually("the ladder has a battle", func() bool {
		r.worker.Report(job.Report{ID: "worker", Slots: 2})
		r.WakeLeagues()
		// A newcomer's first battle waits in the house's queue.
		return must(r.store.Unfinished(t.Context(), store.HouseUser)) > 0
	})

	b := r.nextBattle(store.KindLadder)
	r.finish(b.Job(), firstSeatWins)
	leader := must(r.store.Ladder(t.Context(), "duel"))[0]
	if leader.Name+".js" != b.Recipe.Seats[0].Name || leader.Place != 1 || leader.Record.Battles != 1 {
		t.Errorf("%s won, and the table begins with %+v", b.Recipe.Seats[0].Name, leader)
	}
}
