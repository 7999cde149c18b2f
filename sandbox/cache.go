package sandbox

import (
	"bytes"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/gunheat/gunheat/internal/atomicfile"
	"github.com/gunheat/gunheat/sandbox/meter"
)

const (
	// maxCacheBytes is enforced on one load in loadsPerTrim. That load is chosen at random, since most
	// processes do too few loads to count up to it.
	maxCacheBytes = 2 << 30
	loadsPerTrim  = 32
	nativeFiles   = "native/*/*"
)

func (r *Runtime) nativeDir() string { return filepath.Join(r.cacheDir, "native") }

func (r *Runtime) trimSometimes() {
	if rand.IntN(loadsPerTrim) == 0 {
		r.trim(maxCacheBytes, nativeFiles, "*.metered", "*.snapshot", "*.partial", "*.lock")
	}
}

// trim removes the oldest of the files that match until at most limit bytes of them are left.
// It is only a cache, and other processes trim it too, so failures are ignored.
func (r *Runtime) trim(limit int64, patterns ...string) {
	type entry struct {
		path string
		fs.FileInfo
	}
	var entries []entry
	for _, pattern := range patterns {
		paths, _ := fs.Glob(os.DirFS(r.cacheDir), pattern)
		for _, path := range paths {
			path = filepath.Join(r.cacheDir, path)
			// A .tmp file is one that the engine is still writing.
			if info, err := os.Stat(path); err == nil && filepath.Ext(path) != ".tmp" {
				entries = append(entries, entry{path, info})
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return b.ModTime().Compare(a.ModTime()) })
	for _, e := range entries {
		limit -= e.Size()
		if limit < 0 {
			_ = os.Remove(e.path)
		}
	}
}

// repairNativeCache reports whether err came from the engine's cache, and if so tries to repair that.
func (r *Runtime) repairNativeCache(err error) bool {
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		// Anyone may delete a cache, even under a running server.
		_ = os.MkdirAll(filepath.Dir(missing.Path), 0o700)
		return true
	}
	// A failure to map memory has the same prefix, and is no fault of the file's.
	damaged := err != nil && strings.HasPrefix(err.Error(), "compilationcache") &&
		!strings.Contains(err.Error(), "mmapping")
	if damaged {
		// The engine does not say which file it is.
		r.trim(0, nativeFiles)
	}
	return damaged
}

// cached calls use on the named file. If the file is missing or use fails, it creates the file and calls use again.
// A lock lets one process do that at a time, so the others wait and then find the file ready.
func (r *Runtime) cached(name string, use func(path string) error, create func() ([]byte, error)) error {
	path := filepath.Join(r.cacheDir, name)
	if err := os.MkdirAll(r.cacheDir, 0o700); err != nil {
		return fmt.Errorf("write to the cache: %w", err)
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("lock %s: %w", path, err)
	}
	defer lock.Close()
	if use(path) == nil {
		return nil
	}
	content, err := create()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, content); err != nil {
		return fmt.Errorf("write to the cache: %w", err)
	}
	return use(path)
}

func (p *Program) cacheName() string { return hex.EncodeToString(p.key.hash[:12]) }

// compileCached compiles under the lock too, so that processes that start together compile once.
func (p *Program) compileCached(build func() ([]byte, error)) error {
	use := func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		var metered meter.Metered
		if err := gob.NewDecoder(file).Decode(&metered); err != nil {
			return err
		}
		return p.compile(&metered)
	}
	return p.runtime.cached(p.cacheName()+".metered", use, func() ([]byte, error) {
		wasm, err := build()
		if err != nil {
			return nil, err
		}
		metered, err := meter.RewriteInterpreter(wasm, p.key.profile.Limits, p.key.profile.Shown)
		if err != nil {
			return nil, err
		}
		var encoded bytes.Buffer
		err = gob.NewEncoder(&encoded).Encode(metered)
		return encoded.Bytes(), err
	})
}
