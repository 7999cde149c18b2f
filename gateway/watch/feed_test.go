package watch

import (
	"testing"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// NATS may store a chunk and tell nobody, as when its leader changes.
func TestAFeedFindsAMissedChunkWithoutTheDatabase(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	gateway := bustest.Start(t).Gateway()
	check(gateway.CreateStreams(t.Context(), bustest.Streams))
	publisher, err := gateway.Publisher(t.Context(), job.Lease{Job: job.Job{Lane: job.Live, ID: "b"}, LeaseID: "1"})
	check(err)
	check(publisher.Publish(t.Context(), bus.Chunk{Frames: []bus.Frame{{Public: []byte("{}")}}}))
	away := storetest.Open(t, storetest.SQLiteURL(t))
	check(away.Close())

	relay := &Relay{gate: access.NewGate(access.Config{Store: away.Records}), bus: gateway}
	// The feed may not even have heard that the battle began.
	for _, state := range []string{store.Running, store.Queued} {
		f := &feed{relay: relay, battleID: "b", ctx: t.Context()}
		f.snapshot.Store(&snapshot{battle: &store.Battle{State: state}, replaced: make(chan struct{})})
		err := f.refresh()
		if frames := f.snapshot.Load().frames(); err == nil || frames != 1 {
			t.Errorf("the feed of a %s battle has %d frames, and the error %v", state, frames, err)
		}
	}
}
