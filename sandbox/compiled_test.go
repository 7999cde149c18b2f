package sandbox

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func compileC(t testing.TB, name string, flags ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath("clang-19"); err != nil {
		t.Skip("clang is missing: apt-get install clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32")
	}
	dir, err := filepath.Abs("testdata/guests")
	if err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(t.TempDir(), "guest.wasm")
	// Given -O2 itself, the driver would run any wasm-opt that is installed, which strips the names.
	flags = append(
		flags,
		"--target=wasm32-wasi",
		"-Xclang",
		"-O2",
		"-ffile-prefix-map="+dir+"=/bot",
		"-fdebug-compilation-dir=/build",
		"-o",
		out,
	)
	if output, err := exec.Command("clang-19", append(flags, filepath.Join(dir, name))...).
		CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	wasm, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return wasm
}

func TestCProgramSeesNoRealSystemAndTrapsOnItsOwnLine(t *testing.T) {
	var output bytes.Buffer
	in := start(
		t,
		loadWasm(t, plain, compileC(t, "system.c", "-gline-tables-only", "-gdwarf-4")),
		Config{Output: &output},
		callStart,
	)
	finish(t, in)
	equal(t, "output", output.String(), "0 args, slept 60, file 0, home 0\n3 shots\n")
	says(t, in.Err(), "system.c:11: an integer was divided by zero (in spread, called from main")
	trap, _ := errors.AsType[*Trap](in.Err())
	equal(t, "file", trap.File, "system.c")
	equal(t, "line", trap.Line, 11)
}
