package gateway_test

import (
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestAFanoutOfSeveralShardsGetsEveryFrameAndLeavesNothingBehind(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	user := nobody.Guest()
	battle := user.Play(e2e.Duel(1, 100), 30)
	spectators := make([]*e2e.Spectator, 520)
	for i := range spectators {
		spectators[i] = nobody.Watch(battle.WatchToken)
		spectators[i].Until(func() bool { return spectators[i].Battle.State == store.Queued })
	}
	window := nobody.WatchFrom(battle.WatchToken, 4, "&to=11")
	local.Worker()
	sameFrames(t, "a window", window.ToEnd().Frames, spectators[0].UntilFrame(11).Frames[4:11])

	for _, s := range spectators[260:] {
		sameFrames(t, "one who leaves", s.UntilFrame(11).Frames[:11], spectators[0].Frames[:11])
		s.Close()
	}
	e2e.Eventually(
		t,
		"those who left are not counted",
		func() bool { return nobody.Metric("gunheat_spectators") == 260 },
	)
	user.Call(http.MethodPost, "/api/v1/battles/"+battle.ID+"/cancel", nil)
	for _, s := range spectators[:260] {
		if s.ToEnd(); s.Next < 11 || s.Failure == "" || s.CloseCode != frame.CloseFinished {
			t.Fatalf("one who stayed got %d frames, the failure %q and close code %d", s.Next, s.Failure, s.CloseCode)
		}
	}
	e2e.Eventually(t, "the feed has gone", func() bool { return nobody.Metric("gunheat_watched_battles") == 0 })
}
