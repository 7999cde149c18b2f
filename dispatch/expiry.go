package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	uptimeInterval = time.Minute
	// A gap between two runs that is longer than longestUptimeStep is not uptime: the machine slept, or the
	// database was down.
	longestUptimeStep = 5 * time.Minute
)

// uptimeRecorder returns a task that records the time since its previous run as uptime.
func (d *Dispatcher) uptimeRecorder() func(context.Context) error {
	var lastRun time.Time
	return func(ctx context.Context) error {
		from := lastRun
		// Round drops the monotonic reading, which stands still while a laptop sleeps.
		lastRun = d.store.Now().Round(0)
		if lastRun.Sub(from) > longestUptimeStep {
			return nil
		}
		return d.store.RecordUptime(ctx, from)
	}
}

// expireAccounts removes what users have left behind. A failure in one part holds up no other.
func (d *Dispatcher) expireAccounts(ctx context.Context) error {
	return errors.Join(d.expireGuests(ctx), d.store.SweepAccounts(ctx))
}

func (d *Dispatcher) expireGuests(ctx context.Context) error {
	if d.config.KeepGuests == 0 {
		return nil
	}
	since, err := d.store.UptimeAgo(ctx, d.config.KeepGuests)
	if err != nil {
		return err
	}
	idle, err := d.store.IdleGuests(ctx, since)
	if err != nil {
		return err
	}
	var count int
	var failure error
	for _, id := range idle {
		expired, err := d.store.ExpireGuest(ctx, id, since)
		if expired {
			count++
			err = d.Evict(ctx, id)
		}
		if err != nil {
			failure = fmt.Errorf("guest %s: %w", id, err)
		}
		if ctx.Err() != nil || Unavailable(err) {
			break
		}
	}
	if count > 0 {
		d.log.Info("deleted idle guests", "count", count)
	}
	return failure
}

// expireRooms closes the rooms that have stood empty for an hour while the server was up.
func (d *Dispatcher) expireRooms(ctx context.Context) error {
	since, err := d.store.UptimeAgo(ctx, roomLife)
	if err != nil {
		return err
	}
	return d.CloseIdleRooms(ctx, since)
}
