package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

// finish records a job's outcome, and reports whether the job has now ended. It has not if the
// outcome was a failure from a worker that had already lost it.
func (d *Dispatcher) finish(ctx context.Context, request job.FinishRequest) (ended bool, err error) {
	outcome := request.Outcome
	if request.OutcomeBlob != "" {
		text, err := d.store.Blob(ctx, request.OutcomeBlob)
		if err == nil {
			err = json.Unmarshal(text, &outcome)
		}
		if err != nil {
			return false, fmt.Errorf("read the outcome: %w", err)
		}
	}
	ownerID, err := d.store.Finish(ctx, request.Lease, outcome)
	if errors.Is(err, store.ErrNotFound) {
		_, err = d.store.Attempt(ctx, request.Job)
		if errors.Is(err, store.ErrNotFound) {
			return true, nil
		}
		return false, err
	}
	if err != nil {
		return false, err
	}

	if outcome.Failure != "" {
		d.log.Warn("failed", request.Attr(), "owner", ownerID, "worker", request.Worker, "reason", outcome.Failure)
	}
	d.metrics.countFinished(request.Lane, outcome)
	// AwaitBuild and AwaitReplay listen for this, and a sample's build or a replay posts no message.
	d.NotifyUser(ownerID)
	d.StorageChanged(ownerID)
	d.WakeLeagues()
	if ownerID == store.HouseUser && request.Lane.Builds() {
		wake(d.houseBuilt)
	}
	d.followUp(func(ctx context.Context) error {
		if request.Lane.Builds() {
			return d.unblock(ctx)
		}
		return d.battleEnded(ctx, request.Job)
	})
	return true, nil
}

// battleEnded wakes a battle's spectators, updates its room, and drops its frames from the bus. Spectators who are
// behind go on from the stored replay.
func (d *Dispatcher) battleEnded(ctx context.Context, j job.Job) error {
	d.bus.Announce(j.ID)
	if j.Lane == job.Batch {
		return nil
	}
	return errors.Join(d.endMatch(ctx, j.ID), d.bus.ForgetFrames(ctx, j.ID))
}
