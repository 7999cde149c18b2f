package dispatch

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/bus"
)

// choreInterval is the time between two looks for deletions that are not finished.
const choreInterval = time.Second

// advanceChores finishes large deletions. It rests for as long as it has worked, so that other writes find the
// database free half the time.
func (d *Dispatcher) advanceChores(ctx context.Context) error {
	for {
		began := time.Now()
		more, err := d.store.AdvanceChores(ctx)
		if !more {
			return err
		}
		if err := bus.Pause(ctx, time.Since(began)); err != nil {
			return err
		}
	}
}
