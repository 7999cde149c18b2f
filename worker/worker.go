// Package worker takes builds and battles from the bus, and does them.
//
// A worker has no database and keeps nothing that matters: it may be killed at any moment, and
// another then plays its battles again from their seeds, up to the last stored frame and on.
package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
)

// Config is a worker's settings and what it works with.
type Config struct {
	Bus    *bus.Conn
	Runner *battle.Runner
	// Slots is how many battles compute at once.
	Slots int
	// MemoryBytes bounds what is set aside for the running builds and battles.
	MemoryBytes int64
	// BattleCPU is the CPU time after which a battle fails.
	BattleCPU time.Duration
	// BattleLife is the elapsed time after which a battle fails, however little it computes.
	BattleLife time.Duration
	// Grace is how long a stopping worker may play on in battles that others have yet to catch up with.
	// PlayingOn counts those battles. It may be nil if Grace is 0.
	Grace     time.Duration
	PlayingOn *atomic.Int64
	// Isolate returns a command whose process calls RunIsolated.
	Isolate func() *exec.Cmd
	Log     *slog.Logger
}

type worker struct {
	Config
	id      string
	slots   *slots
	ledger  *ledger
	modules moduleCache
	recent  recentCPU
	ticks   atomic.Int64
	// languages is nil until the toolchains have been tested.
	languages atomic.Pointer[[]source.Support]
	rollCall  chan struct{}
	stop      context.CancelCauseFunc
	running   sync.WaitGroup
	// grace begins the grace period the first time that it is called, and returns it.
	grace func() context.Context
	// diskFull is set from when a job has failed on a full disk until there is room.
	diskFull atomic.Bool

	mu sync.Mutex
	// attempts are keyed by the id of their lease.
	attempts map[string]*attempt
}

func newWorker(config Config, id string) *worker {
	config.Log = config.Log.With("worker", id)
	return &worker{
		Config: config, id: id, slots: newSlots(config.Slots), ledger: newLedger(config.Slots, config.MemoryBytes),
		rollCall: make(chan struct{}, 1), attempts: map[string]*attempt{},
	}
}

// Run works until ctx ends, and then hands its jobs over. It fails if a gateway turns it away.
func Run(ctx context.Context, config Config) error {
	w := newWorker(config, strings.ToLower(rand.Text()[:10]))
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	w.grace = sync.OnceValue(func() context.Context { return w.beginGrace(life) })
	ctx, w.stop = context.WithCancelCause(ctx)
	defer w.stop(nil)
	if err := w.greet(ctx); err != nil {
		w.stop(err)
	} else {
		w.work(ctx)
	}
	err := context.Cause(ctx)
	if errors.Is(err, bus.ErrIncompatible) || errors.Is(err, errCannotStart) {
		return err
	}
	return nil
}

var errCannotStart = errors.New("the worker cannot start")

func (w *worker) greet(ctx context.Context) error {
	reminder := time.AfterFunc(3*time.Second, func() { w.Log.Warn("waiting for a gateway to answer on this NATS") })
	defer reminder.Stop()
	if _, err := bus.Hello.Ask(ctx, w.Bus, struct{}{}); err != nil {
		return err
	}
	if err := w.Bus.Attend(bus.Worker{ID: w.id, Holds: w.holds, Drop: w.drop, RollCall: w.reportSoon}); err != nil {
		return errors.Join(errCannotStart, err)
	}
	return nil
}

func (w *worker) work(ctx context.Context) {
	w.Log.Info("worker started", "slots", w.Slots, "memoryMiB", w.MemoryBytes>>20)
	w.running.Go(func() { w.keepReporting(ctx) })
	w.serveLane(ctx, job.Live)
	w.serveLane(ctx, job.Batch)

	// Each language has its own lane, so that a slow compiler delays no other language.
	needNoToolchain := []source.Language{"", source.JavaScript, source.TypeScript, source.Python, source.Wasm}
	for _, language := range needNoToolchain {
		w.serveLane(ctx, job.BuildLane(language))
	}
	languages := w.Runner.Languages(ctx)
	if ctx.Err() == nil {
		for _, support := range languages {
			if support.Ready && !slices.Contains(needNoToolchain, support.Language) {
				w.serveLane(ctx, job.BuildLane(support.Language))
			}
		}
		w.languages.Store(&languages)
		w.reportSoon()
	}
	w.running.Wait()
}

func (w *worker) remember(a *attempt) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.attempts[a.lease.LeaseID] = a
}

func (w *worker) forget(a *attempt) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.attempts, a.lease.LeaseID)
}

func (w *worker) holds(leaseID string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.attempts[leaseID] != nil
}

func (w *worker) drop(leaseID string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	a := w.attempts[leaseID]
	if a != nil && bus.Fenced {
		a.cancel(errLost)
	}
}
