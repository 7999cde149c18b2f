package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// offer publishes as many of a queue's held jobs as fit in its window.
func (d *Dispatcher) offer(ctx context.Context, queue store.UserQueue) error {
	mustWait, err := d.mustWait(ctx, queue)
	if err != nil {
		return err
	}
	release := d.store.Offer
	if mustWait {
		// Watching goes on, and that may take playing a finished battle again.
		release = d.store.OfferReruns
	}
	ids, err := release(ctx, queue)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := d.bus.Offer(ctx, job.Job{Lane: queue.Lane, ID: id}); err != nil {
			return err
		}
	}
	return nil
}

// reconcile makes the bus agree with the database. It publishes at most the running jobs and one window for each
// user, since held jobs are not on the bus.
func (d *Dispatcher) reconcile(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	emptied, err := d.mendBus(ctx)
	if err != nil {
		return err
	}
	// Whoever has just offered a job is about to publish it.
	settling := d.config.Streams.AckWait / 2
	if emptied {
		settling = 0
	}
	jobs, err := d.store.Outstanding(ctx, settling)
	if err != nil {
		return err
	}
	for _, j := range jobs {
		if err := d.bus.Offer(ctx, j); err != nil {
			return err
		}
	}
	for _, language := range source.Languages {
		problem := d.CannotBuild(language)
		if problem != "" {
			if err := d.failWaitingBuilds(ctx, language, problem); err != nil {
				return err
			}
		}
	}
	return d.unblock(ctx)
}

// mendBus makes the bus fit to deliver jobs, and reports whether it now has none.
func (d *Dispatcher) mendBus(ctx context.Context) (emptied bool, err error) {
	err = d.bus.CheckStreams(ctx)
	if errors.Is(err, bus.ErrWiped) {
		d.log.Warn("NATS has lost its streams: rebuilding them from the database")
		return true, d.bus.CreateStreams(ctx, d.config.Streams)
	}
	if err != nil {
		return false, err
	}
	return d.freeStrandedJobs(ctx)
}

// unblock offers the battles whose bots have been built, and fails those whose bots never will be.
func (d *Dispatcher) unblock(ctx context.Context) error {
	blockers, err := d.store.Unblock(ctx)
	if err != nil {
		return err
	}
	if err := d.buildSampleIfIdle(ctx); err != nil {
		return err
	}
	for _, b := range blockers {
		problem := "it did not build, and has no earlier version that did"
		if b.Seat.State == store.Building {
			problem = d.CannotBuild(b.Seat.Language)
		}
		if problem != "" {
			if err := d.fail(ctx, b.Battle, fmt.Sprintf("%s cannot fight: %s", b.Seat.Bot, problem)); err != nil {
				return err
			}
		}
	}
	queues, err := d.store.HeldQueues(ctx)
	for _, queue := range queues {
		if err := d.offer(ctx, queue); err != nil {
			return err
		}
	}
	return err
}

// failWaitingBuilds fails the builds of a language that no worker can build. It leaves the samples' builds, which
// go ahead as soon as a worker with their toolchain joins.
func (d *Dispatcher) failWaitingBuilds(ctx context.Context, language source.Language, problem string) error {
	lane := job.BuildLane(language)
	ids, err := d.store.WaitingBuilds(ctx, lane)
	for _, id := range ids {
		if err := d.fail(ctx, job.Job{Lane: lane, ID: id}, problem); err != nil {
			return err
		}
	}
	return err
}

// fail ends a job, unless a worker has claimed it.
func (d *Dispatcher) fail(ctx context.Context, j job.Job, reason string) error {
	_, err := d.finish(ctx, job.FinishRequest{Lease: job.Lease{Job: j}, Outcome: job.Outcome{Failure: reason}})
	return err
}
