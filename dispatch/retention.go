package dispatch

import (
	"context"
	"time"
)

const (
	retentionInterval = 10 * time.Minute
	// blobGrace is how long a worker has between putting a blob and finishing its job.
	blobGrace = time.Hour
)

func (d *Dispatcher) applyRetention(ctx context.Context) error {
	keep := d.config.KeepReplays
	if keep > 0 {
		if err := d.store.ForgetReplays(ctx, d.store.Now().Add(-keep)); err != nil {
			return err
		}
	}
	return d.store.SweepBlobs(ctx, d.store.Now().Add(-blobGrace))
}
