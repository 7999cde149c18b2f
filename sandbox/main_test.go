package sandbox

import (
	"log"
	"os"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

var (
	shared *Runtime
	plain  = &Profile{Limits: meter.BotLimits}
)

// callingBack offers test.host, which runs the function that a test gave as Config.Host.
var callingBack = &Profile{Limits: meter.BotLimits, Imports: []Import{{
	Module: "test", Name: "host", Params: []ValueType{I32},
	Call: func(in *Instance, stack []uint64) { in.Host().(func(*Instance, uint32))(in, uint32(stack[0])) },
}}}

const importHost = `(import "test" "host" (func $host (param i32)))`

const plenty = 1 << 40

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "gunheat-sandbox-")
	if err == nil {
		shared, err = NewRuntime(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	goleak.VerifyTestMain(m, goleak.Cleanup(func(status int) {
		os.RemoveAll(dir)
		os.Exit(status)
	}))
}

func load(t testing.TB, profile *Profile, text string) *Program {
	t.Helper()
	return loadWasm(t, profile, sandboxtest.Assemble(t, text))
}

func loadWasm(t testing.TB, profile *Profile, wasm []byte) *Program {
	t.Helper()
	program, err := shared.Load(wasm, profile)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Release)
	return program
}

func start(t testing.TB, program *Program, cfg Config, main func(*Instance) error) *Instance {
	t.Helper()
	in, err := program.Start(cfg, main)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	return in
}

// finish runs an instance to its end, and returns the fuel that it used.
func finish(t testing.TB, in *Instance) int64 {
	t.Helper()
	left, stop := in.Resume(plenty)
	equal(t, "stop", stop, Ended)
	return plenty - left
}

func callStart(in *Instance) error {
	in.Call("_start")
	return nil
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func says(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one that says %q", err, words)
	}
}
