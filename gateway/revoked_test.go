package gateway_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestASlowReaderOfAFinishedBattleIsCutOffWithItsLink(t *testing.T) {
	nobody := e2e.InProcess(t, storetest.SQLiteURL(t))
	owner := nobody.Guest()
	// Its frames are far more than a connection can buffer.
	link := owner.Play(e2e.JSON{"bots": slices.Repeat([]string{"sample/duck"}, 20), "rounds": 25}, 0)
	ticks := owner.Result(link.ID).Ticks
	spectator := nobody.Watch(link.WatchToken).UntilFrame(0)
	owner.Call(http.MethodPost, "/api/v1/battles/"+link.ID+"/watch-token", nil).Decode(http.StatusOK, nil)
	spectator.ToEnd()
	if spectator.CloseCode != frame.CloseUnknown || spectator.Next == ticks {
		t.Errorf("it got %d of %d frames, and the close code %d", spectator.Next, ticks, spectator.CloseCode)
	}
}
