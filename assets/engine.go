//go:build !dist

package assets

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const engineModule = "module github.com/gunheat/gunheat\n\ngo 1.26\n"

// engineTarget matches what Go bots are built with, so the two share a compiled standard library.
var engineTarget = []string{"GOOS=wasip1", "GOARCH=wasm", "GOFLAGS=-trimpath", "GOWORK=off", "GOWASM=", "GOEXPERIMENT=", "CGO_ENABLED=0"}

func engine(source fs.FS) *product {
	return &product{
		name:      "engine",
		inputs:    []fs.FS{source},
		generated: func() []byte { return fmt.Append(nil, runtime.Version(), engineModule, engineTarget) },
		files:     []string{"engine.wasm"},
		build: func(ctx context.Context, scratch, out string, progress io.Writer) error {
			return compileEngine(ctx, source, scratch, out, progress)
		},
	}
}

func compileEngine(ctx context.Context, source fs.FS, scratch, out string, progress io.Writer) error {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return fmt.Errorf("gunheat needs Go once, to compile the engine for browsers: install it, or use a binary built by `make dist`: %w", err)
	}
	if err := os.CopyFS(filepath.Join(scratch, "battle"), source); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(scratch, "go.mod"), []byte(engineModule), 0o644); err != nil {
		return err
	}
	module, err := filepath.Abs(filepath.Join(out, "engine.wasm"))
	if err != nil {
		return err
	}
	fmt.Fprintln(progress, "Compiling the engine for browsers (first room only)...")
	began := time.Now()
	build := exec.CommandContext(ctx, goCommand, "build", "-buildvcs=false", "-buildmode=c-shared", "-ldflags=-s -w", "-o", module, "./battle/predict/wasm")
	build.Dir, build.Env, build.WaitDelay = scratch, append(os.Environ(), engineTarget...), time.Second
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("compile the engine for browsers: %s: %w\n%s", strings.Join(build.Args, " "), err, bytes.TrimSpace(output))
	}
	fmt.Fprintf(progress, "Compiled the engine in %.1f s.\n", time.Since(began).Seconds())
	return nil
}
