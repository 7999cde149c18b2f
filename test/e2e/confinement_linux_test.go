package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func put(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// inspectorScript stands in for rustc, which a worker runs with all its own rights to learn its version.
// It lists what it can reach in a report in the workers' cache, since it can write nowhere else.
const inspectorScript = `#!/bin/sh
{
	for file in %s; do (: <"$file") 2>/dev/null && echo "read $file"; done
	for file in %s; do (: >>"$file") 2>/dev/null && echo "wrote $file"; done
	env
} >"$REPORT.$$"
mv "$REPORT.$$" "$REPORT"
exit 1
`

// inspectWorker starts a serve, and returns what a child of its worker could reach.
func inspectWorker(t *testing.T, files, writes string, env []string, flags ...string) string {
	cache := filepath.Join(usualCache(t), "workers")
	if err := os.MkdirAll(cache, 0o700); err != nil {
		t.Fatal(err)
	}
	reports, err := os.MkdirTemp(cache, "test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(reports) })
	report := filepath.Join(reports, "report")
	inspector := put(t, filepath.Join(t.TempDir(), "rustc"), fmt.Sprintf(inspectorScript, files, writes))
	env = append(env, "GUNHEAT_CLANG=none", "GUNHEAT_GO=none", "GUNHEAT_RUSTC="+inspector, "REPORT="+report)
	// The shell notes the id that serve will have, and leaves it a descriptor as a careless parent would.
	const start = `export SERVE=$$; exec 7<"$0" "$@"`
	args := append([]string{"-c", start, inspector, e2e.Gunheat(t, ""), "serve", "--listen=127.0.0.1:0"}, flags...)
	user := e2e.Start(t, env, "sh", args...).Client().Guest()
	user.Result(user.Play(e2e.Duel(1, 1), 0).ID)
	var text []byte
	e2e.Eventually(t, "the worker has looked for Rust", func() bool {
		text, err = os.ReadFile(report)
		return err == nil
	})
	return string(text)
}

// mustReachOnly checks the lines of a report that tell of a file.
func mustReachOnly(t *testing.T, report, allowed string) {
	t.Helper()
	var reached []string
	for line := range strings.Lines(report) {
		if strings.HasPrefix(line, "read ") || strings.HasPrefix(line, "wrote ") {
			reached = append(reached, strings.TrimSpace(line))
		}
	}
	if len(reached) != 1 || reached[0] != "read "+allowed {
		t.Errorf("a worker should reach only %s, and it did this:\n%s", allowed, strings.Join(reached, "\n"))
	}
}

func usualCache(t *testing.T) string {
	cache, err := cachedir.Root()
	if err != nil {
		t.Fatal(err)
	}
	return cache
}

func TestAWorkerOfServeCannotReachTheDataFolder(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	data := filepath.Join(folder, "data")
	neighbour := put(t, filepath.Join(folder, "neighbour"), "not a secret")
	if err := os.Symlink(data, filepath.Join(folder, "link")); err != nil {
		t.Fatal(err)
	}
	files := `"$FOLDER"/neighbour "$FOLDER"/link/gunheat.db /proc/$SERVE/root"$FOLDER"/data/gunheat.db
		/proc/$SERVE/environ /proc/$SERVE/cmdline $(seq -f /proc/$SERVE/fd/%g 3 30) /dev/fd/7`
	const secrets = "gunheat.db gunheat.db-wal gunheat.db-shm worker.password worker.credentials nats.pem"
	for name := range strings.FieldsSeq(secrets) {
		files += ` "$FOLDER"/data/` + name
	}
	writes := `"$FOLDER"/neighbour "$FOLDER"/data/gunheat.db "$FOLDER"/data/new "$CACHE"/planted "$CACHE"/assets/planted`
	report := inspectWorker(t, strings.ReplaceAll(files, "\n", " "), writes,
		[]string{"FOLDER=" + folder, "CACHE=" + usualCache(t)}, "--data", data, "--nats-listen=127.0.0.1:0")
	mustReachOnly(t, report, neighbour)
	password, err := os.ReadFile(filepath.Join(data, "worker.password"))
	if err != nil || strings.Contains(report, string(password)) {
		t.Errorf("a worker passes its password on to its children (%v)", err)
	}
}

func TestAWorkerOfServeCannotLearnThePostgresPassword(t *testing.T) {
	t.Parallel()
	folder, databaseURL := t.TempDir(), storetest.PostgresURL(t)
	neighbour := put(t, filepath.Join(folder, "neighbour"), "not a secret")
	passwords := put(t, filepath.Join(folder, "passwords"), "elsewhere:*:*:*:hunter2")
	env := []string{"FOLDER=" + folder, "PGPASSFILE=" + passwords, "ARENA=" + databaseURL, "POSTGRES_PASSWORD=hunter2"}
	files := `"$FOLDER"/neighbour "$FOLDER"/passwords /proc/$SERVE/cmdline /proc/$SERVE/environ`
	report := inspectWorker(t, files, "", env, "--data", t.TempDir(), "--database-url", databaseURL)
	mustReachOnly(t, report, neighbour)
	if strings.Contains(report, databaseURL) || strings.Contains(report, "hunter2") {
		t.Error("a worker's environment leads to the database")
	}
}

func TestAWorkerOfServeStillBuildsCompiledBots(t *testing.T) {
	t.Parallel()
	server := e2e.Start(t, nil, e2e.Gunheat(t, ""), "serve", "--listen=127.0.0.1:0", "--data", t.TempDir())
	user := server.Client().Guest()
	walls, _ := bots.Find("walls-c")
	// A fresh comment keeps the build from coming out of the cache.
	code := fmt.Sprintf("%s\n// %s\n", walls.Upload.Content, t.TempDir())
	answer := user.Put("compiled", walls.Upload.FileName, code, true)
	if strings.Contains(string(answer.Body), "can add it with") {
		t.Skip("this needs clang: run gunheat doctor")
	}
	if answer.Status != http.StatusCreated || !strings.Contains(string(answer.Body), `"state":"ready"`) {
		t.Errorf("got %d %s", answer.Status, answer.Body)
	}
}

func TestAWorkersCacheMayLieInTheDataFolderAndBeDeleted(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	cache := filepath.Join(data, "cache")
	if err := os.Mkdir(cache, 0o700); err != nil {
		t.Fatal(err)
	}
	// With the usual assets and native code, nothing has to be installed or compiled.
	for _, name := range []string{"assets", "sandbox"} {
		if err := os.Symlink(filepath.Join(usualCache(t), name), filepath.Join(cache, name)); err != nil {
			t.Fatal(err)
		}
	}
	env := append([]string{"GUNHEAT_CACHE_DIR=" + cache}, e2e.NoToolchains...)
	server := e2e.Start(t, env, e2e.Gunheat(t, ""), "serve", "--listen=127.0.0.1:0", "--data", data)
	// If it were killed, its worker could still be writing while the folder is removed.
	defer server.Stop()
	user := server.Client().Guest()
	walls, _ := bots.Find("walls")
	user.Upload("before", string(walls.Upload.Content))

	first := workerOf(t, server)
	e2e.Eventually(t, "the cache is deleted", func() bool {
		return os.RemoveAll(filepath.Join(cache, "workers")) == nil
	})
	workerOf(t, server, first)
	user.Upload("after", string(walls.Upload.Content))
	builds, _ := filepath.Glob(filepath.Join(cache, "workers", "builds", "*"))
	if len(builds) == 0 {
		t.Error("the new worker keeps no builds")
	}
}

// startWithoutLandlock starts a program that finds a kernel with no Landlock.
func startWithoutLandlock(t *testing.T, program string, args ...string) *e2e.Process {
	var process *e2e.Process
	started := make(chan struct{})
	go func() {
		// The filter stays with this thread, so nothing else may run on it. Nor may it end: that would
		// signal every child that it has ever started, such as the Postgres of other tests.
		runtime.LockOSThread()
		defer func() {
			close(started)
			select {}
		}()
		hideLandlock(t)
		process = e2e.Start(t, nil, program, args...)
	}()
	<-started
	if process == nil {
		t.FailNow()
	}
	return process
}

// hideLandlock applies to the calling thread, and to the programs that it starts.
func hideLandlock(t *testing.T) {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER,
		uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		t.Fatal(errno)
	}
}

func TestWithoutLandlockServeWorksAndSaysWhatItsWorkersCanRead(t *testing.T) {
	t.Parallel()
	server := startWithoutLandlock(t, e2e.Gunheat(t, ""), "serve", "--listen=127.0.0.1:0", "--data", t.TempDir())
	user := server.Client().Guest()
	user.Result(user.Play(e2e.Duel(1, 1), 0).ID)
	server.Await("level=WARN.*workers can read the data folder")
}

func TestWithoutLandlockACompiledOpponentNeedsTrust(t *testing.T) {
	t.Parallel()
	program, folder := e2e.Gunheat(t, ""), t.TempDir()
	if exec.Command(program, "check", "sample/walls-c").Run() != nil {
		t.Skip("this needs clang: run gunheat doctor")
	}
	compiled, _ := bots.Find("walls-c")
	script, _ := bots.Find("walls")
	put(t, filepath.Join(folder, "class", "compiled.c"), string(compiled.Upload.Content))
	put(t, filepath.Join(folder, "class", "script.js"), string(script.Upload.Content))
	const once = " --rounds=1 --max-battles=4 --replays="
	for args, refused := range map[string]bool{
		"check class/compiled.c":                                                     false,
		"fight class/compiled.c class/script.js --rounds=1":                          false,
		"fight class/compiled.c sample/walls-c class/compiled.c --rounds=1":          false,
		"fight class/script.js class/compiled.c":                                     true,
		"fight class/script.js class/compiled.c --rounds=1 --trust":                  false,
		"compare class/script.js class/compiled.c --against=sample/duck" + once:      false,
		"compare sample/duck sample/walls --against=class/compiled.c" + once:         true,
		"compare sample/duck sample/walls --against=class/compiled.c --trust" + once: false,
		"dev class/script.js --against=class/compiled.c --no-open":                   true,
		"tournament class --rounds=1":                                                true,
		"tournament class --rounds=1 --trust":                                        false,
	} {
		// The shell only changes the folder.
		command := append([]string{"-c", `cd "$0" && exec "$@"`, folder, program}, strings.Fields(args)...)
		process := startWithoutLandlock(t, "sh", command...)
		status, said := process.Wait(), process.Output()
		named := strings.Contains(said, "compiled.c") && strings.Contains(said, "--trust")
		if refused && (status != 1 || !named) || !refused && (status != 0 || strings.Contains(said, "forfeited")) {
			t.Errorf("gunheat %s ended with status %d:\n%s", args, status, said)
		}
	}
}
