package release_test

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/release"
	"github.com/gunheat/gunheat/test/e2e"
)

const (
	module = "github.com/gunheat/gunheat"
	// unpackedVariable tells a test that it is its own second half, and where the binary is.
	unpackedVariable = "GUNHEAT_TEST_UNPACKED"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func mustSay(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in %.500q", phrase, text)
		}
	}
}

func TestTheArchivePlaysWithNoGoNodeOrNetwork(t *testing.T) {
	if binary := os.Getenv(unpackedVariable); binary != "" {
		raiseLoopback(t)
		mustSay(t, string(uploadAndWatch(t, binary).Get("/engine.wasm").Body), "\x00asm")
		return
	}
	t.Parallel()
	home := t.TempDir()
	run(t, "..", nil, "go", "run", "./release/pack", "-out", home, "linux/"+runtime.GOARCH)
	manual, err := os.ReadFile("../docs/install.md")
	check(t, err)
	unpack := regexp.MustCompile("(?s)```sh\n(.*?)```").FindSubmatch(manual)[1]
	mustSay(
		t,
		run(t, home, []string{"LC_ALL=C"}, "sh", "-ec", string(unpack)),
		".tar.gz: OK",
		"gunheat "+release.Version,
	)
	mustSay(
		t,
		run(t, home, nil, "cat", "LICENSE", "NOTICES.txt"),
		"Apache License",
		"\nGo 1.",
		"\ngithub.com/tetratelabs/wazero v",
		"\npreact ",
		"SIL Open Font License",
		"QuickJS-NG",
		"PYTHON SOFTWARE FOUNDATION LICENSE",
		"Mozilla Public License",
		"wasi-libc",
		"OpenJDK 20",
		`"CLASSPATH" EXCEPTION`,
		"Robocode's API",
		"Eclipse Public License - v 1.0",
		"Eclipse Public License - v 2.0",
	)
	tab := `source <(gunheat completion bash); COMP_WORDS=(gunheat new --lang = ru) COMP_CWORD=4; _gunheat; echo "[${COMPREPLY[*]}]"`
	mustSay(t, run(t, home, []string{"PATH=" + home}, "bash", "--norc", "-c", tab), "[rust]")

	// The cache has no assets. It does share native code, which is found by its content and slow to make.
	shared, err := cachedir.Root()
	check(t, err)
	cache, native := filepath.Join(home, "cache"), filepath.Join(shared, "sandbox")
	check(
		t,
		errors.Join(
			os.Mkdir(cache, 0o700),
			os.MkdirAll(native, 0o700),
			os.Symlink(native, filepath.Join(cache, "sandbox")),
		),
	)

	self, err := os.Executable()
	check(t, err)
	alone := exec.CommandContext(t.Context(), self, "-test.v", "-test.run=^"+t.Name()+"$")
	alone.Dir = home
	alone.Env = []string{
		"PATH=",
		"HOME=" + home,
		"GUNHEAT_CACHE_DIR=" + cache,
		unpackedVariable + "=" + filepath.Join(home, "gunheat"),
	}
	alone.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Getuid() != 0 {
		alone.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		alone.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		alone.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	output, err := alone.CombinedOutput()
	if alone.Process == nil {
		t.Skipf(
			"this test needs user namespaces, for a network of its own (%v): sudo sysctl kernel.unprivileged_userns_clone=1",
			err,
		)
	}
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("%v\n%s", err, output)
	}
}

// raiseLoopback turns on the only interface that a new network namespace has.
func raiseLoopback(t *testing.T) {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	check(t, err)
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	check(t, err)
	request.SetUint16(unix.IFF_UP)
	check(t, unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
}

func TestGoInstallFromGitGivesAWorkingServer(t *testing.T) {
	t.Parallel()
	repository, bin := t.TempDir(), t.TempDir()
	version := "v0.0.0-test-" + strings.ToLower(rand.Text())
	modules := run(t, "", nil, "go", "env", "GOMODCACHE")
	env := []string{
		// Git may use nothing but this repository, and Go nothing but its own cache for the libraries.
		"GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + module,
		"GOPRIVATE=" + module,
		"GONOPROXY=" + module,
		"GOSUMDB=off",
		"GOPROXY=file://" + modules + "/cache/download",
		"GOBIN=" + bin,
	}
	run(t, "..", env, "sh", "-ec", `git init --quiet --bare "$1"; export GIT_DIR=$1 GIT_WORK_TREE=$PWD; git add --all
		git -c user.name=test -c user.email=test@example.org commit --quiet --message test; git tag "$2"`, "-", repository, version)

	// A module cache of the test's own would put the libraries at new paths, and Go would compile them all again.
	t.Cleanup(func() { forget(t, modules, version) })
	run(t, bin, env, "go", "install", "-modcacherw", "-ldflags=-s -w", module+"@"+version)
	binary := filepath.Join(bin, "gunheat")
	mustSay(t, run(t, bin, nil, binary, "--version"), "from "+version)
	uploadAndWatch(t, binary)
}

// forget takes a version of gunheat, and Go's clone of its repository, out of the module cache.
func forget(t *testing.T, modules, version string) {
	paths, _ := fs.Glob(os.DirFS(modules), "cache/download/"+module+"/@v/"+version+".*")
	clones, _ := fs.Glob(os.DirFS(modules), "cache/vcs/*.info")
	for _, info := range clones {
		if origin, _ := os.ReadFile(filepath.Join(modules, info)); strings.HasSuffix(string(origin), module) {
			paths = append(paths, info, strings.TrimSuffix(info, ".info"))
		}
	}
	for _, path := range append(paths, module+"@"+version, "cache/download/"+module+"/@v/list") {
		check(t, os.RemoveAll(filepath.Join(modules, path)))
	}
}

func sample(name string) source.Upload {
	found, _ := bots.Find(name)
	return found.Upload
}

const javaRobot = `public class Turret extends robocode.Robot {
	public void run() { while (true) turnGunRight(360); }
	public void onScannedRobot(robocode.ScannedRobotEvent e) { fire(1); }
}`

// javaUploads are a file of source, and a jar of one of Robocode's samples.
func javaUploads(t *testing.T) []source.Upload {
	class, err := os.ReadFile("/usr/share/games/robocode/robots/sample/SpinBot.class")
	if err != nil {
		t.Skip("Robocode is missing: sudo apt-get install robocode")
	}
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	check(t, w.AddFS(fstest.MapFS{"sample/SpinBot.class": {Data: class}}))
	check(t, w.Close())
	return []source.Upload{
		{FileName: "Turret.java", Content: []byte(javaRobot)},
		{FileName: "sample.SpinBot.jar", Content: jar.Bytes()},
	}
}

// uploadAndWatch starts a server in its binary's folder, and has bots in Java, JavaScript and Python fight there
// before a spectator.
func uploadAndWatch(t *testing.T, binary string) *e2e.Client {
	// With empty caches, Python's first start can take longer than a wait for the server may.
	mustSay(t, run(t, filepath.Dir(binary), e2e.NoToolchains, binary, "check", "sample/spinner-py"), "ready to fight")
	const serveThere = `cd "${0%/*}" && exec "$0" serve --listen 127.0.0.1:0`
	server := e2e.Start(t, e2e.NoToolchains, "/bin/sh", "-c", serveThere, binary)
	// If it were killed, its worker could still be writing while the cache is removed.
	t.Cleanup(func() { server.Stop() })
	visitor := server.Client()
	script := regexp.MustCompile(`/static/main-\w+\.js`).Find(visitor.Get("/").Body)
	mustSay(t, visitor.Get(string(script)).Header.Get("Content-Type"), "text/javascript")
	mustSay(t, string(visitor.Get("/manual/rules.json").Body), "The rules")

	author := visitor.Guest()
	var ids []string
	for i, upload := range append(javaUploads(t), sample("walls"), sample("spinner-py")) {
		var bot api.Bot
		author.Put(fmt.Sprint("bot ", i), upload.FileName, string(upload.Content), true).
			Decode(http.StatusCreated, &bot)
		ids = append(ids, bot.ID)
	}
	link := author.Play(e2e.JSON{"bots": ids, "rounds": 1, "seed": 1}, 0)
	seen := visitor.Watch(link.WatchToken).ToEnd()
	if seen.Result == nil || len(seen.Frames) != seen.Result.Ticks {
		t.Fatalf("after %d frames, the result is %+v: %s", len(seen.Frames), seen.Result, seen.Failure)
	}
	for _, bot := range seen.Result.Bots {
		if bot.Shots == 0 || len(bot.Faults) > 0 {
			t.Errorf("%s did not fight: %+v", bot.Name, bot)
		}
	}
	return visitor
}
