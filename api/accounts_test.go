package api_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestGuestBecomesAnAccountAndKeepsEverything(t *testing.T) {
	local := e2e.NewLocal(t, storetest.PostgresURL(t))
	first, second := local.Gateway(), local.Gateway()
	guest := first.Guest()
	key := get[api.Me](t, guest, "/me").Key
	guest.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
	battle := guest.Play(e2e.Duel(1, 1), 0)
	enter(t, guest, "/accounts", e2e.JSON{"name": "Zoë 戦車", "password": "crème brûlée"})

	// Another keyboard spells the accents as separate marks.
	zoe := enter(t, second, "/sessions", e2e.JSON{"name": "ZOE\u0308 戦車", "password": "cre\u0300me bru\u0302le\u0301e"})
	if me := get[api.Me](t, zoe, "/me"); key == "" || me.User != (api.User{Key: key, Name: "Zoë 戦車"}) {
		t.Errorf("the user is %+v", me)
	}
	if id := get[api.Bot](t, zoe, "/me/bots/tank").ID; id != "Zoë 戦車/tank" || !zoe.Battle(battle.ID).Mine {
		t.Errorf("the bot is %q, and the battle %+v", id, zoe.Battle(battle.ID))
	}
	get[api.PublicBot](t, first, "/bots/"+url.PathEscape("Zoë 戦車")+"/tank")
}

func TestAccountNamesAreRefusedClearly(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		nobody := e2e.NewLocal(t, databaseURL).Gateway()
		account(t, nobody, "Bot")
		guest := nobody.Guest()
		for name, says := range map[string]string{
			"<b>x</b>": "must start with", "a/b": `but not \"/\"`, "=1+1": "must start with", "a\x00b": `\\x00`, "": "1 to 40",
			"Guest-1": "cannot begin", "bot": "taken", "ＢＯＴ": "taken", "Sample": "taken",
		} {
			answer := guest.Call(http.MethodPost, "/api/v1/accounts", e2e.JSON{"name": name, "password": password})
			refused(t, answer, map[bool]int{true: 409, false: 422}[says == "taken"], says)
		}
		refused(
			t,
			guest.Call(http.MethodPost, "/api/v1/accounts", e2e.JSON{"name": "ok", "password": "1234567"}),
			422,
			"body.password",
		)
		refused(t, signIn(nobody, "a\x00b", password), 401, "wrong")
		refused(t, signIn(nobody, "sample", ""), 401, "wrong")
		me := get[api.Me](t, guest, "/me")
		if refused(t, signIn(nobody, me.Name, ""), 401, "wrong"); !me.Guest {
			t.Errorf("refused names changed the guest to %+v", me)
		}
	})
}

func TestPasswordsAndTokensAreRevocableAndNeverStored(t *testing.T) {
	folder := t.TempDir()
	nobody := e2e.NewLocal(t, "sqlite:"+filepath.Join(folder, "arena.db")).Gateway()
	here := account(t, nobody, "ada")
	elsewhere := enter(t, nobody, "/sessions", e2e.JSON{"name": "ada", "password": password})
	var token api.NewToken
	here.Call(http.MethodPost, "/api/v1/me/tokens", e2e.JSON{"name": "script"}).Decode(http.StatusCreated, &token)
	script := withBearer(t, nobody, token.Token)

	change := func(current string) e2e.Answer {
		return here.Call(
			http.MethodPut,
			"/api/v1/me/password",
			e2e.JSON{"current": current, "password": "battery staple"},
		)
	}
	refused(t, change("a wrong one"), 403, "password")
	change(password).Decode(http.StatusNoContent, nil)
	refused(t, signIn(nobody, "ada", password), 401, "wrong")
	signIn(nobody, "ada", "battery staple").Decode(http.StatusCreated, nil)
	refused(t, elsewhere.Get("/api/v1/me"), 401, "token")
	if list := get[api.TokenList](t, script, "/me/tokens"); len(list.Tokens) != 1 || list.Tokens[0].ID != token.ID {
		t.Errorf("the tokens are %+v", list)
	}

	var stored []byte
	for _, name := range []string{"arena.db", "arena.db-wal"} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		check(t, err)
		stored = append(stored, content...)
	}
	for text, want := range map[string]bool{"$argon2id$v=19$m=19456,t=2,p=1$": true, token.Token: false, password: false, "battery staple": false} {
		if bytes.Contains(stored, []byte(text)) != want {
			t.Errorf("the database has %q: %v", text, !want)
		}
	}

	here.Call(http.MethodDelete, "/api/v1/me/tokens/"+token.ID, nil).Decode(http.StatusNoContent, nil)
	refused(t, script.Get("/api/v1/me"), 401, "token")
	cookie := here.Call(http.MethodDelete, "/api/v1/sessions/current", nil).Header.Get("Set-Cookie")
	if !strings.Contains(
		cookie,
		"Max-Age=0",
	) {
		t.Errorf("signing out set the cookie %q", cookie)
	}
	refused(t, here.Get("/api/v1/me"), 401, "token")
}

func TestAnotherSitesPageCannotUseTheCookie(t *testing.T) {
	nobody := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway()
	setCookie := nobody.Call(http.MethodPost, "/api/v1/guests", nil).Header.Get("Set-Cookie")
	if !strings.Contains(setCookie, "HttpOnly") || !strings.Contains(setCookie, "SameSite=Lax") {
		t.Errorf("the cookie is %q", setCookie)
	}
	browser := func(header, value string) *e2e.Client {
		client := e2e.NewClient(t, nobody.URL)
		client.Header = http.Header{"Cookie": {strings.Split(setCookie, ";")[0]}, header: {value}}
		return client
	}
	browser("Origin", nobody.URL).Play(e2e.Duel(1, 1), 0)
	for _, foreign := range []*e2e.Client{browser("Origin", "https://other.example"), browser("Origin", "null"), browser("Sec-Fetch-Site", "same-site")} {
		refused(t, foreign.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1)), 403, "another origin")
		refused(t, foreign.Call(http.MethodPost, "/api/v1/guests", nil), 403, "another origin")
		refused(t, foreign.Get("/api/v1/me"), 401, "token")
	}
}

func TestExportHasEverythingAndDeletionLeavesNothing(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		ada, rival := account(t, nobody, "ada"), nobody.Guest()
		code := bot("this.fire(3); /* my own words */")
		settings := e2e.JSON{
			"bots":            []string{ada.Upload("tank", code), "sample/duck"},
			"rounds":          1,
			"inactivityTicks": 1,
		}
		done, theirs, running := ada.Play(settings, 0), rival.Batch(settings)[0], ada.Play(e2e.Duel(1, 1), 1)
		hash := ada.Result(done.ID).Hash
		rival.Result(theirs.ID)

		export := ada.Get("/api/v1/me/export").Body
		archive, err := zip.NewReader(bytes.NewReader(export), int64(len(export)))
		check(t, err)
		for name, want := range map[string]string{"account.json": `"ada"`, "bots/tank/1/bot.js": code, "battles.jsonl": hash, "messages.jsonl": done.ID} {
			if content, err := fs.ReadFile(archive, name); err != nil || !strings.Contains(string(content), want) {
				t.Errorf("the export's %s lacks %q: %v", name, want, err)
			}
		}

		spectator := nobody.Watch(running.WatchToken).UntilFrame(0)
		refused(t, ada.Call(http.MethodDelete, "/api/v1/me", e2e.JSON{"password": "a wrong one"}), 403, "password")
		ada.Call(http.MethodDelete, "/api/v1/me", e2e.JSON{"password": password}).Decode(http.StatusNoContent, nil)
		spectator.ToEnd()
		refused(t, ada.Get("/api/v1/me"), 401, "token")
		refused(t, nobody.Get("/api/v1/battles/"+done.ID), 404, "no battle")
		if left := rival.Battle(theirs.ID); left.Result == nil || left.Bots[0] != "deleted-user/deleted" {
			t.Errorf("the rival's battle is %+v", left)
		}
		rival.Get("/api/v1/watch/"+theirs.WatchToken+"/replay").Decode(http.StatusOK, nil)
		check(t, local.Store.SweepBlobs(t.Context(), time.Now().Add(time.Hour)))
		if _, err := local.Store.Blob(t.Context(), job.Hash([]byte(code))); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("the source is still stored: %v", err)
		}
		if bots := get[api.BotList](t, account(t, nobody, "ada"), "/me/bots").Bots; len(bots) > 0 {
			t.Errorf("the name's next owner has %+v", bots)
		}
	})
}
