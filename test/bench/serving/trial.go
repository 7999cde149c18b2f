//go:build linux

// Package serving measures a real gunheat serve under load, on loopback. docs/benchmarks.md gives the methods.
package serving

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/test/e2e"
)

// patience is how long a measurement may spend on all but measuring. A load that the machine
// cannot carry would otherwise never end.
const patience = 2 * e2e.Patience

// trial stands in for a test, so that a program can use package e2e. It has only the methods that e2e calls.
type trial struct {
	testing.TB
	ctx  context.Context
	fail context.CancelCauseFunc

	mu       sync.Mutex
	cleanups []func()
	log      string
}

// try runs a measurement, cleans up after it, and returns its first failure.
func try(ctx context.Context, limit time.Duration, measure func(testing.TB)) error {
	ctx, cancel := context.WithTimeoutCause(
		ctx,
		limit,
		fmt.Errorf("the measurement took over %v: is the machine busy?", limit),
	)
	defer cancel()
	t := &trial{}
	t.ctx, t.fail = context.WithCancelCause(ctx)
	defer t.fail(nil)
	var running sync.WaitGroup
	running.Go(func() { measure(t) })
	running.Wait()
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	if err := context.Cause(t.ctx); err != nil {
		return fmt.Errorf("%w%s", err, t.log)
	}
	return nil
}

func (t *trial) Context() context.Context { return t.ctx }
func (t *trial) Failed() bool             { return t.ctx.Err() != nil }
func (t *trial) Helper()                  {}
func (t *trial) Fatal(args ...any)        { t.Fatalf("%s", fmt.Sprint(args...)) }

func (t *trial) Fatalf(format string, args ...any) {
	if t.Failed() {
		t.Logf(format, args...)
	}
	t.fail(fmt.Errorf(format, args...))
	runtime.Goexit()
}

func (t *trial) Logf(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.log += "\n" + fmt.Sprintf(format, args...)
}

func (t *trial) Cleanup(cleanup func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cleanups = append(t.cleanups, cleanup)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// until waits for a condition, as long as the measurement may last.
func until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for !holds() {
		if bus.Pause(t.Context(), 20*time.Millisecond) != nil {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// quantile returns the value that a share of them, from 0 to 1, do not exceed.
func quantile[T cmp.Ordered](values []T, share float64) T {
	return slices.Sorted(slices.Values(values))[min(len(values)-1, int(share*float64(len(values))))]
}
