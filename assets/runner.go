//go:build !dist

package assets

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
)

func runner(folders map[string]fs.FS) *product {
	p := &product{
		name:      "runner",
		generated: func() []byte { return fmt.Append(nil, runtime.Version(), engineModule, engineTarget) },
		files:     []string{"runner.wasm"},
		build: func(ctx context.Context, scratch, out string, progress io.Writer) error {
			fmt.Fprintln(progress, "Compiling the runner for policies (first export only)...")
			// -w, unlike -s, leaves the function names that a trap is reported with.
			err := compileGo(
				ctx,
				folders,
				scratch,
				filepath.Join(out, "runner.wasm"),
				"-ldflags=-w",
				"./battle/gym/policy/runner",
			)
			if err != nil {
				return fmt.Errorf("compile the runner for policies: %w", err)
			}
			return nil
		},
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		p.inputs = append(p.inputs, folders[name])
	}
	return p
}
