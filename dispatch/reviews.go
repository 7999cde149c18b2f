package dispatch

import (
	"context"
	"errors"
	"time"
)

// reviewInterval is the time between two looks at the battles under review.
const reviewInterval = time.Second

// advanceReviews has the replays recorded that a deletion or an upgrade calls for, and ends the reviews that can end.
func (d *Dispatcher) advanceReviews(ctx context.Context) error {
	for {
		held, more, err := d.store.AdvanceReviews(ctx)
		for _, queue := range held {
			err = errors.Join(err, d.offer(ctx, queue))
		}
		if err != nil || !more {
			return err
		}
	}
}
