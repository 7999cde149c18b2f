package api_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestSetupLinkMakesOneAdmin(t *testing.T) {
	local := e2e.NewLocal(t, storetest.PostgresURL(t))
	nobody := local.Gateway()
	pass := func(purpose store.Purpose, life time.Duration) string {
		secret, err := local.Store.AddOneTimeSecret(t.Context(), purpose, "", life)
		check(t, err)
		return secret
	}
	setUp := func(secret, name, password string) e2e.Answer {
		return nobody.Call(
			http.MethodPost,
			"/api/v1/setup",
			e2e.JSON{"secret": secret, "name": name, "password": password},
		)
	}
	secret, otherGateways := pass(store.Setup, time.Hour), pass(store.Setup, time.Hour)
	account(t, nobody, "ada")
	refused(t, setUp(pass(store.Setup, -time.Second), "root", password), 403, "expired")
	refused(t, setUp(pass(store.Ticket, time.Hour), "root", password), 403, "wrong")
	refused(t, setUp(secret, "guest-1", password), 422, "cannot begin")
	refused(t, setUp(secret, "ada", "a wrong one"), 403, "not its password")
	var session api.Session
	if setUp(secret, "ada", password).Decode(http.StatusCreated, &session); !session.Admin {
		t.Errorf("the session is %+v", session)
	}
	refused(t, setUp(secret, "root", password), 403, "used")
	refused(t, setUp(otherGateways, "root", password), 403, "used")
}

func TestAdminBansRenamesResetsAndCloses(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		admin, rude, guest := account(t, nobody, "root"), account(t, nobody, "rude_1"), nobody.Guest()
		promote(t, local, "root")
		change := func(name string, body e2e.JSON) e2e.Answer {
			return admin.Call(http.MethodPatch, "/api/v1/users/"+name, body)
		}
		rude.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
		battle := rude.Play(e2e.JSON{"bots": []string{"rude_1/tank", "sample/duck"}, "visibility": "public"}, 0)
		if found := get[api.MemberList](t, admin, "/users?q=_").Users; len(found) != 1 || found[0].Name != "rude_1" {
			t.Errorf("a search for _ found %+v", found)
		}

		refused(t, change("root", e2e.JSON{"admin": false}), 409, "themselves")
		refused(t, change("sample", e2e.JSON{"banned": true}), 404, "no user")
		refused(t, change("rude_1", e2e.JSON{"name": "ROOT"}), 409, "taken")
		change("rude_1", e2e.JSON{"name": "polite", "banned": true}).Decode(http.StatusOK, nil)
		refused(t, rude.Get("/api/v1/me"), 403, "banned")
		refused(t, signIn(nobody, "polite", password), 403, "banned")
		refused(t, nobody.Get("/api/v1/bots/polite/tank"), 404, "no bot")
		if listed := get[api.BattleList](
			t,
			nobody,
			"/battles",
		).Battles; len(listed) > 0 ||
			nobody.Battle(battle.ID).State != store.Cancelled {
			t.Errorf("a banned user's battle is listed as %+v, or goes on", listed)
		}
		change("polite", e2e.JSON{"banned": false}).Decode(http.StatusOK, nil)
		get[api.Me](t, rude, "/me")

		var link api.ResetLink
		admin.Call(http.MethodPost, "/api/v1/users/polite/reset-link", nil).Decode(http.StatusCreated, &link)
		reset := e2e.JSON{"secret": strings.TrimPrefix(link.URL, nobody.URL+"/reset#"), "password": "battery staple"}
		get[api.Bot](t, enter(t, nobody, "/password-resets", reset), "/me/bots/tank")
		refused(t, nobody.Call(http.MethodPost, "/api/v1/password-resets", reset), 403, "used")
		refused(t, rude.Get("/api/v1/me"), 401, "token")
		signIn(nobody, "polite", "battery staple").Decode(http.StatusCreated, nil)

		admin.Call(http.MethodPatch, "/api/v1/policy", e2e.JSON{"guests": false}).Decode(http.StatusOK, nil)
		refused(t, nobody.Call(http.MethodPost, "/api/v1/guests", nil), 403, "closed to guests")
		refused(t, guest.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1)), 403, "closed to guests")
		account(t, guest, "former guest").Play(e2e.Duel(1, 1), 0)
		admin.Call(http.MethodPatch, "/api/v1/policy", e2e.JSON{"registration": false}).Decode(http.StatusOK, nil)
		refused(
			t,
			nobody.Call(http.MethodPost, "/api/v1/accounts", e2e.JSON{"name": "late", "password": password}),
			403,
			"no new accounts",
		)
	})
}

func TestSigningOutWhileBannedRevokesTheToken(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	user, admin := account(t, nobody, "ada"), account(t, nobody, "boss")
	promote(t, local, "boss")
	call[any](t, admin, http.MethodPatch, "/users/ada", e2e.JSON{"banned": true})
	call[any](t, user, http.MethodDelete, "/sessions/current", nil)
	call[any](t, admin, http.MethodPatch, "/users/ada", e2e.JSON{"banned": false})
	user.Get("/api/v1/me").Decode(http.StatusUnauthorized, nil)
}
