package api_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// putTank uploads the bot named tank, with a query.
func putTank(t *testing.T, user *e2e.Client, query, code string) e2e.Answer {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "bot.js")
	check(t, err)
	_, err = io.WriteString(file, code)
	check(t, err)
	check(t, form.Close())
	answer, err := user.Send(http.MethodPut, "/api/v1/me/bots/tank?"+query, form.FormDataContentType(), body.Bytes())
	check(t, err)
	return answer
}

// withLadders starts a gateway that runs the ladders.
func withLadders(local *e2e.Local) *e2e.Client {
	local.Ladders = dispatch.Ladders{Season: season, Margin: 20}
	return local.Gateway()
}

func againstDuck(id string) e2e.JSON {
	return e2e.JSON{"bots": []string{id, "sample/duck"}, "rounds": 1, "inactivityTicks": 1}
}

func firstSeat(t *testing.T, local *e2e.Local, battle api.BattleLink) store.Seat {
	t.Helper()
	stored, err := local.Store.Battle(t.Context(), battle.ID)
	check(t, err)
	return stored.Seats[0]
}

func TestAPracticeVersionIsItsOwnersAlone(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		ada, rival := account(t, nobody, "ada"), nobody.Guest()
		expectSeated := func(user *e2e.Client, id string, want int) {
			t.Helper()
			if got := firstSeat(t, local, user.Play(againstDuck(id), 0)).Version; got != want {
				t.Errorf("%s seated version %d, want %d", id, got, want)
			}
		}
		challenge := func(user *e2e.Client, id string) e2e.Answer {
			return user.Call(http.MethodPost, "/api/v1/battles", againstDuck(id))
		}
		change := func(body e2e.JSON) {
			ada.Call(http.MethodPatch, "/api/v1/me/bots/tank", body).Decode(http.StatusOK, nil)
		}

		var tank api.Bot
		putTank(t, ada, "wait=true&practice=true", bot("/* first */")).Decode(http.StatusCreated, &tank)
		if tank.Active != nil || !tank.Version.Practice || tank.Version.State != store.Ready {
			t.Fatalf("a first practice gave %+v", tank)
		}
		change(e2e.JSON{"openSource": true, "listed": true})
		expectSeated(ada, "ada/tank", 1)
		refused(t, challenge(rival, "ada/tank"), 422, "only practised")
		refused(t, challenge(rival, "ada/tank@1"), 422, "only practised")
		refused(t, rival.Get("/api/v1/bots/ada/tank/source"), 403, "only the version that fights")
		if listed := get[api.PublicBotList](t, rival, "/bots").Bots; len(listed) > 0 {
			t.Errorf("a bot with only practice is listed: %+v", listed)
		}

		change(e2e.JSON{"active": 1})
		putTank(t, ada, "practice=true", bot("/* second */")).Decode(http.StatusOK, nil)
		expectSeated(ada, "ada/tank@2", 2)
		expectSeated(ada, "ada/tank", 1)
		expectSeated(rival, "ada/tank", 1)
		expectSeated(rival, "ada/tank@1", 1)
		refused(t, challenge(rival, "ada/tank@2"), 422, "only its owner")
		refused(t, challenge(ada, "ada/tank@3"), 422, "no version")
		refused(t, challenge(ada, "ada/tank@x"), 422, "no version")
		refused(t, rival.Get("/api/v1/bots/ada/tank/files?version=2"), 403, "only the version that fights")
		if published := rival.Get("/api/v1/bots/ada/tank/source").Body; !bytes.Contains(published, []byte("first")) {
			t.Errorf("the open source is %s", published)
		}

		for range 2 {
			putTank(t, ada, "wait=true&practice=true", "(").Decode(http.StatusOK, &tank)
			if tank.Version.Number != 3 || tank.Version.State != store.Failed || len(tank.Version.Diagnostics) == 0 {
				t.Errorf("a broken practice gave %+v", tank.Version)
			}
		}
		refused(t, challenge(ada, "ada/tank@3"), 422, "has not built")
		refused(t, putTank(t, ada, "after=2", bot("")), 409, "is 3")
		refused(t, putTank(t, ada, "after=0", bot("")), 409, "already have")
		putTank(t, ada, "wait=true&after=3", bot("")).Decode(http.StatusOK, nil)
		expectSeated(rival, "ada/tank", 4)
	})
}

func TestALadderFieldsTheVersionThatTheBotsPageNames(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	ada := account(t, withLadders(local), "ada")
	local.Worker()
	expect := func(when string, want int) {
		t.Helper()
		page, entries := get[api.PublicBot](
			t,
			ada,
			"/bots/ada/tank",
		), get[api.LadderTable](
			t,
			ada,
			"/ladders/duel",
		).Mine
		if page.Version != want || len(entries) != 1 || entries[0].Version != want {
			t.Errorf("%s, the bot says %d and the ladder %+v, want %d", when, page.Version, entries, want)
		}
	}
	putTank(t, ada, "wait=true&practice=true", bot("/* 1 */")).Decode(http.StatusCreated, nil)
	ada.Call(http.MethodPut, "/api/v1/me/ladders/duel/tank", nil).Decode(http.StatusNoContent, nil)
	expect("after entering", 1)
	putTank(t, ada, "wait=true&practice=true", bot("/* 2 */")).Decode(http.StatusOK, nil)
	expect("after a practice", 1)
	ada.Call(http.MethodPatch, "/api/v1/me/bots/tank", e2e.JSON{"active": 2}).Decode(http.StatusOK, nil)
	expect("after a choice", 2)
	putTank(t, ada, "wait=true", bot("/* 3 */")).Decode(http.StatusOK, nil)
	expect("after an upload", 3)
}

func TestTheSameSourceAgainNeedsNoQuota(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{Quota: store.Usage{Bytes: 1500}})
	user, code := nobody.Guest(), strings.Repeat(" ", 1000)
	putTank(t, user, "practice=true", code).Decode(http.StatusCreated, nil)
	putTank(t, user, "practice=true", code).Decode(http.StatusOK, nil)
	tooMany(t, putTank(t, user, "practice=true", code+" "), "your bots may take")
}

func TestRematchKeepsAPracticeVersionAndSaysWhenABotWasDeleted(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	ada := account(t, local.Gateway(), "ada")
	local.Worker()
	ada.Upload("tank", bot("/* 1 */"))
	ada.Upload("deleted", bot(""))
	putTank(t, ada, "wait=true&practice=true", bot("/* 2 */")).Decode(http.StatusOK, nil)
	battle := ada.Play(againstDuck("ada/tank@2"), 0)
	ada.Result(battle.ID)
	path := "/api/v1/watch/" + battle.WatchToken + "/rematch"

	var rematch api.BattleLink
	ada.Call(http.MethodPost, path, nil).Decode(http.StatusCreated, &rematch)
	if seat := firstSeat(t, local, rematch); seat.Version != 2 {
		t.Errorf("the rematch of a practice seated %+v", seat)
	}
	ada.Call(http.MethodDelete, "/api/v1/me/bots/tank", nil).Decode(http.StatusNoContent, nil)
	refused(t, ada.Call(http.MethodPost, path, nil), 422, "this bot was deleted")
}

func TestReadingSourceCountsAgainstARate(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{Uploads: access.Limit{PerAddress: 2}})
	nobody.Get("/api/v1/bots/sample/duck/source").Decode(http.StatusOK, nil)
	nobody.Get("/api/v1/bots/sample/duck/files").Decode(http.StatusOK, nil)
	tooMany(t, nobody.Get("/api/v1/bots/sample/duck/files"), "source")
}
