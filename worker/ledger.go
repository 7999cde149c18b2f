package worker

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gunheat/gunheat/bus/job"
)

var (
	errNoRoom    = errors.New("other jobs took its room first")
	errDisplaced = errors.New("its memory is needed for another job")
)

// ledger lists the jobs that a worker has admitted, with the memory that is set aside for each.
type ledger struct {
	slots  int
	budget int64

	mu      sync.Mutex
	entries []*entry
	// eased is closed, and replaced, whenever memory is given back.
	eased chan struct{}
}

// entry is one job in the ledger, whose lock guards it.
type entry struct {
	job.Running
	stop context.CancelCauseFunc
	// leaving says that the job has been displaced, and has yet to free its memory.
	leaving bool
}

func newLedger(slots int, budget int64) *ledger {
	return &ledger{slots: slots, budget: budget, eased: make(chan struct{})}
}

// load leaves out the jobs that are leaving.
func (l *ledger) load() job.Load {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.loadLocked()
}

func (l *ledger) loadLocked() job.Load {
	load := job.Load{Slots: l.slots, MemoryBudget: l.budget}
	for _, e := range l.entries {
		if !e.leaving {
			load.Jobs = append(load.Jobs, e.Running)
		}
	}
	return load
}

// admit enters a job if there is room for it, and stops those that must give way. Call awaitLeavers next.
func (l *ledger) admit(e *entry) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	displaced, ok := l.loadLocked().Admit(e.Running)
	if ok {
		l.displace(displaced)
		l.entries = append(l.entries, e)
	}
	return ok
}

func (l *ledger) displace(jobs []job.Running) {
	for _, e := range l.entries {
		if slices.ContainsFunc(jobs, func(j job.Running) bool { return j.Job == e.Job }) {
			e.leaving = true
			e.stop(errDisplaced)
		}
	}
}

// awaitLeavers returns once no displaced job keeps the worker over its budget.
func (l *ledger) awaitLeavers(ctx context.Context) error {
	return l.await(ctx, func() bool {
		var leaving int64
		for _, e := range l.entries {
			if e.leaving {
				leaving += e.Memory
			}
		}
		return leaving == 0 || l.loadLocked().MemoryUsed()+leaving <= l.budget
	})
}

// grow sets more memory aside for a job. No other job is admitted to that memory from now on, and others give way
// as they would to a new job. A build then waits until enough battles have ended. A battle does not, since two
// could wait for each other.
func (l *ledger) grow(ctx context.Context, e *entry, bytes int64) (shrink func(), err error) {
	l.mu.Lock()
	// On a small worker, a build that needs more than there is runs with no battle beside it.
	bytes = max(0, min(bytes, l.budget-e.Memory))
	load := l.loadLocked()
	short := load.MemoryUsed() + bytes - l.budget
	load.Jobs = slices.DeleteFunc(load.Jobs, func(j job.Running) bool { return j.Job == e.Job })
	more := e.Running
	more.Memory = bytes
	displaced, _ := load.Displace(more, short)
	l.displace(displaced)
	e.Memory += bytes
	isBuild := e.Lane.Builds()
	l.mu.Unlock()

	shrink = func() { l.giveBack(func() { e.Memory -= bytes }) }
	err = l.awaitLeavers(ctx)
	if err == nil && isBuild {
		// Other builds do not count, because they may be waiting for this one's step.
		err = l.await(ctx, func() bool {
			battles := l.memoryOfBattles()
			return battles == 0 || battles+e.Memory <= l.budget
		})
	}
	if err != nil {
		shrink()
		return nil, err
	}
	return shrink, nil
}

func (l *ledger) memoryOfBattles() (bytes int64) {
	for _, e := range l.entries {
		if !e.Lane.Builds() {
			bytes += e.Memory
		}
	}
	return bytes
}

// await waits until a condition holds, which it tests under the lock.
func (l *ledger) await(ctx context.Context, holds func() bool) error {
	for {
		l.mu.Lock()
		done := holds()
		eased := l.eased
		l.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-eased:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *ledger) remove(e *entry) {
	l.giveBack(func() {
		l.entries = slices.DeleteFunc(l.entries, func(other *entry) bool { return other == e })
	})
}

func (l *ledger) giveBack(edit func()) {
	l.update(func() {
		edit()
		close(l.eased)
		l.eased = make(chan struct{})
	})
}

// update edits entries under the lock.
func (l *ledger) update(edit func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	edit()
}
