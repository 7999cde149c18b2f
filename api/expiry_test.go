package api_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestIdleGuestsOldReplaysAndReadMessagesGo(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		guest, ada := nobody.Guest(), account(t, nobody, "ada")
		older := ada.Play(e2e.Duel(1, 1), 0)
		ada.Result(older.ID)
		newer := ada.Play(e2e.Duel(2, 1), 0)
		ada.Result(newer.ID)
		recorded := func(id string) bool {
			b, err := local.Store.Battle(t.Context(), id)
			check(t, err)
			return b.ReplayHash != ""
		}
		e2e.Eventually(t, "the replays have been measured", func() bool {
			b, err := local.Store.Battle(t.Context(), newer.ID)
			check(t, err)
			used, err := local.Store.Storage(t.Context(), b.OwnerID)
			check(t, err)
			return used.Replays > 0
		})

		storetest.StayUp(t, local.Store, time.Second)
		strict, err := dispatch.Start(t.Context(), dispatch.Config{
			Store:      local.Store,
			Bus:        local.NATS.Gateway(),
			Streams:    bustest.Streams,
			MaxDeaths:  3,
			Metrics:    prometheus.NewRegistry(),
			Log:        bustest.Log(t),
			KeepGuests: time.Millisecond,
			Storage:    dispatch.StorageLimits{Quota: store.Storage{Replays: 1}},
		})
		check(t, err)
		defer strict.Close()
		e2e.Eventually(t, "the older replay is dropped", func() bool { return !recorded(older.ID) })
		e2e.Eventually(t, "the guest expires", func() bool { return guest.Get("/api/v1/me").Status == 401 })

		ada.Call(http.MethodPut, "/api/v1/me/messages/read", e2e.JSON{"seq": 1}).Decode(http.StatusOK, nil)
		storetest.StayUp(t, local.Store, 31*24*time.Hour)
		check(t, local.Store.SweepAccounts(t.Context()))
		if left := get[api.MessageList](
			t,
			ada,
			"/me/messages",
		).Messages; len(left) != 1 || left[0].Battle != newer.ID ||
			!recorded(newer.ID) {
			t.Errorf("the mailbox has %+v, and the newer battle has a replay: %v", left, recorded(newer.ID))
		}
	})
}
