//go:build !dist

package assets

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// compileGo lays out some of the repository's folders in scratch, and builds a WebAssembly module from them.
func compileGo(ctx context.Context, folders map[string]fs.FS, scratch, module string, arguments ...string) error {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return fmt.Errorf("gunheat needs Go once: install it, or use a binary built by `make dist`: %w", err)
	}
	for name, files := range folders {
		if err := os.CopyFS(filepath.Join(scratch, name), files); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(scratch, "go.mod"), []byte(engineModule), 0o644); err != nil {
		return err
	}
	module, err = filepath.Abs(module)
	if err != nil {
		return err
	}
	build := exec.CommandContext(
		ctx,
		goCommand,
		append([]string{"build", "-buildvcs=false", "-o", module}, arguments...)...)
	build.Dir = scratch
	build.Env = append(os.Environ(), engineTarget...)
	build.WaitDelay = time.Second
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(build.Args, " "), err, bytes.TrimSpace(output))
	}
	return nil
}
