package dispatch

import (
	"context"
	"errors"
	"slices"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

// answerSuccession answers the calls by which a stopping worker hands its battles over.
// They go through a gateway because workers may not speak to each other.
func (d *Dispatcher) answerSuccession() error {
	return errors.Join(
		bus.OthersStay.Answer(d.desk, func(_ context.Context, workerID string) (bool, error) {
			return slices.ContainsFunc(d.Workers(), func(r job.Report) bool { return r.ID != workerID }), nil
		}),
		bus.Relieve.Answer(d.desk, func(ctx context.Context, battleID string) (struct{}, error) {
			return struct{}{}, d.bus.StopPlayingOn(ctx, battleID)
		}),
	)
}

// CatchUp reports whether a battle's frames wait for a worker that is playing it again, and how far that has come.
func (d *Dispatcher) CatchUp(ctx context.Context, b store.Battle) (waiting bool, percent int) {
	if b.State != store.Running || b.Kind.Batch() {
		return false, 0
	}
	return d.bus.CatchUp(ctx, b.ID)
}
