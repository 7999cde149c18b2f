//go:build unix && schemathesis

package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// The routes that would end the caller's token, or remove what others need, are left until those have been tried.
const finalRoutes = "^(signOut|deleteMe|deleteMyBot|deleteTournament|withdrawEntrant)$"

// fillArena makes one of each thing, and returns a configuration that aims each route at it.
func fillArena(t *testing.T, admin *e2e.Client) string {
	post := func(path string, body e2e.JSON) (made struct{ ID, Code string }) {
		admin.Call(http.MethodPost, "/api/v1"+path, body).Decode(http.StatusCreated, &made)
		return made
	}
	bot := admin.Upload("root", chatty)
	battle := admin.Play(e2e.JSON{"bots": []string{bot, "sample/walls"}, "rounds": 1}, 0)
	attempt := post("/lessons/drive/attempts", e2e.JSON{"bot": bot})
	admin.Result(battle.ID)
	admin.Result(attempt.ID)
	comparison := post(
		"/comparisons",
		e2e.JSON{"old": bot, "new": bot, "against": []string{"sample/duck"}, "rounds": 1, "maxBattles": 4},
	)
	cup := post(
		"/tournaments",
		e2e.JSON{"name": "cup", "format": "knockout", "rounds": 1, "deadline": time.Now().Add(time.Hour)},
	)
	for _, entrant := range []string{bot, "sample/duck"} {
		admin.Call(http.MethodPost, "/api/v1/tournaments/"+cup.ID+"/entrants", e2e.JSON{"bot": entrant})
	}
	var roster api.Tournament
	admin.Get("/api/v1/tournaments/"+cup.ID).Decode(http.StatusOK, &roster)

	config := ""
	aim := func(table string, values ...string) {
		config += table + "\n"
		for pair := range slices.Chunk(values, 2) {
			config += fmt.Sprintf("\"path.%s\" = %q\n", pair[0], pair[1])
		}
	}
	under := func(path string) string {
		return fmt.Sprintf("[[operations]]\ninclude-path-regex = %q\n[operations.parameters]", "/v1/"+path+"/")
	}
	aim(
		"[parameters]",
		"owner",
		"root",
		"name",
		"root",
		"token",
		battle.WatchToken,
		"ladder",
		"duel",
		"lesson",
		"drive",
		"code",
		cup.Code,
	)
	aim(under("battles"), "id", battle.ID)
	aim(under("lesson-attempts"), "id", attempt.ID)
	aim(under("comparisons"), "id", comparison.ID)
	aim(under("ladder-entries"), "id", "1")
	aim(under("rooms"), "id", admin.OpenRoom(e2e.JSON{}))
	aim(under("tournaments"), "id", cup.ID, "entrant", roster.Entrants[0].ID)
	return config
}

func TestSchemathesisFindsNoServerError(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		server := serveWithDefaults(t, "--no-limits", "--no-ladders=false", "--database-url", databaseURL)
		admin := server.Client()
		admin.Header.Set("Authorization", "Bearer "+firstAdmin(t, server).Token)
		existing := fillArena(t, admin)
		e2e.Eventually(
			t,
			"there is a showcase",
			func() bool { return admin.Get("/api/v1/showcase").Status == http.StatusOK },
		)

		run := func(config string, flags ...string) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "schemathesis.toml"), []byte(config), 0o600); err != nil {
				t.Fatal(err)
			}
			command := exec.Command("schemathesis", append([]string{
				"run",
				admin.URL + "/api/v1/openapi.json",
				"--header",
				"Authorization: " + admin.Header.Get("Authorization"),
				"--checks=not_a_server_error,response_schema_conformance,content_type_conformance",
				"--seed=1",
				"--max-examples=15",
				"--max-redirects=0",
				"--request-timeout=60",
				"--no-color",
			}, flags...)...)
			command.Dir, command.Env = dir, append(os.Environ(), "no_proxy=*")
			output, err := command.CombinedOutput()
			if t.Logf("%s", output); err != nil {
				t.Error(err)
			}
		}
		run(existing, "--phases=fuzzing", "--exclude-operation-id-regex="+finalRoutes)
		run("", "--phases=coverage,fuzzing", "--exclude-operation-id-regex="+finalRoutes)
		run("", "--phases=coverage,fuzzing", "--include-operation-id-regex="+finalRoutes)
	})
}
