package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

const counter = `(module (memory 1)
	(func (export "_start") (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1)))))`

func newRuntime(t *testing.T, dir string) *Runtime {
	r, err := NewRuntime(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func succeeds[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestLinkingErrorsNameTheFunction(t *testing.T) {
	profile := &Profile{Limits: meter.BotLimits, Imports: callingBack.Imports, Exports: []Export{{Name: "_start"}}}
	for text, words := range map[string]string{
		`(module)`: `does not export the function "_start"`,
		`(module (func (export "_start") (param f32)))`:             `exports "_start" as (f32) -> (), but it must be () -> ()`,
		`(module (import "test" "host" (func (param i64))))`:        `imports "test.host" as (i64) -> (), but it must be (i32) -> ()`,
		`(module (import "wasi_snapshot_preview1" "magic" (func)))`: `"wasi_snapshot_preview1.magic", which is not offered`,
		`(module (func (export "_start") (i32.const 1)))`:           "not valid WebAssembly",
	} {
		_, err := shared.Load(sandboxtest.Assemble(t, text), profile)
		says(t, err, words)
	}
}

func TestProgramsAreSharedAndTheOldestIdleOnesFreed(t *testing.T) {
	r := newRuntime(t, t.TempDir())
	module := sandboxtest.Assemble(t, counter)
	variant := func(n int) []byte { return wasm.AppendCustom(slices.Clone(module), "n", wasm.AppendU32(nil, n)) }

	programs := make([]*Program, 8)
	var loads sync.WaitGroup
	for i := range programs {
		loads.Go(func() { programs[i], _ = r.Load(module, plain) })
	}
	loads.Wait()
	running := start(t, programs[0], Config{}, callStart)
	for _, p := range programs {
		equal(t, "program", p, programs[0])
		p.Release()
	}

	for n := range maxIdlePrograms + 10 {
		succeeds(r.Load(variant(n), plain))(t).Release()
	}
	equal(t, "programs kept", len(r.programs), maxIdlePrograms+1)
	finish(t, running)
	equal(t, "the running instance's count", running.Memory()[0], 1)
}

func TestCloseWaitsForInstances(t *testing.T) {
	r := newRuntime(t, t.TempDir())
	program := succeeds(r.Load(sandboxtest.Assemble(t, counter), plain))(t)
	in := start(t, program, Config{}, callStart)
	equal(t, "error", r.Close(), nil)
	finish(t, in)
	equal(t, "count", in.Memory()[0], 1)
	_, err := program.Start(Config{}, callStart)
	says(t, err, "closed")
}

func TestCachedWorkIsDoneOnceAndRedoneIfDamaged(t *testing.T) {
	dir, module := t.TempDir(), sandboxtest.Assemble(t, counter)
	builds, takes := 0, 0
	// Each call stands for a new process.
	use := func() {
		program := succeeds(
			newRuntime(t, dir).LoadNamed("counter", plain, func() ([]byte, error) { builds++; return module, nil }),
		)(
			t,
		)
		snapshot := succeeds(program.Snapshot("at 41", func() ([]byte, error) {
			takes++
			memory := make([]byte, 2*meter.PageBytes)
			memory[0] = 41
			return memory, nil
		}))(t)
		defer snapshot.Close()
		for range 2 {
			in := start(t, program, Config{Snapshot: snapshot}, callStart)
			finish(t, in)
			equal(t, "count", in.Memory()[0], 42)
			equal(t, "memory", len(in.Memory()), 2*meter.PageBytes)
		}
	}
	use()
	use()
	equal(t, "builds and snapshots", [2]int{builds, takes}, [2]int{1, 1})

	for _, pattern := range []string{"*.metered", "*.snapshot", nativeFiles} {
		paths := succeeds(filepath.Glob(filepath.Join(dir, "sandbox", pattern)))(t)
		equal(t, pattern, len(paths), 1)
		equal(t, "error", errors.Join(os.Remove(paths[0]), os.WriteFile(paths[0], []byte("cut short"), 0o600)), nil)
	}
	use()
	equal(t, "builds and snapshots", [2]int{builds, takes}, [2]int{2, 2})
}

func TestCacheMayBeDeletedWhileInUse(t *testing.T) {
	dir := t.TempDir()
	r := newRuntime(t, dir)
	equal(t, "error", os.RemoveAll(dir), nil)
	succeeds(r.Load(sandboxtest.Assemble(t, counter), plain))(t)
}

func TestTrimKeepsTheNewestFiles(t *testing.T) {
	r := newRuntime(t, t.TempDir())
	for age, name := range []string{"new.snapshot", "old.snapshot"} {
		path, written := filepath.Join(r.cacheDir, name), time.Now().Add(-time.Duration(age)*time.Hour)
		equal(
			t,
			"error",
			errors.Join(os.WriteFile(path, make([]byte, 10), 0o600), os.Chtimes(path, written, written)),
			nil,
		)
	}
	r.trim(19, "*.snapshot")
	left := succeeds(fs.Glob(os.DirFS(r.cacheDir), "*.snapshot"))(t)
	equal(t, "files left", strings.Join(left, " "), "new.snapshot")
}
