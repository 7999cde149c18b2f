//go:build linux

package main

import (
	"context"
	"time"
)

// start times whole processes that play one round.
func (r *rig) start(ctx context.Context) ([]line, error) {
	ours := r.fights(ctx, r.program, 1, "sample/walls", "sample/spinner")
	theirs := func() (time.Duration, error) {
		fresh, err := startRobocode(ctx, r.robocode.process.Dir)
		if err != nil {
			return 0, err
		}
		_, err = fresh.play(duel, 1)
		fresh.close()
		return cpuOf(fresh.process.ProcessState), err
	}
	times, err := r.interleave(ours, theirs)
	if err != nil {
		return nil, err
	}
	return []line{fasterThan("A process that plays one round, in JavaScript", times[0], "Robocode", times[1], 10)}, nil
}
