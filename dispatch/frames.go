package dispatch

import (
	"cmp"
	"context"
	"time"
)

// NATS drops no frames by itself, since it would take the oldest, whoever they belong to. A full stream makes
// publishers wait. So gateways begin to trim once it is half full, and the other half takes what comes meanwhile.

const (
	framesCheckInterval = 250 * time.Millisecond
	framesSweepInterval = time.Minute
)

// shareFrames drops the oldest frames of the battles that have more than their share. It needs no database,
// because frames flow on while that is down.
func (d *Dispatcher) shareFrames(ctx context.Context) error {
	size := d.config.Streams.FramesBytes
	used, err := d.bus.FramesBytes(ctx)
	if err != nil || used <= size/2 {
		return err
	}
	backlogs, err := d.bus.Backlogs(ctx)
	if err != nil {
		return err
	}
	running := d.RunningJobs()
	demands := make([]demand, len(backlogs))
	for i, b := range backlogs {
		// A battle that no worker has reported counts as a user of its own.
		demands[i] = demand{ownerID: cmp.Or(running[b.BattleID].Owner, b.BattleID), bytes: b.Bytes}
	}
	// Going a little below half leaves some time until the next trim.
	for i, share := range fairShares(demands, size/8*3) {
		b := backlogs[i]
		if share == b.Bytes {
			continue
		}
		d.log.Debug("dropped early frames", "battle", b.BattleID, "owner", running[b.BattleID].Owner, "share", share)
		if err := d.bus.TrimToSize(ctx, b, share); err != nil {
			return err
		}
	}
	return nil
}

// sweepFrames drops the frames that are too old, and any that an ended battle has left behind.
func (d *Dispatcher) sweepFrames(ctx context.Context) error {
	backlogs, err := d.bus.Backlogs(ctx)
	if err != nil {
		return err
	}
	for _, b := range backlogs {
		unfinished, err := d.store.IsUnfinished(ctx, b.BattleID)
		switch {
		case err != nil:
		case unfinished:
			err = d.bus.TrimToAge(ctx, b, d.config.Streams.FramesAge)
		default:
			err = d.bus.Forget(ctx, b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
