package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/gunheat/gunheat/internal/source"
)

// compiledSDKLifetime is how long one is kept after its last use, since another gunheat or toolchain may need it.
const compiledSDKLifetime = 7 * 24 * time.Hour

// compiledSDK returns the folder that holds a language's SDK, compiled by this toolchain. The first caller
// on the machine makes it, and the others wait.
func (b *Builder) compiledSDK(ctx context.Context, language source.Language, tools *toolchain) (string, error) {
	parent := filepath.Join(b.config.CacheDir, "kits")
	dir := filepath.Join(parent, fmt.Sprintf("%s-%.16s", language, digest(tools.stamp, tools.sdk)))
	done := filepath.Join(dir, "done")
	if exists(done) {
		touch(dir)
		return dir, nil
	}
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(parent, string(language)+".lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	if exists(done) {
		return dir, nil
	}
	removeOlder(parent, compiledSDKLifetime)
	// It is made in place, because a precompiled header remembers where its sources are.
	if err := errors.Join(os.RemoveAll(dir), writeFiles(dir, tools.sdk)); err != nil {
		return "", err
	}
	if err := tools.prepare(ctx, &buildDir{tools: tools, sdk: dir}); err != nil {
		return "", fmt.Errorf("compile the %s SDK with %s: %w", language.Title(), tools.name, cmp.Or(ctx.Err(), err))
	}
	return dir, os.WriteFile(done, nil, 0o600)
}

// removeOlder removes the sub-folders that have not been touched for so long.
func removeOlder(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && time.Since(info.ModTime()) > age {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

func writeFiles(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, content := range files {
		err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, content, 0o600))
		if err != nil {
			return err
		}
	}
	return nil
}
