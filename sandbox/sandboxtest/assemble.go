// Package sandboxtest assembles modules for tests, and lists the hostile ones with how each must end.
package sandboxtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Assemble turns WebAssembly text into a module, with its names, whether or not it is valid.
// It skips the test if wabt is not installed.
func Assemble(t testing.TB, text string) []byte {
	t.Helper()
	// Unlike wat2wasm, wast2json also takes modules that are given as raw bytes.
	if _, err := exec.LookPath("wast2json"); err != nil {
		t.Skip("wabt is missing: apt-get install wabt")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.wast"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(
		"wast2json",
		"--no-check",
		"--enable-threads",
		"--enable-tail-call",
		"--enable-exceptions",
		"--debug-names",
		"m.wast",
	)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("assemble: %v\n%s", err, output)
	}
	module, err := os.ReadFile(filepath.Join(dir, "m.0.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	return module
}
