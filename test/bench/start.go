//go:build linux

package main

import (
	"context"
	"os"
	"strconv"
	"time"
)

// start times whole processes that play one round.
func (r *rig) start(ctx context.Context) ([]line, error) {
	cpuOf := func(p *os.ProcessState) time.Duration { return p.UserTime() + p.SystemTime() }
	seed := 0
	ours := func() (time.Duration, error) {
		seed++
		fight, err := execute(
			ctx,
			r.scratch,
			r.program,
			"fight",
			"sample/walls",
			"sample/spinner",
			"--rounds",
			"1",
			"--seed",
			strconv.Itoa(seed),
		)
		if err != nil {
			return 0, err
		}
		return cpuOf(fight.ProcessState), nil
	}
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
	return []line{fasterThanRobocode("A process that plays one round, in JavaScript", times[0], times[1], 10)}, nil
}
