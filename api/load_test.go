package api_test

import (
	"bytes"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var ofNobody = map[string]string{"key": "{new}"}

var loadRoutes = []routeCase{
	{route: "GET /jobs", want: adminOnly(200)},
	{route: "POST /jobs/{id}/cancel", want: adminOnly(404)},
	{route: "GET /open-rooms", want: adminOnly(200)},
	{route: "GET /usage", want: adminOnly(200)},
	{route: "POST /usage/{key}/cancel", values: ofNobody, want: adminOnly(404)},
	{route: "DELETE /usage/{key}/history", values: ofNobody, want: adminOnly(404)},
	{route: "DELETE /users/{name}", values: ofOther, want: adminOnly(409)},
	{route: "DELETE /me/history", want: withToken(204), spoils: true},
}

func newAdmin(t *testing.T, local *e2e.Local, nobody *e2e.Client) *e2e.Client {
	admin := account(t, nobody, "root")
	promote(t, local, "root")
	return admin
}

func TestAnAdminSeesAndCancelsABattleButCannotWatchIt(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		admin, ann := newAdmin(t, local, nobody), account(t, nobody, "ann")
		ann.Put("secret", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
		slow := e2e.JSON{"bots": []string{"ann/secret", "sample/duck"}, "rounds": 50}
		first, second := ann.Play(slow, 1), ann.Play(slow, 1)
		roomID := ann.OpenRoom(e2e.JSON{})
		key := get[api.Me](t, ann, "/me").Key

		var kinds []string
		for after := ""; len(kinds) == 0 || after != ""; {
			page := get[api.JobList](t, admin, "/jobs?state=queued&limit=2&owner="+key+"&after="+after)
			for _, j := range page.Jobs {
				kinds = append(kinds, j.Owner+" "+j.Kind)
			}
			after = page.Next
		}
		if !slices.Equal(kinds, []string{"ann build", "ann live", "ann live"}) {
			t.Errorf("the queued jobs are %q", kinds)
		}

		local.Worker()
		var running []api.Job
		e2e.Eventually(t, "both battles show their cost", func() bool {
			running = get[api.JobList](t, admin, "/jobs?owner="+key).Jobs
			usage := get[api.ServerUsage](t, admin, "/usage")
			usesCPU := func(c api.Consumer) bool { return c.Name == "ann" && c.CPUSeconds > 0 && c.Running == 2 }
			usesDisk := func(c api.Consumer) bool { return c.Name == "ann" && c.Bots > 0 && c.History > 0 }
			return len(running) == 2 && running[0].Kind == "live" && running[0].Memory > 0 &&
				slices.ContainsFunc(usage.ByCPU, usesCPU) && slices.ContainsFunc(usage.ByStorage, usesDisk)
		})
		shown := running[0]
		if !strings.HasPrefix(first.ID, shown.ID) || shown.Seats != 2 || shown.Rounds != 50 || shown.Worker == "" {
			t.Errorf("the first battle is shown as %+v", shown)
		}
		rooms := get[api.OpenRoomList](t, admin, "/open-rooms").Rooms
		if len(rooms) != 1 || rooms[0].Host != "ann" {
			t.Errorf("the rooms are %+v", rooms)
		}
		for _, path := range []string{"/jobs", "/usage", "/open-rooms"} {
			for _, private := range []string{first.ID, first.WatchToken, roomID, "secret"} {
				if bytes.Contains(admin.Get("/api/v1"+path).Body, []byte(private)) {
					t.Errorf("%s shows %s", path, private)
				}
			}
		}
		admin.Get("/api/v1/battles/"+shown.ID).Decode(http.StatusNotFound, nil)

		admin.Call(http.MethodPost, "/api/v1/jobs/"+shown.ID+"/cancel", nil).Decode(http.StatusNoContent, nil)
		told := mailOfType(ann, "cancelled")
		states := ann.Battle(first.ID).State + " " + ann.Battle(second.ID).State
		if states != "cancelled running" || len(told) != 1 || told[0].Battle != first.ID {
			t.Errorf("the battles are %s, and their owner was told %+v", states, told)
		}
		admin.Call(http.MethodPost, "/api/v1/usage/"+key+"/cancel", nil).Decode(http.StatusNoContent, nil)
		ann.Await(second.ID, store.Cancelled)
		admin.Call(http.MethodDelete, "/api/v1/usage/"+key+"/history", nil).Decode(http.StatusNoContent, nil)
		ann.Get("/api/v1/battles/"+first.ID).Decode(http.StatusNotFound, nil)
	})
}

func TestMailAndHistoryKeepToTheirQuotas(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	local.Storage.Quota = store.Storage{History: 30_000, Mail: 100_000}
	user := local.Gateway().Guest()
	stop := local.Worker()
	chatter := user.Upload("chatter", bot(`for (let i = 0; i < 100; i++) this.sendToOwner("x".repeat(4000));`))
	played := user.Batch(shortBattle(chatter, "sample/duck"))[0]
	user.Result(played.ID)
	e2e.Eventually(t, "the mailbox fits", func() bool {
		return len(user.Messages()) < 26 && get[api.Quotas](t, user, "/me/quotas").Stored.Mail <= 100_000
	})
	if len(mailOfType(user, "result")) != 1 {
		t.Error("the newest message has gone")
	}

	stop()
	queued := user.Batch(slices.Repeat([]e2e.JSON{shortBattle("sample/duck", "sample/duck")}, 30)...)
	e2e.Eventually(t, "the user is told", func() bool { return len(mailOfType(user, "storage")) == 1 })
	tooMany(t, user.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1)), "your history may take 29 KiB")
	tooMany(t, user.Put("another", "bot.js", ";", false), "your history")
	local.Worker()
	// Those that were already on the bus are played, and a finished battle can still be watched.
	user.Result(queued[store.Window-1].ID)
	download(user, replayPath(played))
	if user.Battle(queued[store.Window].ID).State != store.Queued {
		t.Error("a battle that has no room was played")
	}
	for _, b := range queued[store.Window+1:] {
		user.Call(http.MethodPost, "/api/v1/battles/"+b.ID+"/cancel", nil).Decode(http.StatusOK, nil)
	}
	user.Call(http.MethodDelete, "/api/v1/me/history", nil).Decode(http.StatusNoContent, nil)
	user.Result(queued[store.Window].ID)
}

func TestADeletedTournamentLeavesItsOrganisersHistory(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	teacher := account(t, local.Gateway(), "teacher")
	cup := organiseCup(t, teacher)
	history := func() int64 { return get[api.Quotas](t, teacher, "/me/quotas").Stored.History }
	// Clearing spares the tournament, and saves a measurement.
	teacher.Call(http.MethodDelete, "/api/v1/me/history", nil).Decode(http.StatusNoContent, nil)
	if history() == 0 {
		t.Fatal("the tournament does not count")
	}
	teacher.Call(http.MethodDelete, "/api/v1/tournaments/"+cup.ID, nil).Decode(http.StatusNoContent, nil)
	e2e.Eventually(t, "the history is empty", func() bool { return history() == 0 })
}

func TestNearItsCeilingAServerRefusesOnlyNewWork(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		local.Storage.Ceiling = 4 << 20
		nobody := local.Gateway()
		admin, hog := newAdmin(t, local, nobody), account(t, nobody, "hog")
		battle := hog.Batch(e2e.Duel(1, 1))[0]
		hog.Put("big", "bot.js", strings.Repeat(rand.Text(), 200_000), false).Decode(http.StatusCreated, nil)
		e2e.Eventually(t, "the server is full", func() bool {
			return get[api.ServerUsage](t, admin, "/usage").Storage.Full()
		})
		for _, answer := range []e2e.Answer{
			admin.Put("small", "bot.js", ";", false),
			admin.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1)),
			admin.Call(http.MethodPost, "/api/v1/rooms", nil),
			admin.Call(http.MethodPost, "/api/v1/tournaments",
				e2e.JSON{"name": "Cup", "format": "round-robin", "deadline": time.Now().Add(time.Hour)}),
			nobody.Call(http.MethodPost, "/api/v1/guests", nil),
		} {
			refused(t, answer, http.StatusInsufficientStorage, "storage is nearly full")
		}
		mustSucceed(t, signIn(nobody, "hog", password))
		hog.Battle(battle.ID)
		mustSucceed(t, hog.Get("/api/v1/me/export"))
		mustSucceed(t, nobody.Get("/readyz"))

		mustSucceed(t, admin.Call(http.MethodPatch, "/api/v1/users/hog", e2e.JSON{"banned": true}))
		mustSucceed(t, admin.Call(http.MethodDelete, "/api/v1/users/hog", nil))
		local.Store.AdvanceClock(6 * time.Minute)
		// A gateway that starts near the ceiling makes room at once, and not at its next turn.
		local.Gateway()
		e2e.Eventually(t, "there is room again", func() bool {
			return admin.Put("small", "bot.js", ";", false).Status == http.StatusCreated
		})
	})
}

func TestCancellingAUsersBattlesOrBanningThemStopsTheirComparisons(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	admin, ann := newAdmin(t, local, nobody), account(t, nobody, "ann")
	key := get[api.Me](t, ann, "/me").Key
	terms := e2e.JSON{"new": "sample/duck", "old": "sample/spinner", "against": []string{"sample/walls"}}
	for way, stop := range []func() e2e.Answer{
		func() e2e.Answer { return admin.Call(http.MethodPost, "/api/v1/usage/"+key+"/cancel", nil) },
		func() e2e.Answer { return admin.Call(http.MethodPatch, "/api/v1/users/ann", e2e.JSON{"banned": true}) },
	} {
		id := call[api.Comparison](t, ann, http.MethodPost, "/comparisons", terms).ID
		mustSucceed(t, stop())
		state := get[api.Comparison](t, admin, "/comparisons/"+id).State
		if state != store.Cancelled {
			t.Errorf("after way %d the comparison is %s", way, state)
		}
	}
}

func TestClearingAHistoryFreesAUserWhoseQueueAloneIsOverTheQuota(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	local.Storage.Quota = store.Storage{History: 30_000}
	user := local.Gateway().Guest()
	duel := shortBattle("sample/duck", "sample/duck")
	few := user.Batch(duel, duel)
	user.Call(http.MethodDelete, "/api/v1/me/history", nil).Decode(http.StatusNoContent, nil)
	if user.Battle(few[1].ID).State != store.Queued {
		t.Error("a queued battle that has room was cancelled")
	}
	user.Batch(slices.Repeat([]e2e.JSON{duel}, 40)...)
	user.Call(http.MethodDelete, "/api/v1/me/history", nil).Decode(http.StatusNoContent, nil)
	mustSucceed(t, user.Call(http.MethodPost, "/api/v1/battles", duel))
}
