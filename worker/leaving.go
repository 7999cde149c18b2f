package worker

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

// A stopping worker hands most jobs back at once. A battle that it is publishing is also offered to the other
// workers at once, but this one plays on without a lease until a successor has caught up. That is safe because
// only NATS's fence decides whose frames count, and any worker's result is accepted.

const (
	// othersInterval is how often a stopping worker asks whether it can still have a successor.
	othersInterval = 500 * time.Millisecond
	// othersPatience is how long it waits for the answer, which outlasts the death of one gateway.
	othersPatience = 5 * time.Second
)

var errRelieved = errors.New("its successor has caught up")

// beginGrace returns a context that ends when battles should no longer play on: after the grace period, or as soon
// as no other worker stays. So a lone worker stops at once, and so does a whole cluster.
func (w *worker) beginGrace(life context.Context) context.Context {
	grace, end := context.WithTimeout(life, w.Grace)
	if !w.othersStay(grace) {
		end()
		return grace
	}
	w.Log.Info("playing on until other workers have caught up; a second signal stops it at once", "atMost", w.Grace)
	go func() {
		defer end()
		for bus.Pause(grace, othersInterval) == nil {
			if !w.othersStay(grace) {
				return
			}
		}
	}()
	return grace
}

func (w *worker) othersStay(ctx context.Context) bool {
	if ctx.Err() != nil || !w.Bus.Connected() {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, othersPatience)
	defer cancel()
	stay, err := bus.OthersStay.Ask(ctx, w.Bus, w.id)
	return err == nil && stay
}

// leaveWhen ends the attempt after the worker has been asked to stop.
func (a *attempt) leaveWhen(stopping context.Context, delivery *bus.Delivery) {
	select {
	case <-a.ctx.Done():
		return
	case <-stopping.Done():
	}
	defer a.cancel(nil)
	if !a.publishing.Load() || a.worker.Grace == 0 {
		return
	}
	a.worker.PlayingOn.Add(1)
	defer a.worker.PlayingOn.Add(-1)
	grace := a.worker.grace()
	if grace.Err() == nil {
		a.playOn(grace, delivery)
	}
}

// playOn offers the battle to the other workers, and returns once it has ended here.
func (a *attempt) playOn(grace context.Context, delivery *bus.Delivery) {
	relieved, stop, err := a.worker.Bus.PlayOn(a.lease.ID)
	if err != nil {
		return
	}
	defer stop()
	a.playingOn.Store(true)
	a.worker.running.Go(func() {
		mine, err := bus.Release.Ask(a.ctx, a.worker.Bus, job.ReleaseRequest{Lease: a.lease})
		if err == nil && mine {
			delivery.Return(0)
		} else {
			a.cancel(errLost)
		}
	})
	select {
	case <-relieved:
		a.cancel(errRelieved)
	case <-grace.Done():
		a.cancel(nil)
	case <-a.ended:
	}
	<-a.ended
}
