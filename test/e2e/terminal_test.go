//go:build unix

package e2e_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

const chatty = `import { Robot } from "gunheat";
export default class extends Robot { run() { console.log("hello \x1b[2J"); for (;;) this.ahead(100); } }`

// terminal is one person's shell, in a folder that has bot.js.
type terminal struct {
	t   *testing.T
	dir string
	env []string
}

func newTerminal(t *testing.T, arena string) terminal {
	dir := t.TempDir()
	path := filepath.Dir(e2e.Gunheat(t, "")) + string(os.PathListSeparator) + os.Getenv("PATH")
	term := terminal{
		t,
		dir,
		append(os.Environ(), "PATH="+path, "GUNHEAT_CONFIG_DIR="+dir, "GUNHEAT_URL=", "GUNHEAT_TOKEN=", "ARENA="+arena),
	}
	term.write("bot.js", chatty)
	return term
}

func (term terminal) write(name, content string) {
	if err := os.WriteFile(filepath.Join(term.dir, name), []byte(content), 0o600); err != nil {
		term.t.Fatal(err)
	}
}

// run demands an exit status and a phrase on either stream, and returns standard output.
func (term terminal) run(script, typed string, status int, says string) []byte {
	term.t.Helper()
	var out, problems bytes.Buffer
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env, command.Stdin, command.Stdout, command.Stderr = term.dir, term.env, strings.NewReader(
		typed,
	), &out, &problems
	_ = command.Run() // The status says it.
	if all := out.String() + problems.String(); command.ProcessState.ExitCode() != status ||
		!strings.Contains(all, says) ||
		strings.Contains(all, "\x1b") {
		term.t.Fatalf("%s: status %d, want %d and %q:\n%s", script, command.ProcessState.ExitCode(), status, says, all)
	}
	return out.Bytes()
}

func (term terminal) json(script string, status int, into any) {
	term.t.Helper()
	if out := term.run(script+" --json", "", status, ""); json.Unmarshal(out, into) != nil {
		term.t.Fatalf("%s printed %s", script, out)
	}
}

func serveWithDefaults(t *testing.T, flags ...string) *e2e.Process {
	return e2e.Start(
		t,
		e2e.NoToolchains,
		e2e.Gunheat(t, ""),
		append([]string{"serve", "--listen", e2e.FreeAddress(t), "--data", t.TempDir()}, flags...)...)
}

// firstAdmin follows the link that a server printed.
func firstAdmin(t *testing.T, server *e2e.Process) (admin api.Session) {
	setup := e2e.JSON{"secret": server.Await(`/setup#(\w+)\n`)[1], "name": "root", "password": "correct horse"}
	if server.Client().Call(http.MethodPost, "/api/v1/setup", setup).Decode(http.StatusCreated, &admin); !admin.Admin {
		t.Fatalf("the link made %+v", admin)
	}
	return admin
}

func TestLoginPushAndWatch(t *testing.T) {
	t.Parallel()
	server := serveWithDefaults(t)
	term := newTerminal(t, server.Client().URL)
	firstAdmin(t, server)
	term.run("gunheat push bot.js", "", 1, "gunheat login")
	term.run(firstCommand(t, "accounts.md"), "", 0, `bot: hello \x1b[2J`)
	term.run("gunheat login --name ada", "", 1, "add --bring")
	term.run("gunheat login --register", "Zoë\r\ncorrect horse\r\n", 0, "as Zoë.")
	if info, err := os.Stat(filepath.Join(term.dir, "logins.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file of tokens is %v, %v", info, err)
	}
	term.run("gunheat logout; gunheat login --name zoë", "a wrong one", 1, "password is wrong")
	term.run("gunheat login --name zoë --json", "correct horse", 0, `"name": "Zoë"`)
	term.run("cp logins.json earlier.json; gunheat login --name zoë", "correct horse", 0, "as Zoë.")
	term.run(
		"mkdir earlier; mv earlier.json earlier/logins.json; GUNHEAT_CONFIG_DIR=earlier gunheat push bot.js",
		"",
		1,
		"gunheat login",
	)

	var pushed struct {
		api.Bot
		Battle api.BattleLink
	}
	term.write("broken.js", "let x = ;")
	term.run("gunheat push broken.js --name bot", "", 1, "broken.js:1:9")
	term.run("gunheat push bot.js --name a/b", "", 1, "--name")
	term.json("gunheat push broken.js --name bot", 1, &pushed)
	if pushed.Version.State != store.Failed ||
		pushed.Active == nil {
		t.Errorf("a broken upload gave %+v", pushed)
	}
	term.json("gunheat push bot.js --against sample/walls --rounds 2 --seed 1 --pace 300", 0, &pushed)

	// A stranger watches by the link alone, through a restart of the server.
	stranger := e2e.Start(t, newTerminal(t, "").env, e2e.Gunheat(t, ""), "watch", pushed.Battle.WatchURL+"?round=1")
	stranger.Await("bot against walls")
	server.Kill()
	server.Restart()
	if status := stranger.Wait(); status != 0 || strings.Contains(stranger.Output(), "hello") ||
		strings.Count(stranger.Output(), "is destroyed") != 2 {
		t.Errorf("the stranger's watch ended with %d:\n%s", status, stranger.Output())
	}
	var result frame.Result
	term.json("gunheat watch "+pushed.Battle.ID, 0, &result)
	if result.Hash != server.Client().
		Result(pushed.Battle.ID).
		Hash {
		t.Errorf("the result is %+v", result)
	}
	term.run("gunheat watch nonsense", "", 1, "no battle")
	if strings.Contains(server.Output(), "/setup#") {
		t.Error("a server that has an admin printed the link again")
	}
}

func TestDefaultsLetAClassWorkBehindOneAddress(t *testing.T) {
	t.Parallel()
	nobody := serveWithDefaults(t, "--workers=0").Client()
	for range 60 {
		student := nobody.Guest()
		for _, name := range []string{"first", "second", "third"} {
			student.Put(name, "bot.js", chatty, false).Decode(http.StatusCreated, nil)
		}
		student.Open("/ws/me")
		student.Open("/ws/watch/" + student.Play(e2e.Duel(1, 1), 30).WatchToken)
	}
	e2e.Eventually(t, "a flood of guests is refused", func() bool {
		for range 100 {
			if nobody.Call(http.MethodPost, "/api/v1/guests", nil).Status == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	})
}
