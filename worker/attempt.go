package worker

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

const (
	// partingTime is how long a stopping worker tries to hand a job back, or to finish one that is played.
	partingTime = 2 * time.Second
	// checkInterval bounds the work wasted on a job when word that it was cancelled is lost.
	checkInterval = 10 * time.Second
	retryDelay    = 250 * time.Millisecond
	// maxOutcomeBytes is the largest outcome that travels in the request itself.
	maxOutcomeBytes = 512 << 10
)

var errLost = errors.New("the job has ended, or another worker has it")

// attempt is this worker's attempt at one job, from its delivery to its outcome.
type attempt struct {
	worker *worker
	lease  job.Lease
	log    *slog.Logger
	// ctx ends when the worker stops, or with errLost, errDisplaced or errRelieved.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// admitted is closed once the claim is settled, and the job's memory set aside.
	admitted chan struct{}
	admit    func()
	// working is set once the job has begun, and so may have published something.
	working atomic.Bool
	// publishing is set while the attempt adds to a battle's frames. playingOn is set once it has given up
	// its lease, and goes on until it is relieved.
	publishing, playingOn atomic.Bool
	// lost is nil unless NATS has lost frames that this attempt had stored.
	lost *lostFrames
	// ended is closed when nothing is left of the attempt.
	ended chan struct{}
	// entry is the job in the worker's ledger. It is nil until the claim is granted.
	entry *entry
	lane  *lane
	// leavePlace gives back the place that the attempt holds, which lets the lane pull its next job.
	leavePlace func()
}

func (w *worker) newAttempt(ctx context.Context, j job.Job, l *lane) *attempt {
	a := &attempt{
		worker: w, lease: job.Lease{Job: j, Worker: w.id, LeaseID: rand.Text()}, log: w.Log.With(j.Attr()),
		admitted: make(chan struct{}), lane: l, leavePlace: sync.OnceFunc(l.leavePlace),
		ended: make(chan struct{}),
	}
	a.admit = sync.OnceFunc(func() { close(a.admitted) })
	a.ctx, a.cancel = context.WithCancelCause(ctx)
	w.remember(a)
	return a
}

// run claims a delivered job, and does it. It acknowledges only a job that the database shows as ended.
func (a *attempt) run(delivery *bus.Delivery) {
	defer a.end()
	go a.repeat(delivery.Heartbeat, delivery.Working)

	asked := time.Now()
	request := job.ClaimRequest{Lease: a.lease, Load: a.worker.ledger.load()}
	claim, err := bus.Claim.Ask(a.ctx, a.worker.Bus, request)
	switch {
	case errors.Is(err, bus.ErrIncompatible):
		a.worker.stop(err)
		delivery.Return(0)
	case err != nil:
		// The claim may have been granted without our hearing.
		a.handBack(err)
		delivery.Return(delivery.Heartbeat)
	case claim.Verdict == job.Later:
		a.admit()
		a.leavePlace()
		a.lane.awaitRoom(a.ctx, claim.Delay, time.Since(asked))
		delivery.Return(0)
	case claim.Verdict == job.Gone:
		delivery.Done()
	default:
		go a.repeat(checkInterval, a.checkLease)
		a.settle(delivery, a.complete(claim))
	}
}

// settle acknowledges or returns the delivery of a job that was granted, according to how the attempt ended.
func (a *attempt) settle(delivery *bus.Delivery, err error) {
	if err == nil {
		delivery.Done()
		return
	}
	stillOurs := a.handBack(err)
	switch {
	case !stillOurs:
		// The delivery now belongs to the successor.
	case a.ctx.Err() != nil:
		delivery.Return(0)
	default:
		// Whatever went wrong should not be tried again in a tight loop.
		delivery.Return(retryDelay)
	}
}

func (a *attempt) end() {
	a.cancel(nil)
	a.admit()
	a.leavePlace()
	a.worker.forget(a)
	close(a.ended)
}

func (a *attempt) repeat(interval time.Duration, do func()) {
	for bus.Pause(a.ctx, interval) == nil {
		do()
	}
}

func (a *attempt) checkLease() {
	mine, err := bus.Check.Ask(a.ctx, a.worker.Bus, a.lease)
	if err == nil && !mine && !a.playingOn.Load() {
		a.worker.drop(a.lease.LeaseID)
	}
}

// complete does a claimed job, and returns nil once its outcome is stored.
func (a *attempt) complete(claim job.Claim) error {
	outcome, err := a.performWithMemory(claim)
	if err != nil {
		return err
	}
	// A worker that is stopping still takes partingTime to store an outcome that it already has.
	ctx, cancel := context.WithCancel(context.WithoutCancel(a.ctx))
	defer cancel()
	stopWatching := context.AfterFunc(a.ctx, func() { time.AfterFunc(partingTime, cancel) })
	defer stopWatching()
	err = a.finish(ctx, outcome)
	if errors.Is(err, bus.ErrRefused) {
		a.log.Error("the outcome was refused", "error", err)
		err = a.finish(ctx, job.Outcome{Failure: "the server could not store the outcome"})
	}
	return err
}

// performWithMemory performs a job with its memory set aside.
func (a *attempt) performWithMemory(claim job.Claim) (job.Outcome, error) {
	defer a.leavePlace()
	ledger := a.worker.ledger
	a.entry = &entry{Running: claim.Needs, stop: a.cancel}
	if !ledger.admit(a.entry) {
		return job.Outcome{}, errNoRoom
	}
	defer a.lane.noteEnd()
	defer ledger.remove(a.entry)
	a.admit()
	patience := time.AfterFunc(a.lease.Lane.Patience(), func() {
		ledger.update(func() { a.entry.Long = true })
		a.leavePlace()
	})
	defer patience.Stop()
	if err := ledger.awaitLeavers(a.ctx); err != nil {
		return job.Outcome{}, err
	}
	a.log = a.log.With("owner", claim.Needs.Owner)
	a.working.Store(true)
	began := time.Now()
	level := slog.LevelDebug
	if a.lease.Lane == job.Live {
		level = slog.LevelInfo
	}
	a.log.Log(a.ctx, level, "started", "lane", a.lease.Lane)
	perform := a.perform
	if claim.Suspect {
		perform = a.performIsolated
	}
	outcome, err := perform(claim)
	if err == nil {
		a.log.Log(a.ctx, level, "finished", "lane", a.lease.Lane, "took", time.Since(began).Round(time.Millisecond))
	}
	return outcome, err
}

func (a *attempt) finish(ctx context.Context, outcome job.Outcome) error {
	request := job.FinishRequest{Lease: a.lease, Outcome: outcome}
	text, err := json.Marshal(outcome)
	if err == nil && len(text) > maxOutcomeBytes {
		request.Outcome = job.Outcome{}
		request.OutcomeBlob, err = putBlob(ctx, a.worker.Bus, text)
	}
	if err != nil {
		return errors.Join(bus.ErrRefused, err)
	}
	ended, err := bus.Finish.Ask(ctx, a.worker.Bus, request)
	if err == nil && !ended {
		return errLost
	}
	return err
}

// handBack gives a job up, so that the gateway does not count this as a worker that died with it.
// It reports whether the job was still ours.
func (a *attempt) handBack(cause error) bool {
	if a.ctx.Err() != nil {
		cause = context.Cause(a.ctx)
	}
	a.log.Info("gave up", "reason", cause)
	if errors.Is(cause, errLost) || errors.Is(cause, errRelieved) || !a.worker.Bus.Connected() {
		return false
	}
	if errors.Is(cause, bus.ErrIncompatible) {
		a.worker.stop(cause)
	}
	ctx, cancel := context.WithTimeout(context.Background(), partingTime)
	defer cancel()
	mine, err := bus.Release.Ask(ctx, a.worker.Bus, job.ReleaseRequest{Lease: a.lease, Untouched: !a.working.Load()})
	return err == nil && mine
}
