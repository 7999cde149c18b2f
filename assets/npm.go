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
	"time"
)

// npmInstall puts the packages that pins locks into dir/node_modules. None of their code runs.
func npmInstall(ctx context.Context, what string, pins fs.FS, dir string, progress io.Writer) error {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return fmt.Errorf("gunheat needs npm once, to install %s, and there is none on PATH: "+
			"install Node.js (on Debian or Ubuntu, `sudo apt install npm`), or use a binary built by `make dist`", what)
	}
	if err := os.CopyFS(dir, pins); err != nil {
		return err
	}
	fmt.Fprintf(progress, "Installing %s with npm (first run only)...\n", what)
	began := time.Now()
	install := exec.CommandContext(ctx, npm, "ci", "--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund",
		"--no-update-notifier", "--prefer-offline", "--loglevel=error")
	install.Dir = dir
	// npm's children may outlive it and hold its output open.
	install.WaitDelay = time.Second
	if output, err := install.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf(
			"install %s: npm ci failed (%w); is the npm registry reachable?\n%s",
			what,
			err,
			bytes.TrimSpace(output),
		)
	}
	fmt.Fprintf(progress, "Installed %s in %.1f s.\n", what, time.Since(began).Seconds())
	return nil
}
