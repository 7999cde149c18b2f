//go:build unix && schemathesis

package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gunheat/gunheat/e2e"
	"github.com/gunheat/gunheat/store/storetest"
)

// The routes that would end the caller's token, or the bot, are left until the others have been tried.
const finalRoutes = "^(signOut|deleteMe|deleteMyBot)$"

func TestSchemathesisFindsNoServerError(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		server := serveWithDefaults(t, "--no-limits", "--database-url", databaseURL)
		admin := server.Client()
		admin.Header.Set("Authorization", "Bearer "+firstAdmin(t, server).Token)
		battle := admin.Play(e2e.JSON{"bots": []string{admin.Upload("root", chatty), "sample/walls"}, "rounds": 1}, 0)
		admin.Result(battle.ID)
		e2e.Eventually(t, "there is a showcase", func() bool { return admin.Get("/api/v1/showcase").Status == http.StatusOK })
		existing := fmt.Sprintf("[parameters]\n\"path.owner\" = \"root\"\n\"path.name\" = \"root\"\n\"path.id\" = %q\n\"path.token\" = %q\n", battle.ID, battle.WatchToken)

		run := func(config string, flags ...string) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "schemathesis.toml"), []byte(config), 0o600); err != nil {
				t.Fatal(err)
			}
			command := exec.Command("schemathesis", append([]string{
				"run", admin.URL + "/api/v1/openapi.json", "--header", "Authorization: " + admin.Header.Get("Authorization"),
				"--checks=not_a_server_error,response_schema_conformance,content_type_conformance",
				"--seed=1", "--max-examples=15", "--max-redirects=0", "--request-timeout=60", "--no-color",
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
