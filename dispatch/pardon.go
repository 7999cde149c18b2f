package dispatch

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

// pardonIfAlive takes back the death that was just counted against a job, if its worker is heard from again.
// One that is starved of CPU, or is reconnecting, cannot be told at once from one that has died.
func (d *Dispatcher) pardonIfAlive(lease job.Lease) {
	counted := time.Now()
	d.background.Go(func() {
		for time.Since(counted) < rememberFor && bus.Pause(d.ctx, job.ReportInterval/10) == nil {
			if d.fleet.heardSince(lease.Worker, counted) {
				d.followUp(func(ctx context.Context) error { return d.store.UncountDeath(ctx, lease.Job) })
				return
			}
		}
	})
}

func (f *fleet) heardSince(workerID string, since time.Time) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.workers[workerID].at.After(since)
}
