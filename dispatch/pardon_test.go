package dispatch_test

import (
	"testing"

	"github.com/gunheat/gunheat/bus/job"
)

func TestAWorkerThatIsOnlySlowCountsAsNoDeath(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	build := r.upload(r.userID, "bot.js")
	deaths := func() int { return must(r.store.Attempt(t.Context(), build)).Deaths }
	// Neither of these workers answers whether it has the job.
	r.claim(build, "slow", "1")
	if again := r.claim(build, "slow", "2"); again.Verdict != job.Later || deaths() != 0 {
		t.Fatalf("a worker that claims its own job got %+v, with %d deaths", again, deaths())
	}
	if moved := r.claim(build, "other", "3"); moved.Verdict != job.Granted || deaths() != 1 {
		t.Fatalf("another worker got %+v, with %d deaths", moved, deaths())
	}
	r.eventually("the death is taken back", func() bool {
		r.worker.Report(job.Report{ID: "slow"})
		return deaths() == 0
	})
}
