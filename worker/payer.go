package worker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

const (
	// timeSlice is how long a job computes before it lets others have its slot.
	timeSlice = 10 * time.Millisecond
	// freeTime is how long a job computes before it needs a slot. So a light battle keeps its pace on a busy worker.
	freeTime = 3 * time.Millisecond
)

var errOutOfCPU = errors.New("the job has used up its CPU time")

// payer is a job's costs.Payer. It has the job take turns at the slots, even in the middle of a tick, and counts its
// time. Only AddChildCPU is safe for concurrent use.
type payer struct {
	ctx    context.Context
	worker *worker
	entry  *entry
	turn   *turn
	// cpu is the time that the job has used. It is stopped once that passes cpuLimit, unless that is 0.
	cpu, cpuLimit time.Duration
	// err is why the job must stop.
	err error

	// These describe the stretch of computing that is under way. began is zero if there is none.
	began     time.Time
	allowed   time.Duration
	cpuBefore time.Duration
	childCPU  atomic.Int64
}

func (a *attempt) newPayer(ctx context.Context, cpuLimit time.Duration) *payer {
	turn := a.worker.slots.newTurn(party{a.entry.Network, a.entry.Owner, a.lease.Lane})
	return &payer{ctx: ctx, worker: a.worker, entry: a.entry, turn: turn, cpuLimit: cpuLimit}
}

// begin starts a stretch of computing.
func (p *payer) begin() {
	p.began = time.Now()
	p.cpuBefore = processCPU()
	p.allowed = freeTime
	if p.turn.hasSlot() {
		p.allowed = timeSlice
	}
}

// end counts the stretch, and says whether the job must stop.
func (p *payer) end() error {
	if p.began.IsZero() {
		return p.err
	}
	// Elapsed time alone would blame a job for waiting, or for a machine that slept. The process's CPU time alone
	// would blame it for the other jobs in this process.
	used := processCPU() - p.cpuBefore + time.Duration(p.childCPU.Swap(0))
	used = min(used, time.Since(p.began))
	p.began = time.Time{}
	p.cpu += used
	p.worker.ledger.update(func() { p.entry.CPU += used })
	p.worker.recent.add(p.turn.party.owner, used)
	switch {
	case p.err != nil:
	case p.cpuLimit > 0 && p.cpu > p.cpuLimit:
		p.err = errOutOfCPU
	default:
		p.err = p.ctx.Err()
	}
	return p.err
}

// Yield waits for the job's next turn, if this one is over.
func (p *payer) Yield() error {
	switch {
	case p.err != nil:
	case p.began.IsZero():
		p.begin()
	case time.Since(p.began) > p.allowed:
		p.err = p.nextTurn()
	}
	return p.err
}

func (p *payer) nextTurn() error {
	if err := p.end(); err != nil {
		return err
	}
	if err := p.turn.acquire(p.ctx); err != nil {
		return err
	}
	p.begin()
	return nil
}

func (p *payer) AddChildCPU(cpu time.Duration) { p.childCPU.Add(int64(cpu)) }

func (p *payer) Reserve(bytes int64) (release func(), err error) {
	if err := p.end(); err != nil {
		return nil, err
	}
	p.turn.release()
	defer p.begin()
	return p.worker.ledger.grow(p.ctx, p.entry, bytes)
}
