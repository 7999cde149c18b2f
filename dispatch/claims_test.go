package dispatch_test

import (
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

// battles starts some of the user's, which each need 10 bytes.
func (r rig) battles(t *testing.T, count int) []store.Battle {
	ctx, build, module := t.Context(), r.upload(r.userID, "bot.js"), job.Pieces([]byte("module"))[0]
	r.claim(build, "builder", "ticket")
	must(0, r.store.PutPiece(ctx, module))
	must(bus.Finish.Ask(ctx, r.worker, job.FinishRequest{
		Lease:   job.Lease{Job: build, Worker: "builder", LeaseID: "ticket"},
		Outcome: job.Outcome{Built: &job.Built{Language: "javascript", Module: module.Hash, Memory: 10}},
	}))
	battles := make([]store.Battle, count)
	for i := range battles {
		battles[i] = r.battleOf(store.Seat{VersionID: build.ID, State: store.Ready})
	}
	must(0, r.Play(ctx, battles))
	return battles
}

// battleOf returns a battle of the user's with one seat.
func (r rig) battleOf(seat store.Seat) store.Battle {
	settings := recipe.Default()
	settings.Seats = []recipe.Seat{{Name: "bot"}}
	return store.Battle{OwnerID: r.userID, Recipe: settings, Seats: []store.Seat{seat}}
}

func (r rig) grant(t *testing.T, b store.Battle, worker string, memoryFree int64) (job.Lease, *job.Battle) {
	t.Helper()
	lease := job.Lease{Job: b.Job(), Worker: worker, LeaseID: worker + b.ID}
	another := job.Running{Job: job.Job{Lane: job.Live}, Owner: b.OwnerID, Memory: 1000 - memoryFree}
	load := job.Load{Slots: 1, MemoryBudget: 1000, Jobs: []job.Running{another}}
	claim := must(
		bus.Claim.Ask(
			t.Context(),
			r.worker,
			job.ClaimRequest{Lease: lease, Load: load},
		),
	)
	if claim.Verdict != job.Granted {
		t.Fatalf("%s was told %+v", worker, claim)
	}
	return lease, claim.Battle
}

func TestADeadWorkersBattlesMayUseTheLastQuarterOfMemory(t *testing.T) {
	r := newRig(t)
	battles := r.battles(t, 2)
	for _, b := range battles {
		r.grant(t, b, "dead", 1000)
	}
	for _, b := range battles {
		r.grant(t, b, "survivor", 250)
	}
}

func TestABattleHasNotBegunUntilAWorkerHasWorkedOnIt(t *testing.T) {
	r := newRig(t)
	b := r.battles(t, 1)[0]
	for _, step := range []struct {
		worker           string
		begun, untouched bool
		state            string
	}{
		{"full", false, true, store.Queued},
		{"stopping", false, false, store.Running},
		{"full again", true, true, store.Running},
		{"last", true, false, store.Running},
	} {
		lease, order := r.grant(t, b, step.worker, 1000)
		must(bus.Release.Ask(t.Context(), r.worker, job.ReleaseRequest{Lease: lease, Untouched: step.untouched}))
		if state := must(
			r.store.Battle(t.Context(), b.ID),
		).State; order.Elapsed > 0 != step.begun ||
			state != step.state {
			t.Errorf("%s was told of %v gone by, and left it %s", step.worker, order.Elapsed, state)
		}
	}
}
