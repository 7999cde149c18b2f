package dispatch

import (
	"context"
	"time"
)

// freeStrandedJobs empties the lanes if NATS's clock has stepped back, so that the reconciler offers every job
// afresh. NATS delivers a job again at a time of day, so it would hold one back for as long as the step.
// Only the reconciler calls this.
func (d *Dispatcher) freeStrandedJobs(ctx context.Context) (emptied bool, err error) {
	if d.busClock.IsZero() {
		// The step may have come while no gateway ran.
		d.busClock, err = d.store.LastUp(ctx)
		if err != nil {
			return false, err
		}
	}
	now, err := d.bus.Clock(ctx)
	if err != nil {
		return false, err
	}
	// A smaller step may be only the difference between two nodes' clocks, and delays little.
	const smallStep = time.Second
	step := d.busClock.Sub(now)
	if step > smallStep {
		d.log.Warn("the clock has stepped back: offering every job again", "by", step.Round(time.Second))
		if err := d.bus.ForgetJobs(ctx); err != nil {
			return false, err
		}
	}
	d.busClock = now
	return step > smallStep, nil
}
