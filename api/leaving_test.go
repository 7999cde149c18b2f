package api_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func deleteAccount(user *e2e.Client) e2e.Answer {
	return user.Call(http.MethodDelete, "/api/v1/me", e2e.JSON{"password": password})
}

// briefBattle is the settings of a battle that ends at once.
func briefBattle(first, second string) e2e.JSON {
	return e2e.JSON{"bots": []string{first, second}, "rounds": 1, "inactivityTicks": 1}
}

func organiseCup(t *testing.T, organiser *e2e.Client) api.Tournament {
	t.Helper()
	return call[api.Tournament](t, organiser, http.MethodPost, "/tournaments", cupSettings)
}

func joinCup(t *testing.T, entrant *e2e.Client, cup api.Tournament, name, botID string) {
	t.Helper()
	path := "/api/v1/tournament-codes/" + cup.Code + "/entrant"
	mustSucceed(t, entrant.Call(http.MethodPut, path, e2e.JSON{"name": name, "bot": botID}))
}

func mustSucceed(t *testing.T, answer e2e.Answer) {
	t.Helper()
	if answer.Status >= http.StatusMultipleChoices {
		t.Fatalf("status %d: %s", answer.Status, answer.Body)
	}
}

func TestABattleStaysUntilTheLastOwnerOfABotInItLeaves(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		ada, bob := account(t, nobody, "ada"), account(t, nobody, "bob")
		battle := ada.Play(briefBattle(ada.Upload("tank", bot("")), bob.Upload("tank", bot(""))), 0)
		ada.Result(battle.ID)

		mustSucceed(t, deleteAccount(ada))
		left := bob.Battle(battle.ID)
		if left.Result == nil || strings.Contains(toJSON(t, left), "ada/") {
			t.Errorf("the battle is %+v", left)
		}
		mustSucceed(t, bob.Get("/api/v1/watch/"+battle.WatchToken+"/replay"))

		mustSucceed(t, deleteAccount(bob))
		refused(t, nobody.Get("/api/v1/battles/"+battle.ID), 404, "no battle")
	})
}

func TestMatchesArePlayedAndKeptWhateverBecomesOfTheirOrganiser(t *testing.T) {
	for _, fate := range []string{"leaves", "is banned"} {
		t.Run(fate, func(t *testing.T) {
			local := e2e.NewLocal(t, storetest.SQLiteURL(t))
			nobody := local.Gateway()
			stopWorker := local.Worker()
			admin, teacher := account(t, nobody, "admin"), account(t, nobody, "teacher")
			promote(t, local, "admin")
			cup := organiseCup(t, teacher)
			for _, name := range []string{"ada", "bob"} {
				entrant := account(t, nobody, name)
				joinCup(t, entrant, cup, name, entrant.Upload("tank", bot("this.fire(3);")))
			}
			stopWorker()
			path := "/tournaments/" + cup.ID
			mustSucceed(t, teacher.Call(http.MethodPost, "/api/v1"+path+"/start", nil))
			var token string
			e2e.Eventually(t, "the final waits for a worker", func() bool {
				for _, match := range get[api.MatchList](t, nobody, path+"/matches").Matches {
					token = match.WatchToken
				}
				return token != ""
			})

			if fate == "leaves" {
				mustSucceed(t, deleteAccount(teacher))
			} else {
				mustSucceed(t, admin.Call(http.MethodPatch, "/api/v1/users/teacher", e2e.JSON{"banned": true}))
			}
			final, err := local.Store.BattleByToken(t.Context(), token)
			if err != nil || final.State != store.Queued {
				t.Fatalf("the final is %q: %v", final.State, err)
			}
			local.Worker()
			e2e.Eventually(t, "the tournament ends", func() bool {
				return get[api.Tournament](t, nobody, path).State == store.Done
			})
			mustSucceed(t, nobody.Get("/api/v1/watch/"+token+"/replay"))
		})
	}
}

func TestTheOnlyAdminCannotLeave(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		ada := account(t, nobody, "ada")
		account(t, nobody, "bob")
		promote(t, local, "ada")
		waiting := ada.Play(e2e.Duel(1, 1), 0)

		refused(t, deleteAccount(ada), 409, "only admin")
		if state := ada.Battle(waiting.ID).State; state != store.Queued {
			t.Errorf("the refusal left the admin's battle %s", state)
		}
		mustSucceed(t, ada.Call(http.MethodPatch, "/api/v1/users/bob", e2e.JSON{"admin": true, "banned": true}))
		refused(t, deleteAccount(ada), 409, "only admin")
		mustSucceed(t, ada.Call(http.MethodPatch, "/api/v1/users/bob", e2e.JSON{"banned": false}))
		mustSucceed(t, deleteAccount(ada))
	})
}

func TestChangingAPasswordEndsItsResetLinks(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	admin, ada := account(t, nobody, "admin"), account(t, nobody, "ada")
	promote(t, local, "admin")
	var link api.ResetLink
	admin.Call(http.MethodPost, "/api/v1/users/ada/reset-link", nil).Decode(http.StatusCreated, &link)
	mustSucceed(
		t,
		ada.Call(http.MethodPut, "/api/v1/me/password", e2e.JSON{"current": password, "password": "battery staple"}),
	)

	_, secret, _ := strings.Cut(link.URL, "#")
	reset := nobody.Call(
		http.MethodPost,
		"/api/v1/password-resets",
		e2e.JSON{"secret": secret, "password": "a stranger's"},
	)
	refused(t, reset, 403, "link")
}

func TestExportHasLadderEntriesComparisonsAndTournaments(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	local.Worker()
	ada, teacher := account(t, nobody, "ada"), account(t, nobody, "teacher")
	tank := ada.Upload("tank", bot(""))
	putOnLadder(t, local, tank)
	comparison := compareWithSample(ada, tank)
	running := ada.Play(e2e.JSON{"bots": []string{tank, "sample/duck"}}, 30)
	ada.Await(running.ID, store.Running)
	mustSucceed(t, ada.Call(http.MethodPost, "/api/v1/battles/"+running.ID+"/messages", e2e.JSON{"text": "charge"}))
	own, joined := organiseCup(t, ada), organiseCup(t, teacher)
	joinCup(t, ada, joined, "Ada of 9B", tank)

	export := ada.Get("/api/v1/me/export").Body
	archive, err := zip.NewReader(bytes.NewReader(export), int64(len(export)))
	check(t, err)
	for name, want := range map[string]string{
		"ladder-entries.jsonl":                          tank,
		"sent-messages.jsonl":                           "charge",
		"bots/tank/battles.jsonl":                       running.ID,
		"comparisons.jsonl":                             comparison.ID,
		"bots/tank/versions.jsonl":                      `"ready"`,
		"tournaments/" + own.ID + "/tournament.json":    own.Code,
		"tournaments/" + joined.ID + "/tournament.json": "Ada of 9B",
	} {
		content, err := fs.ReadFile(archive, name)
		if err != nil || !strings.Contains(string(content), want) {
			t.Errorf("the export's %s lacks %q: %v", name, want, err)
		}
	}
}

// putOnLadder enters a bot in the duels, although the tests' gateways play no ladder.
func putOnLadder(t *testing.T, local *e2e.Local, botID string) {
	t.Helper()
	owner, name, _ := strings.Cut(botID, "/")
	withLadderEntry(t, &world{local: local, values: map[string]string{"owner": owner, "name": name}})
}

func compareWithSample(owner *e2e.Client, botID string) (comparison api.Comparison) {
	terms := e2e.JSON{
		"old":        "sample/duck",
		"new":        botID,
		"against":    []string{"sample/walls"},
		"rounds":     1,
		"maxBattles": 4,
	}
	owner.Call(http.MethodPost, "/api/v1/comparisons", terms).Decode(http.StatusCreated, &comparison)
	return comparison
}
