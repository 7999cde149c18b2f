package dispatch

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	ceilingInterval = time.Second
	// unknownDiskCeiling is the default on Postgres, whose disk a gateway cannot see.
	unknownDiskCeiling = 20 << 30
	// maxDiskReserve is left free for NATS's frames, the database's log and whatever else uses the disk.
	maxDiskReserve = 2 << 30
	// maxCeilingMargin is the room that work which has been accepted has to finish in.
	maxCeilingMargin = 1 << 30
	// Near the ceiling, this takes the place of the longer times for which spare replays and unused blobs are kept.
	urgentGrace = 5 * time.Minute
)

// ErrServerFull refuses new work near the ceiling.
var ErrServerFull = refusal.New(refusal.Full, "this server's storage is nearly full, so it takes no new work until "+
	"an admin makes room: you can still watch, download and delete")

// Capacity is how much the server stores, beside how much it may.
type Capacity struct {
	Used       int64 `json:"used"`
	RefusesAt  int64 `json:"refusesAt" doc:"From here on, new work is refused and the ladders rest."`
	Ceiling    int64 `json:"ceiling" doc:"From here on, queued work waits too."`
	DiskLimits bool  `json:"diskLimits" doc:"The ceiling comes from the disk's free space, and not from --max-storage."`
}

// capacityOf applies the operator's ceiling, which may be 0 for the default, to a database's size.
func capacityOf(size store.Size, configured int64) Capacity {
	c := Capacity{Used: size.Used, Ceiling: configured}
	fits := size.Used + size.Disk.Free
	switch {
	case size.Disk.Total == 0 && configured == 0:
		c.Ceiling = unknownDiskCeiling
	case size.Disk.Total == 0:
	case configured == 0:
		c.Ceiling = max(0, fits-min(size.Disk.Total/10, maxDiskReserve))
		c.DiskLimits = true
	case fits < configured:
		c.Ceiling = fits
		c.DiskLimits = true
	}
	c.RefusesAt = c.Ceiling - min(c.Ceiling/10, maxCeilingMargin)
	return c
}

// NearlyFull reports whether new work is refused.
func (c Capacity) NearlyFull() bool { return c.Used >= c.RefusesAt }

// Full reports whether queued work waits, and nobody new may join.
func (c Capacity) Full() bool { return c.Used >= c.Ceiling }

// Capacity returns the latest measurement of the whole server.
func (d *Dispatcher) Capacity() Capacity { return *d.capacity.Load() }

func (d *Dispatcher) measureCapacity(ctx context.Context) error {
	size, err := d.store.Size(ctx)
	if err != nil {
		return err
	}
	now := capacityOf(size, d.config.Storage.Ceiling)
	before := d.capacity.Swap(&now)
	wasNearlyFull := before != nil && before.NearlyFull()
	switch {
	case now.NearlyFull() && !wasNearlyFull:
		d.log.Warn("storage is nearly full, so new work is refused: see /admin/load, and --max-storage",
			"used", now.Used, "ceiling", now.Ceiling, "limitedByDisk", now.DiskLimits)
	case !now.NearlyFull() && wasNearlyFull:
		d.log.Info("storage has room again", "used", now.Used, "ceiling", now.Ceiling)
	}
	return nil
}

// watchCapacity measures the server, and then rests for a millisecond for each MiB of it, since Postgres has to
// add up its rows. The rest shortens as the room runs out.
func (d *Dispatcher) watchCapacity(ctx context.Context) error {
	if err := d.measureCapacity(ctx); err != nil {
		return err
	}
	c := d.Capacity()
	rest := time.Duration(min(c.Used, c.RefusesAt-c.Used)>>20) * time.Millisecond
	return bus.Pause(ctx, rest)
}

// makeRoom drops what can be made again or is no longer used, if the server is near its ceiling.
func (d *Dispatcher) makeRoom(ctx context.Context) error {
	if !d.Capacity().NearlyFull() {
		return nil
	}
	before := d.store.Now().Add(-urgentGrace)
	return errors.Join(d.store.ForgetReplays(ctx, before), d.store.SweepBlobs(ctx, before))
}
