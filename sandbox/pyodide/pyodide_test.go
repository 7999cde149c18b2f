package pyodide

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/folder"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sdk/abi"
	sdk "github.com/gunheat/gunheat/sdk/python"
)

var (
	// The library that battles use, so that their snapshot serves here too.
	library     = Library{Files: sdk.Files, Module: "gunheat._boot", BlockBytes: abi.BlockBytes}
	pinnedFiles fs.FS
	interpreter *Interpreter
)

// TestMain uses the user's cache, so that Python is compiled once for a machine.
func TestMain(m *testing.M) {
	pinnedFiles = must(assets.Interpreters(context.Background(), nil))
	interpreter = must(Load(must(sandbox.NewRuntime(must(cachedir.Root()))), pinnedFiles, library))
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// python runs code to its end, and returns what it printed and the fuel that it used.
func python(t *testing.T, cfg Config, code string) (string, int64) {
	t.Helper()
	const plenty = 20 * sandbox.LoadFuel
	var output bytes.Buffer
	cfg.Output = &output
	in := must(interpreter.Start(cfg, code))
	defer in.Close()
	left, stop := in.Resume(plenty)
	if stop != sandbox.Ended || in.Err() != nil {
		t.Fatalf("%v: %v\n%s", stop, in.Err(), &output)
	}
	return strings.TrimSpace(output.String()), plenty - left
}

func prints(t *testing.T, cfg Config, code, want string) {
	t.Helper()
	if got, _ := python(t, cfg, code); got != want {
		t.Errorf("printed:\n%s\nwant:\n%s", got, want)
	}
}

func TestPatchedModuleMatchesItsVersion(t *testing.T) {
	metered := must(meter.Rewrite(must(patch(must(fs.ReadFile(pinnedFiles, "pyodide.asm.wasm")))), profile.Limits))
	got := fmt.Sprintf(
		"%d %d %d %.8x",
		adapterVersion,
		meter.OutputVersion,
		meter.PricesVersion,
		sha256.Sum256(metered.Wasm),
	)
	if want := "3 5 2 3b8ade3974af3a82"; got != want {
		t.Errorf(
			"got %q, want %q: caches hold the old module until adapterVersion or meter.OutputVersion is raised, and "+
				"results hide a change in fuel until meter.PricesVersion is",
			got,
			want,
		)
	}
	if _, err := patch([]byte("another version")); err == nil {
		t.Error("patched a module that is not the pinned one")
	}
}

func TestSnapshotIsTheSameEachTime(t *testing.T) {
	again := must(interpreter.boot(must(fs.ReadFile(pinnedFiles, "pyodide.asm.wasm")), library))
	in := must(interpreter.Start(Config{}, ""))
	defer in.Close()
	if !bytes.Equal(in.Memory(), again) {
		t.Error("a second boot left other memory")
	}
}

func TestOnlyTheSeedSetsInstancesApart(t *testing.T) {
	const code = `
import os, secrets
print(random.random(), os.urandom(4), list({"a", "b", "c", "d"}), id(object()), time.time(), hasattr(sys, "mark"))
sys.mark = 1`
	first, firstFuel := python(t, Config{Seed: [32]byte{1}}, code)
	again, againFuel := python(t, Config{Seed: [32]byte{1}}, code)
	other, _ := python(t, Config{Seed: [32]byte{2}}, code)
	if first != again || firstFuel != againFuel || first[:12] == other[:12] || !strings.HasSuffix(other, "False") {
		t.Errorf(
			"printed %q for %d fuel, then %q for %d, and with another seed %q",
			first,
			firstFuel,
			again,
			againFuel,
			other,
		)
	}
}

func TestLibraryInTheManualIsLoadedAlready(t *testing.T) {
	list := regexp.MustCompile("(?s)`abc`.*`zlib`").Find(must(os.ReadFile("../../docs/fuel.md")))
	got, fuel := python(t, Config{}, "import "+strings.NewReplacer("`", "", "\n", " ").Replace(string(list))+`
print(statistics.median([3, 1, 2]), json.dumps(math.hypot(3, 4)), time.sleep(3600), datetime.datetime.now().date())`)
	if want := "2 5.0 None 2000-01-01"; got != want || fuel > 5_000_000 {
		t.Errorf("printed %q for %d fuel, want %q for little", got, fuel, want)
	}
}

func TestHostSeesTheBlockAtEachRequest(t *testing.T) {
	var in *sandbox.Instance
	var block uint32
	in = must(interpreter.Start(Config{
		Attach:  func(address uint32) { block = address },
		Request: func(op int32, value float64) int32 { in.Memory()[block] += byte(value); in.Yield(); return op + 1 },
	}, "from _host import *\nblock[0] = 39\nask = requester(print)\nask(0, 1)\nassert ask(6, 2.0) == 7 and block[0] == 42"))
	defer in.Close()
	for _, want := range []sandbox.Stop{sandbox.Yielded, sandbox.Yielded, sandbox.Ended} {
		if _, stop := in.Resume(sandbox.LoadFuel); stop != want || in.Err() != nil {
			t.Fatalf("%v, want %v: %v", stop, want, in.Err())
		}
	}
}

const attempts = `
def attempt(*actions):
    for action in actions:
        try:
            print(action())
        except Exception as error:
            print(type(error).__name__, getattr(error, "strerror", ""))
`

func TestFilesAreTheBotsOwnAndTheLibraryIsReadOnly(t *testing.T) {
	files := map[string][]byte{"weights/é.txt": []byte("one\ntwo\n"), "big.bin": make([]byte, 1<<20)}
	prints(t, Config{Folder: folder.New(files, nil)}, attempts+`
import os, pathlib
def tail():
    with open("big.bin", "rb") as file:
        return file.seek(-3, os.SEEK_END), len(file.read())
attempt(
    lambda: open("weights/é.txt").readlines(),
    lambda: len(pathlib.Path("weights/../big.bin").resolve().read_bytes()),
    tail,
    lambda: list(os.walk(".")),
    lambda: os.listdir("/"),
    lambda: open("/etc/passwd"),
    lambda: open("weights"),
    lambda: open("/lib/python314.zip", "a"),
    lambda: open("../new.txt", "w"),
    lambda: os.rename("big.bin", "/lib/big.bin"),
    lambda: [os.open("big.bin", os.O_RDONLY) for _ in range(2000)],
    input,
)`, `['one\n', 'two\n']
1048576
(1048573, 3)
[('.', ['weights'], ['big.bin']), ('./weights', [], ['é.txt'])]
['bot', 'lib']
FileNotFoundError No such file or directory
IsADirectoryError Is a directory
OSError Read-only file system
OSError Read-only file system
OSError Read-only file system
OSError No file descriptors available
EOFError`)
}

func TestWhatIsMissingRaisesAnError(t *testing.T) {
	prints(t, Config{}, attempts+`
import _socket, _thread, os
attempt(lambda: __import__("ctypes"), _socket.socket, lambda: _thread.start_new_thread(print, ()), os.pipe)`,
		"ModuleNotFoundError \nOSError Function not implemented\nRuntimeError \nOSError Function not implemented")
}

func TestRunawayRecursionCanBeCaught(t *testing.T) {
	got, _ := python(t, Config{}, attempts+`
def plain(): plain()
def through_c(): list(map(lambda _: through_c(), [0]))
def sort_key(): sorted([0], key=lambda _: sort_key())
class Mirror:
    def __repr__(self): return repr(self)
    def __getattr__(self, name): return self.other
def cycles():
    a, b = [], []
    a.append(a); b.append(b)
    return a == b
def unlimited():
    sys.setrecursionlimit(10**6)
    plain()
attempt(plain, through_c, sort_key, lambda: repr(Mirror()), lambda: Mirror().x, cycles, unlimited, through_c)`)
	if strings.Count(got, "RecursionError") != 8 {
		t.Errorf("printed:\n%s", got)
	}
}

func TestMemoryEndsAtItsLimit(t *testing.T) {
	got, _ := python(t, Config{}, `
held = []
try:
    while True:
        held.append(bytes(1 << 20))
except MemoryError:
    print(len(held))`)
	var megabytes int
	if _, err := fmt.Sscan(got, &megabytes); err != nil || megabytes < 32 || megabytes >= memoryBytes>>20 {
		t.Errorf("held %s MiB", got)
	}
}
