//go:build !dist

package assets

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
)

const engineModule = "module github.com/gunheat/gunheat\n\ngo 1.26\n"

// engineTarget matches what Go bots are built with, so the two share a compiled standard library.
var engineTarget = []string{
	"GOOS=wasip1", "GOARCH=wasm", "GOFLAGS=-trimpath", "GOWORK=off", "GOWASM=", "GOEXPERIMENT=", "CGO_ENABLED=0",
}

func engine(battle, room fs.FS) *product {
	return &product{
		name:      "engine",
		inputs:    []fs.FS{battle, room},
		generated: func() []byte { return fmt.Append(nil, runtime.Version(), engineModule, engineTarget) },
		files:     []string{"engine.wasm"},
		build: func(ctx context.Context, scratch, out string, progress io.Writer) error {
			fmt.Fprintln(progress, "Compiling the engine for browsers (first room only)...")
			folders := map[string]fs.FS{"battle": battle, "room": room}
			module := filepath.Join(out, "engine.wasm")
			err := compileGo(
				ctx,
				folders,
				scratch,
				module,
				"-buildmode=c-shared",
				"-ldflags=-s -w",
				"./room/predict/wasm",
			)
			if err != nil {
				return fmt.Errorf("compile the engine for browsers: %w", err)
			}
			return nil
		},
	}
}
