package api_test

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/backup"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// sessionOf signs in to an account, and returns the token.
func sessionOf(at *e2e.Client, name string) string {
	var session api.Session
	signIn(at, name, password).Decode(http.StatusCreated, &session)
	return session.Token
}

func mergeInto(guest *e2e.Client, token string) e2e.Answer {
	return guest.Call(http.MethodPost, "/api/v1/me/merge", e2e.JSON{"token": token})
}

// everyRow returns all that a database holds, as text.
func everyRow(t *testing.T, databaseURL string) []byte {
	t.Helper()
	var saved bytes.Buffer
	_, err := backup.Write(t.Context(), databaseURL, &saved)
	check(t, err)
	reader, err := zstd.NewReader(&saved)
	check(t, err)
	defer reader.Close()
	rows, err := io.ReadAll(reader)
	check(t, err)
	return rows
}

func TestAGuestBringsEverythingToAnAccount(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		ada, guest := account(t, nobody, "ada"), nobody.Guest()
		adaKey, guestKey := get[api.Me](t, ada, "/me").Key, get[api.Me](t, guest, "/me").Key
		putOnLadder(t, local, ada.Upload("tank", bot("/* the account's */")))
		oldID := guest.Upload("tank", bot("/* the guest's */"))
		putOnLadder(t, local, oldID)
		settings := briefBattle(oldID, "sample/duck")
		settings["visibility"] = store.Private
		battle := guest.Play(settings, 0)
		guest.Result(battle.ID)
		running := guest.Play(e2e.Duel(1, 100), 1)
		comparison := compareWithSample(guest, oldID)
		own, joined := organiseCup(t, guest), organiseCup(t, account(t, nobody, "teacher"))
		joinCup(t, guest, joined, "Ada of 9B", oldID)
		room := guest.OpenRoom(e2e.JSON{})
		check(t, local.Store.PassLesson(t.Context(), guestKey, "move"))
		check(t, local.Store.PassLesson(t.Context(), guestKey, "fire"))
		check(t, local.Store.PassLesson(t.Context(), adaKey, "fire"))
		had := get[store.Belongings](t, guest, "/me/belongings")
		want := store.Belongings{
			Bots:          1,
			Battles:       2,
			LadderEntries: 1,
			Comparisons:   1,
			Tournaments:   2,
			Lessons:       2,
			Rooms:         1,
			Messages:      had.Messages,
		}
		if had != want || had.Messages < 2 {
			t.Errorf("the guest has %+v", had)
		}

		var merged api.Merged
		mergeInto(guest, sessionOf(nobody, "ada")).Decode(http.StatusOK, &merged)
		if merged.Key != adaKey || !slices.Equal(merged.RenamedBots, []store.Rename{{From: "tank", To: "tank-2"}}) {
			t.Errorf("the answer is %+v", merged)
		}
		refused(t, guest.Get("/api/v1/me"), 401, "token")
		has := get[store.Belongings](t, ada, "/me/belongings")
		want.Bots, want.LadderEntries, want.Messages = 2, 2, has.Messages
		if has != want || has.Messages <= had.Messages {
			t.Errorf("the account has %+v", has)
		}
		for id, mark := range map[string]string{"ada/tank": "account's", "ada/tank-2": "guest's", oldID: "guest's"} {
			if source := ada.Get("/api/v1/bots/" + id + "/source").Body; !bytes.Contains(source, []byte(mark)) {
				t.Errorf("%s has the source %s", id, source)
			}
		}
		mustSucceed(t, ada.Get("/api/v1/watch/"+battle.WatchToken+"/replay"))
		mustSucceed(t, ada.Call(http.MethodPost, "/api/v1/battles/"+running.ID+"/cancel", nil))
		mustSucceed(t, ada.Call(http.MethodDelete, "/api/v1/tournaments/"+own.ID, nil))
		e2e.Eventually(t, "the comparison ends", func() bool {
			found := get[api.Comparison](t, ada, "/comparisons/"+comparison.ID)
			return found.Mine && found.State == store.Done
		})
		if entrant := get[api.Tournament](t, ada, "/tournaments/"+joined.ID).Entrants[0]; !entrant.Mine {
			t.Errorf("the entrant is %+v", entrant)
		}
		if seen := ada.Join(room).Room(); seen.Host != seen.You {
			t.Errorf("the room is %+v", seen)
		}
		for i, message := range ada.Messages() {
			if message.Seq != int64(i+1) {
				t.Errorf("message %d is %+v", i+1, message)
			}
		}
		if bytes.Contains(everyRow(t, databaseURL), []byte(guestKey)) {
			t.Error("a row still refers to the guest")
		}
	})
}

func TestAMergeThatIsRefusedMovesNothing(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := limited(local, access.Limits{Quota: store.Usage{Bots: 1}})
	ada, guest := account(t, nobody, "ada"), nobody.Guest()
	for _, user := range []*e2e.Client{ada, guest} {
		user.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
	}
	bannedKey := get[api.Me](t, account(t, nobody, "eve"), "/me").Key
	bannedToken := sessionOf(nobody, "eve")
	_, err := local.Store.ChangeUser(t.Context(), bannedKey, store.UserChange{Banned: new(true)})
	check(t, err)
	otherGuest := call[api.Session](t, nobody, http.MethodPost, "/guests", nil)

	refused(t, mergeInto(guest, "a wrong one"), 403, "token is wrong")
	refused(t, mergeInto(guest, bannedToken), 403, "banned")
	refused(t, mergeInto(guest, otherGuest.Token), 409, "a guest's")
	refused(t, mergeInto(ada, sessionOf(nobody, "ada")), 409, "only a guest")
	refused(t, mergeInto(guest, sessionOf(nobody, "ada")), 429, "more than 1 bots")
	get[api.Bot](t, guest, "/me/bots/tank")
}

func TestABotsIDsOutliveSignUpAndRenamingButNotItsOwner(t *testing.T) {
	databaseURL := storetest.SQLiteURL(t)
	local := e2e.NewLocal(t, databaseURL)
	nobody := local.Gateway()
	admin, guest := account(t, nobody, "admin"), nobody.Guest()
	promote(t, local, "admin")
	var first api.Bot
	guest.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, &first)
	owner := account(t, guest, "lovelace")
	mustSucceed(t, admin.Call(http.MethodPatch, "/api/v1/users/lovelace", e2e.JSON{"name": "ada"}))
	for _, id := range []string{first.ID, "lovelace/tank"} {
		if found := get[api.PublicBot](t, owner, "/bots/"+id); found.ID != "ada/tank" {
			t.Errorf("%s finds %s", id, found.ID)
		}
	}

	mustSucceed(t, deleteAccount(owner))
	if bytes.Contains(everyRow(t, databaseURL), []byte("lovelace")) {
		t.Error("a former name outlives its user")
	}
}
