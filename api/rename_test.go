package api_test

import (
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func renameTank(user *e2e.Client, to string) e2e.Answer {
	return user.Call(http.MethodPatch, "/api/v1/me/bots/tank", e2e.JSON{"name": to})
}

func expectIDLeadsTo(t *testing.T, viewer *e2e.Client, id, want string) {
	t.Helper()
	if got := get[api.PublicBot](t, viewer, "/bots/"+id).ID; got != want {
		t.Errorf("%s leads to %s, want %s", id, got, want)
	}
}

func TestARenamedBotKeepsItsKeyItsLinksAndItsLadderEntry(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := withLadders(local)
		local.Worker()
		ada := account(t, nobody, "ada")
		ada.Upload("tank", bot(""))
		ada.Upload("other", bot(""))
		ada.Call(http.MethodPut, "/api/v1/me/ladders/duel/tank", nil).Decode(http.StatusNoContent, nil)
		before := get[api.Bot](t, ada, "/me/bots/tank")

		refused(t, renameTank(ada, "OTHER"), 409, "already have")
		for _, name := range []string{".", "..", "a/b", ""} {
			refused(t, renameTank(ada, name), 422, "a name")
		}
		var after api.Bot
		renameTank(ada, "Tank").Decode(http.StatusOK, nil)
		renameTank(ada, "tiger").Decode(http.StatusOK, &after)
		if after.ID != "ada/tiger" || after.Key == "" || after.Key != before.Key {
			t.Errorf("%+v became %+v", before, after)
		}
		expectIDLeadsTo(t, nobody, "ada/tank", "ada/tiger")
		if seat := firstSeat(t, local, nobody.Guest().Play(againstDuck("ada/tank"), 0)); seat.Bot != "ada/tiger" {
			t.Errorf("the former id seated %+v", seat)
		}
		ada.Call(http.MethodPut, "/api/v1/me/ladders/duel/tiger", nil).Decode(http.StatusNoContent, nil)
		if entries := get[api.LadderTable](
			t,
			ada,
			"/ladders/duel",
		).Mine; len(entries) != 1 ||
			entries[0].Name != "tiger" {
			t.Errorf("the ladder has %+v", entries)
		}

		// The former name is free: nothing done under it touches the renamed bot.
		refused(t, ada.Call(http.MethodDelete, "/api/v1/me/bots/tank", nil), 404, "no bot named")
		expectIDLeadsTo(t, nobody, ada.Upload("tank", bot("/* new */")), "ada/tank")
		ada.Call(http.MethodDelete, "/api/v1/me/bots/tank", nil).Decode(http.StatusNoContent, nil)
		refused(t, nobody.Get("/api/v1/bots/ada/tank"), 404, "no bot")
		if tiger := get[api.Bot](t, ada, "/me/bots/tiger"); tiger.Version.Number != 1 {
			t.Errorf("the renamed bot is now %+v", tiger)
		}
	})
}

func TestAGuestsBotIDsSurviveSigningUp(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		nobody := e2e.NewLocal(t, databaseURL).Gateway()
		guest := nobody.Guest()
		var first, second api.Bot
		guest.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, &first)
		renameTank(guest, "tiger").Decode(http.StatusOK, &second)
		ada := account(t, guest, "ada")
		expectIDLeadsTo(t, nobody, first.ID, "ada/tiger")
		expectIDLeadsTo(t, nobody, second.ID, "ada/tiger")
		ada.Play(againstDuck(second.ID), 0)
	})
}

func TestAFormerIDNeverStandsInForAnotherUsersBot(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		first := account(t, nobody, "ada")
		first.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
		renameTank(first, "tiger").Decode(http.StatusOK, nil)
		user, err := local.Store.UserByName(t.Context(), "ada")
		check(t, err)
		_, err = local.Store.ChangeUser(t.Context(), user.ID, store.UserChange{Name: new("grace")})
		check(t, err)
		expectIDLeadsTo(t, nobody, "ada/tank", "grace/tiger")

		second := account(t, nobody, "ada")
		refused(t, second.Get("/api/v1/bots/ada/tank"), 404, "no bot")
		refused(t, renameTank(second, "mine"), 404, "no bot")
		second.Put("tank", "bot.js", bot("/* other */"), false).Decode(http.StatusCreated, nil)
		if tiger := get[api.Bot](t, first, "/me/bots/tiger"); tiger.Version.Number != 1 {
			t.Errorf("the first user's bot is now %+v", tiger)
		}
	})
}

func TestDotsAreRefusedAsNames(t *testing.T) {
	user := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Guest()
	for _, name := range []string{".", ".."} {
		refused(t, user.Put(name, "bot.js", bot(""), false), 422, "must start with a letter or a digit")
	}
}
