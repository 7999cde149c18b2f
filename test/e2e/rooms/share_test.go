package rooms_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestAFloodOfFramesCostsOnlyItsOwnBattle(t *testing.T) {
	t.Parallel()
	const smallBus = "--frames-size=8MiB"
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		server := e2e.Start(t, e2e.NoToolchains, e2e.Gunheat(t, ""),
			"serve", "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--no-ladders", smallBus)
		outlastAFlood(t, server.Client())
	})
	t.Run("a cluster of three", func(t *testing.T) {
		t.Parallel()
		cluster := e2e.NewCluster(t, 3, storetest.PostgresURL(t))
		gateway := cluster.Gateway("--no-ladders", smallBus)
		worker := cluster.Worker()
		outlastAFlood(t, gateway.Client())
		gateway.Await(`cancelled battle=\w+ owner=\w+`)
		worker.Await(`started .*owner=\w+`)
	})
}

func outlastAFlood(t *testing.T, nobody *e2e.Client) {
	user, stranger := nobody.Guest(), nobody.Guest()
	host := user.Join(user.OpenRoom(quick(e2e.JSON{"rounds": 100})))
	host.Do(addBot("sample/duck"), start)
	untilLater(host, 20)
	host.Do(room.Request{Type: "pause"})

	flood := stranger.Play(e2e.JSON{"bots": slices.Repeat([]string{"sample/duck"}, 12), "rounds": 1000}, 0)
	// A frame of twelve tanks has over 2 kB, so this is more than the whole stream holds.
	const framesToOverflow = 4000
	e2e.Eventually(t, "the flood has overflowed", func() bool {
		var described struct{ Frames int }
		nobody.Get("/api/v1/watch/"+flood.WatchToken).Decode(http.StatusOK, &described)
		return described.Frames > framesToOverflow
	})
	late := nobody.Watch(flood.WatchToken)
	late.Until(func() bool { return late.First > 0 })
	if len(late.Frames) > 0 {
		t.Errorf("the flood's first %d frames were kept", len(late.Frames))
	}

	host.Do(room.Request{Type: "resume"})
	untilLater(host, 20)
	nobody.Watch(host.Room().Battle.WatchToken).UntilFrame(20)
	stranger.Call(http.MethodPost, "/api/v1/battles/"+flood.ID+"/cancel", nil).Decode(http.StatusOK, nil)
}
