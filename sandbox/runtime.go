// Package sandbox runs WebAssembly modules under a fuel budget, with no files, network or real
// clock. A guest owns its loop: it runs in a coroutine, and is parked inside a host call when it
// waits or runs dry. Nothing that it can observe depends on the machine or on time.
package sandbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tetratelabs/wazero"

	"github.com/gunheat/gunheat/sandbox/meter"
)

// Programs that nobody holds stay compiled up to these bounds. One takes about seven times its
// module's size in memory. Interpreters do not count, and always stay.
const (
	maxIdlePrograms = 128
	maxIdleBytes    = 24 << 20
)

// Runtime compiles modules and keeps them. It is safe for concurrent use.
type Runtime struct {
	cacheDir string
	cache    wazero.CompilationCache
	engine   wazero.Runtime

	mu       sync.Mutex
	programs map[programKey]*Program
	idle     []*Program // the least recently used first
	// busy counts the loads in progress and the open instances.
	busy   int
	closed bool
}

type programKey struct {
	hash    [sha256.Size]byte
	profile *Profile
	sampled bool
}

// NewRuntime keeps native code under cacheDir, which processes may share. Whoever can write there
// can run code as this user.
func NewRuntime(cacheDir string) (*Runtime, error) {
	if cacheDir == "" {
		return nil, errors.New("the sandbox needs a cache directory")
	}
	if err := CheckProcessor(); err != nil {
		return nil, err
	}
	r := &Runtime{cacheDir: filepath.Join(cacheDir, "sandbox"), programs: map[programKey]*Program{}}
	err := os.MkdirAll(r.nativeDir(), 0o700)
	if err == nil {
		r.cache, err = wazero.NewCompilationCacheWithDir(r.nativeDir())
	}
	if err != nil {
		return nil, fmt.Errorf("open the cache of compiled modules: %w", err)
	}
	// This never falls back on the engine's interpreter, whose stack is smaller, so that a battle could go differently.
	r.engine = wazero.NewRuntimeWithConfig(
		context.Background(),
		wazero.NewRuntimeConfigCompiler().WithCompilationCache(r.cache),
	)
	return r, nil
}

// Close refuses new work. Compiled code is freed once the last instance has been closed, since
// taking it from a running guest would crash the process.
func (r *Runtime) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	return r.freeIfDone()
}

func (r *Runtime) freeIfDone() error {
	if !r.closed || r.busy > 0 {
		return nil
	}
	ctx := context.Background()
	return errors.Join(r.engine.Close(ctx), r.cache.Close(ctx))
}

// enter keeps the engine open until leave.
func (r *Runtime) enter() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return errors.New("the sandbox is closed")
	}
	r.busy++
	return nil
}

func (r *Runtime) leave() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.busy--
	_ = r.freeIfDone() // Close has already returned, so nobody can be given the error.
}

// minKeptBytes is the size from which a module takes long enough to meter that the result is kept on disk.
const minKeptBytes = 1 << 20

// Load checks, meters and compiles a module. Its errors are meant for the bot's author. Checks do
// not bound the cost of compiling, so a stranger's module should first be loaded in a limited
// child process that shares the cache directory.
func (r *Runtime) Load(wasm []byte, profile *Profile) (*Program, error) {
	hash := sha256.Sum256(wasm)
	if len(wasm) >= minKeptBytes {
		return r.LoadNamed(hex.EncodeToString(hash[:]), profile, func() ([]byte, error) { return wasm, nil })
	}
	return r.loadWith(meter.Rewrite, wasm, programKey{hash: hash, profile: profile})
}

// LoadSampled is Load for a module that a Sampler is to watch. It spends the same fuel, a little more slowly.
func (r *Runtime) LoadSampled(wasm []byte, profile *Profile) (*Program, error) {
	key := programKey{hash: sha256.Sum256(wasm), profile: profile, sampled: true}
	return r.loadWith(meter.RewriteSampled, wasm, key)
}

func (r *Runtime) loadWith(
	rewrite func([]byte, meter.Limits) (*meter.Metered, error),
	wasm []byte,
	key programKey,
) (*Program, error) {
	return r.load(key, func(p *Program) error {
		metered, err := rewrite(wasm, key.profile.Limits)
		if err != nil {
			return err
		}
		return p.compile(metered)
	})
}

// LoadNamed is Load for a large module. It keeps the metered module on disk, and calls
// build only if none is there under that name, which must change whenever build's result does.
func (r *Runtime) LoadNamed(name string, profile *Profile, build func() ([]byte, error)) (*Program, error) {
	hash := sha256.Sum256(fmt.Append(nil, name, profile.Limits, meter.PricesVersion, meter.OutputVersion))
	return r.load(programKey{hash: hash, profile: profile}, func(p *Program) error { return p.compileCached(build) })
}

func (r *Runtime) load(key programKey, prepare func(*Program) error) (*Program, error) {
	if err := r.enter(); err != nil {
		return nil, err
	}
	defer r.leave()
	r.mu.Lock()
	p := r.programs[key]
	if p == nil {
		p = &Program{runtime: r, key: key}
		r.programs[key] = p
	}
	p.holders++
	if p.holders == 1 {
		r.idle = slices.DeleteFunc(r.idle, func(other *Program) bool { return other == p })
	}
	r.mu.Unlock()

	p.once.Do(func() { p.err = prepare(p) })
	if p.err != nil {
		p.Release()
		return nil, p.err
	}
	return p, nil
}

// Release ends one Load. Instances that have been started keep running.
func (p *Program) Release() {
	r := p.runtime
	r.mu.Lock()
	defer r.mu.Unlock()
	p.holders--
	switch {
	case p.holders > 0:
	case p.err != nil:
		delete(r.programs, p.key)
	case !p.key.profile.Limits.Trusted:
		r.idle = append(r.idle, p)
		r.evict()
	}
}

func (r *Runtime) evict() {
	bytes := 0
	for _, p := range r.idle {
		bytes += p.size
	}
	for len(r.idle) > maxIdlePrograms || bytes > maxIdleBytes {
		oldest := r.idle[0]
		r.idle = slices.Delete(r.idle, 0, 1)
		bytes -= oldest.size
		delete(r.programs, oldest.key)
		oldest.free()
	}
}
