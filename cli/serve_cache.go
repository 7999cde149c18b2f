package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/internal/cachedir"
)

// cachePoll is how soon a worker notices that its cache has been deleted.
const cachePoll = 500 * time.Millisecond

// workersCache is the one folder that locked-out workers may change. It is apart from the rest of the
// cache, which holds code that the gateway and the operator's own commands run.
type workersCache string

func openWorkersCache(hidden []string) (workersCache, error) {
	root, err := cachedir.Root()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(root, "workers")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("make the cache folder (GUNHEAT_CACHE_DIR chooses another): %w", err)
	}
	if slices.ContainsFunc(hidden, func(path string) bool { return folderHolds(folder, path) }) {
		return "", fmt.Errorf("workers write to %s, so keep the arena and its log elsewhere", folder)
	}
	return workersCache(folder), nil
}

func (w workersCache) scratch() string { return filepath.Join(string(w), "tmp") }

// sharedAssets is where a build from source installs its interpreters. Workers may read it.
func (w workersCache) sharedAssets() string { return filepath.Join(filepath.Dir(string(w)), "assets") }

// environment sends whatever a worker or its tools write into the folder.
func (w workersCache) environment() []string {
	return []string{
		"GUNHEAT_CACHE_DIR=" + string(w),
		"TMPDIR=" + w.scratch(),
		"GOTMPDIR=" + w.scratch(),
		"GOCACHE=" + filepath.Join(w.scratch(), "go-build"),
		"npm_config_cache=" + filepath.Join(w.scratch(), "npm"),
	}
}

// prepare runs before each worker starts, since the cache may have been deleted. It links our interpreters
// into the workers' cache. If we cannot install them, the worker tries when it needs them, and reports why it fails.
func (w workersCache) prepare(ctx context.Context) error {
	if err := os.MkdirAll(w.scratch(), 0o700); err != nil {
		return err
	}
	w.copyCompiledCode()
	link := filepath.Join(string(w), "assets")
	_, missing := assets.Interpreters(ctx, nil)
	if missing != nil {
		_ = os.Remove(link) // Most often there is none.
		return ctx.Err()
	}
	err := os.Symlink(filepath.Join("..", "assets"), link)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// copyCompiledCode gives new workers the native code that other commands have made, Python's above
// all, which is slow to make. If that fails, the workers make their own.
func (w workersCache) copyCompiledCode() {
	const folder = "sandbox"
	root := filepath.Dir(string(w))
	_, err := os.Lstat(filepath.Join(string(w), folder))
	if !errors.Is(err, fs.ErrNotExist) {
		return
	}
	// The copy is made where no worker can tamper with it.
	staging, err := os.MkdirTemp(root, "copy-")
	if err != nil {
		return
	}
	defer os.RemoveAll(staging)
	if os.CopyFS(staging, os.DirFS(filepath.Join(root, folder))) == nil {
		_ = os.Rename(staging, filepath.Join(string(w), folder))
	}
}

// stopIfCacheGoes ends a worker whose cache has been deleted, so that serve starts another. Landlock
// lets it write only to the original folder, and not to a new one of the same name.
func stopIfCacheGoes(ctx context.Context, stop func()) {
	folder, err := cachedir.Root()
	if err != nil {
		return
	}
	original, err := os.Stat(folder)
	if err != nil {
		return
	}
	for bus.Pause(ctx, cachePoll) == nil {
		current, err := os.Stat(folder)
		if err != nil || !os.SameFile(original, current) {
			stop()
		}
	}
}

// folderHolds reports whether a path is a folder itself, or leads to something inside it.
func folderHolds(folder, path string) bool {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return false
	}
	for !sameFile(folder, path) {
		parent := filepath.Dir(path)
		if parent == path {
			return false
		}
		path = parent
	}
	return true
}
