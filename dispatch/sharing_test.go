package dispatch_test

import (
	"testing"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
)

func TestAUsersLiveBattlesAreBoundedAcrossWorkers(t *testing.T) {
	r := newRig(t, func(c *dispatch.Config) { c.MaxRunning = 2 })
	battles := r.battles(t, 3)
	thirdIs := func(want job.Verdict, when string) {
		t.Helper()
		lease := job.Lease{Job: battles[2].Job(), Worker: "idle", LeaseID: when}
		request := job.ClaimRequest{Lease: lease, Load: job.Load{Slots: 1, MemoryBudget: 1000}}
		claim := must(bus.Claim.Ask(t.Context(), r.worker, request))
		if claim.Verdict != want {
			t.Fatalf("%s, the third was told %+v", when, claim)
		}
	}
	r.grant(t, battles[0], "one", 1000)
	lease, _ := r.grant(t, battles[1], "another", 1000)
	thirdIs(job.Later, "while two run")

	must(bus.Release.Ask(t.Context(), r.worker, job.ReleaseRequest{Lease: lease}))
	thirdIs(job.Later, "while one is handed over")
	r.grant(t, battles[1], "successor", 1000)

	must(0, r.Cancel(t.Context(), battles[0]))
	thirdIs(job.Granted, "once one has ended")
}
