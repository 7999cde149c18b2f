//go:build !dist

package assets

import (
	"context"
	"embed"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

//go:embed interpreters/package.json interpreters/package-lock.json
var interpreterPins embed.FS

// interpreterPackages names the npm package that holds each file.
var interpreterPackages = map[string]string{
	"quickjs.wasm":      "quickjs-wasi",
	"pyodide.asm.wasm":  "pyodide",
	"python_stdlib.zip": "pyodide",
}

var interpreters = &product{
	name:   "interpreters",
	inputs: []fs.FS{interpreterPins},
	files:  slices.Collect(maps.Keys(interpreterPackages)),
	build:  installInterpreters,
}

func installInterpreters(ctx context.Context, scratch, out string, progress io.Writer) error {
	pins, err := fs.Sub(interpreterPins, "interpreters")
	if err != nil {
		return err
	}
	if err := npmInstall(ctx, "QuickJS and Pyodide", pins, scratch, progress); err != nil {
		return err
	}
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	for file, pkg := range interpreterPackages {
		if err := os.Rename(filepath.Join(scratch, "node_modules", pkg, file), filepath.Join(out, file)); err != nil {
			return err
		}
	}
	return nil
}
