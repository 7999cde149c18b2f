package worker_test

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestAWorkerDoesNotContinueABattleThatItPlaysDifferently(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	first, second := user.Play(e2e.Duel(1, 1), 30), user.Play(e2e.Duel(2, 1), 0)
	lease := func(id string) job.Lease { return job.Lease{Job: job.Job{Lane: job.Live, ID: id}} }
	conn := local.NATS.Worker(bustest.Release)

	// This stands in for a worker that began the battle in another way.
	publisher, err := conn.Publisher(t.Context(), lease(second.ID))
	if err != nil {
		t.Fatal(err)
	}
	err = publisher.Publish(t.Context(), bus.Chunk{Frames: []bus.Frame{{Public: []byte("{}")}}, Checksum: 1})
	if err != nil {
		t.Fatal(err)
	}
	stop := local.Worker()
	if failure := user.Await(second.ID, store.Failed).Failure; !strings.Contains(failure, "plays it differently") {
		t.Errorf("the failure is %q", failure)
	}

	spectator := user.Watch(first.WatchToken).UntilFrame(3)
	stop()
	last, err := conn.LastChunk(t.Context(), first.ID)
	if err != nil || last.Checksum == 0 {
		t.Fatalf("the last chunk is %+v: %v", last, err)
	}
	local.Worker()
	spectator.UntilFrame(last.End() + 3)
}
