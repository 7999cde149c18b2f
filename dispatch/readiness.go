package dispatch

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// probeTime is how long the database and the bus have to take a write.
	probeTime = 2 * time.Second
	// probeLife is how long a probe's answer is used. Anyone may ask, and a probe costs a flush of the disk.
	probeLife = 250 * time.Millisecond
)

// readiness is the latest probe's answer.
type readiness struct {
	mu      sync.Mutex
	problem error
	endedAt time.Time
}

// Ready reports whether battles can be stored and played now. It writes to both the database and the bus,
// since either may answer every read with its disk full.
func (d *Dispatcher) Ready() error {
	r := &d.readiness
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.endedAt) < probeLife {
		return r.problem
	}
	ctx, cancel := context.WithTimeout(d.ctx, probeTime)
	defer cancel()
	busProblem := d.bus.CheckStreams(ctx)
	if busProblem == nil {
		busProblem = d.bus.CheckWrites(ctx)
	}
	problem := errors.Join(busProblem, d.store.CheckWrites(ctx))
	switch {
	case problem != nil && r.problem == nil:
		d.log.Warn("not ready", "error", problem)
	case problem == nil && r.problem != nil:
		d.log.Info("ready again")
	}
	r.problem = problem
	r.endedAt = time.Now()
	return problem
}
