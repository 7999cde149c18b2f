package sandbox

import (
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/gunheat/gunheat/sandbox/folder"
	"github.com/gunheat/gunheat/sandbox/meter"
)

// Config is what sets one instance apart from others of its program.
type Config struct {
	// Seed decides every random number that the guest gets.
	Seed [32]byte
	// Output receives standard output and standard error. It may be nil.
	Output io.Writer
	// Folder is the guest's file system under WASI. It may be nil.
	Folder *folder.Folder
	// Host is for the profile's imports to use.
	Host any
	// Snapshot, if set, is the memory to start from, and then no start function is run.
	Snapshot *Snapshot
	// Bare runs no start function either, for a module whose data has yet to be written.
	Bare bool
}

// Stop is why Resume returned.
type Stop int

// The reasons to stop.
const (
	Yielded Stop = iota
	OutOfFuel
	Ended
)

func (s Stop) String() string { return [...]string{"yielded", "out of fuel", "ended"}[s] }

// Instance is a running guest. It belongs to one goroutine at a time.
type Instance struct {
	program *Program
	host    any
	ctx     callContext
	module  api.Module
	memory  cappedMemory
	system  system

	// The fuel left is inHand, which the guest spends, plus reserve.
	inHand, stack api.MutableGlobal
	reserve       int64
	// pause may be nil.
	pause func() error
	tracing

	next   func() (Stop, bool)
	stop   func()
	yield  func(Stop) bool
	ended  bool
	err    error
	guards int
	nested int
	// callers holds, by export, the call stacks that are not in use.
	callers map[string]*callers
}

// Start makes an instance and runs none of its code. The first Resume runs the module's start
// function and _initialize, if it has them, and then main. The instance ends when main returns.
func (p *Program) Start(cfg Config, main func(*Instance) error) (*Instance, error) {
	if err := p.runtime.enter(); err != nil {
		return nil, err
	}
	in := &Instance{program: p, host: cfg.Host, callers: map[string]*callers{}}
	in.system = newSystem(cfg, in.Charge)
	in.ctx = callContext{context.Background(), in}
	if err := in.instantiate(cfg.Snapshot); err != nil {
		in.memory.Free()
		p.runtime.leave()
		return nil, fmt.Errorf("start the module: %w", err)
	}
	p.runtime.mu.Lock()
	p.holders++
	p.runtime.mu.Unlock()

	in.next, in.stop = iter.Pull(func(yield func(Stop) bool) {
		in.yield = yield
		defer in.finish()
		for _, name := range []string{meter.StartExport, "_initialize"} {
			if cfg.Snapshot == nil && !cfg.Bare && in.hasExport(name) {
				in.Call(name)
			}
		}
		in.err = main(in)
	})
	return in, nil
}

func (in *Instance) instantiate(snapshot *Snapshot) (err error) {
	p := in.program
	in.memory.limit = p.key.profile.Limits.MemoryBytes
	if err := in.memory.reserve(in.memory.limit, snapshot); err != nil {
		return err
	}
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(
		func(_, _ uint64) experimental.LinearMemory { return &in.memory }))
	ctx = experimental.WithImportResolver(ctx, func(string) api.Module { return p.host })
	in.module, err = p.runtime.engine.InstantiateModule(ctx, p.compiled, anonymous)
	if err != nil {
		return err
	}
	in.inHand = in.module.ExportedGlobal(meter.FuelExport).(api.MutableGlobal)
	in.stack = in.module.ExportedGlobal(meter.StackExport).(api.MutableGlobal)
	in.site, _ = in.module.ExportedGlobal(meter.SiteExport).(api.MutableGlobal)
	if snapshot != nil {
		// This cannot fail: the snapshot was taken of this program.
		in.module.Memory().Grow(uint32(snapshot.size-len(in.memory.bytes)) / meter.PageBytes)
	}
	return nil
}

// Resume runs the guest until it yields, runs out of fuel or ends. The fuel left is negative if
// the guest is in debt, and the caller should then give that much less next time.
func (in *Instance) Resume(fuel int64) (left int64, stop Stop) {
	if in.ended {
		return fuel, Ended
	}
	in.system.printed = 0
	in.issue(fuel)
	stop, running := in.next()
	if !running {
		in.ended, stop = true, Ended
	}
	in.countFuel()
	return in.Fuel(), stop
}

// Err is why the instance ended: what main returned, or an error that wraps an *Exit or a *Trap.
func (in *Instance) Err() error { return in.err }

// Close frees the instance, wherever it is parked. It must not be called from the instance's coroutine.
func (in *Instance) Close() {
	if in.module == nil {
		return
	}
	// The order matters: a guest that ran again after its memory was freed would crash the process.
	in.stop()
	in.system.files.End()
	_ = in.module.Close(context.Background()) // it has no files, so nothing can fail
	in.memory.Free()
	in.module = nil
	in.callers = nil
	in.ended = true
	in.program.Release()
	in.program.runtime.leave()
}

// Host is Config.Host.
func (in *Instance) Host() any { return in.host }

// hasExport reports whether the module exports a function of this name.
func (in *Instance) hasExport(name string) bool {
	_, ok := in.program.exports[name]
	return ok
}

// Yield makes Resume return, and waits for the next one. It is for use inside the coroutine.
func (in *Instance) Yield() { in.park(Yielded) }

func (in *Instance) park(why Stop) {
	if !in.yield(why) {
		panic(&ending{})
	}
}
