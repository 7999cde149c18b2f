package bus_test

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
)

func TestAFullStreamDropsNothingAndTrimmingSparesTheLastChunk(t *testing.T) {
	_, gateway, worker := start(t)
	ctx := t.Context()
	settings := bustest.Streams
	settings.FramesBytes = 105_000
	must(0, gateway.CreateStreams(ctx, settings))
	paused := must(worker.DriversLog(ctx, lease("room", "1")))
	must(0, paused.Commit(ctx, 1, nil, 0))
	chunk := bus.Chunk{Frames: []bus.Frame{{Public: bytes.Repeat([]byte("}"), 10_000)}}}
	var flood *bus.Publisher
	for range 10 {
		// Each successor goes on counting from where the last one stopped.
		flood = must(worker.Publisher(ctx, lease("flood", "2")))
		must(0, flood.Publish(ctx, chunk))
	}
	brief, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	err := flood.Publish(brief, chunk)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("publishing to a full stream gave %v", err)
	}

	backlogs := func() map[string]bus.Backlog {
		byBattle := map[string]bus.Backlog{}
		for _, b := range must(gateway.Backlogs(ctx)) {
			byBattle[b.BattleID] = b
		}
		return byBattle
	}
	counted := backlogs()["flood"].Bytes + backlogs()["room"].Bytes
	stored := must(gateway.FramesBytes(ctx))
	if counted < stored || counted > stored+2000 {
		t.Errorf("the backlogs have %d bytes, and the stream %d", counted, stored)
	}
	expectFirst := func(want int) {
		t.Helper()
		first := must(gateway.FirstChunk(ctx, "flood")).First
		if first != want {
			t.Errorf("the frames begin at %d, want %d", first, want)
		}
	}
	must(0, gateway.TrimToAge(ctx, backlogs()["flood"], time.Hour))
	expectFirst(0)
	must(0, gateway.TrimToSize(ctx, backlogs()["flood"], 35_000))
	expectFirst(7)
	must(0, gateway.TrimToAge(ctx, backlogs()["flood"], 0))
	expectFirst(9)
	must(0, gateway.TrimToSize(ctx, backlogs()["room"], 0))
	must(0, flood.Publish(ctx, chunk))
	must(0, paused.Commit(ctx, 1, nil, 0))
	must(0, gateway.Forget(ctx, backlogs()["room"]))
	if len(backlogs()) != 1 {
		t.Errorf("a forgotten log is still among %v", backlogs())
	}
}
