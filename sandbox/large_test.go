package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

func TestOnlyALargeModuleIsKeptMeteredAndItThenSpendsTheSameFuel(t *testing.T) {
	dir := t.TempDir()
	small := sandboxtest.Assemble(t, counter)
	large := wasm.AppendCustom(small, "padding", make([]byte, minKeptBytes))
	// Each call stands for a new process.
	run := func(module []byte) (fuel int64, kept []string) {
		program := succeeds(newRuntime(t, dir).Load(module, plain))(t)
		fuel = finish(t, start(t, program, Config{}, callStart))
		return fuel, succeeds(filepath.Glob(filepath.Join(dir, "sandbox", "*.metered")))(t)
	}
	want, kept := run(small)
	equal(t, "files kept for a small module", len(kept), 0)

	fuel, kept := run(large)
	equal(t, "fuel at first", fuel, want)
	if len(kept) != 1 {
		t.Fatalf("the files kept are %v", kept)
	}
	first := succeeds(os.Stat(kept[0]))(t)
	fuel, _ = run(large)
	equal(t, "fuel from the kept file", fuel, want)
	equal(t, "the file is not written again", os.SameFile(first, succeeds(os.Stat(kept[0]))(t)), true)
}
