package worker_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestSpectatorsAreToldWhileASuccessorCatchesUp(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	stop := local.Worker()
	battle := user.Play(endless, 30)
	user.Watch(battle.WatchToken).UntilFrame(0).Close()
	stop()

	// This stands in for a worker that played for so long that its successor cannot catch up within the test.
	conn := local.NATS.Worker(bustest.Release)
	publisher, err := conn.Publisher(t.Context(), job.Lease{Job: job.Job{Lane: job.Live, ID: battle.ID}})
	blanks := slices.Repeat([]bus.Frame{{Public: []byte("{}")}}, 100_000)
	for err == nil && publisher.Next() < 2_000_000 {
		err = publisher.Publish(t.Context(), bus.Chunk{Frames: blanks})
	}
	if err != nil {
		t.Fatal(err)
	}
	local.Worker()
	spectator := user.WatchFrom(battle.WatchToken, publisher.Next(), "")
	spectator.Until(func() bool { return spectator.Battle.CatchingUp })
	var described frame.Battle
	user.Get("/api/v1/watch/"+battle.WatchToken).Decode(http.StatusOK, &described)
	if !described.CatchingUp || described.CaughtUp >= 100 {
		t.Errorf("the battle is described as %+v", described)
	}

	// Frames do not wait for a successor while the worker before it plays on.
	_, stopPlayingOn, err := conn.PlayOn(battle.ID)
	if err != nil {
		t.Fatal(err)
	}
	defer stopPlayingOn()
	spectator.Until(func() bool { return !spectator.Battle.CatchingUp })
}
