package rooms_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestABattleIsPlayedAgainFromItsInputsAndOutlivesItsHostWithoutTheirName(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		t.Parallel()
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		hostUser, friendUser := nobody.Guest(), nobody.Guest()
		roomID := hostUser.OpenRoom(quick(e2e.JSON{"sync": room.Lockstep}))
		host := hostUser.Join(roomID).Drive(shootingAt(1))
		friend := friendUser.Join(roomID).Drive(shootingAt(0))
		friend.Do(room.Request{Type: "team", Seat: 2, Team: 4}, ready)
		host.Do(start)
		token := host.Room().Battle.WatchToken
		live := nobody.Watch(token)
		before := host.Finish(1).Seats
		live.ToEnd()
		checkDriversHistory(t, nobody, hostUser, friendUser, token)

		check(t, local.Store.ForgetReplays(t.Context(), time.Now().Add(time.Hour)))
		stored, err := local.Store.BattleByToken(t.Context(), token)
		if err != nil || stored.ReplayHash != "" {
			t.Fatalf("the replay has not expired: %v", err)
		}
		hostUser.Call(http.MethodDelete, "/api/v1/me", e2e.JSON{}).Decode(http.StatusNoContent, nil)
		again := nobody.Watch(token).ToEnd()
		if !slices.EqualFunc(again.Frames, live.Frames, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
			t.Errorf("played again, its %d frames differ from the %d live ones", len(again.Frames), len(live.Frames))
		}
		player, err := replay.Open(nobody.Get("/api/v1/watch/" + token + "/replay").Body)
		check(t, err)
		names := player.Recipe().CallSigns()
		if !slices.Equal(names, []string{"deleted", before[1].Name}) || !again.Battle.Seats[0].Deleted {
			t.Errorf("the replay has the names %q, and the battle the seats %+v", names, again.Battle.Seats)
		}
		outline, err := player.Outline(t.Context())
		check(t, err)
		if outline.Battle.Seats[1].Team != 4 || again.Battle.Seats[1].Team != 4 {
			t.Errorf("team D is %+v in the file, and %+v at the link", outline.Battle.Seats[1], again.Battle.Seats[1])
		}

		friendUser.Call(http.MethodDelete, "/api/v1/me", e2e.JSON{}).Decode(http.StatusNoContent, nil)
		nobody.Get("/api/v1/watch/"+token).Decode(http.StatusNotFound, nil)
	})
}
