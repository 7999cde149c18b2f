//go:build linux

package main

import (
	"context"
	"fmt"
	"strconv"
	"time"
)

// gauntlet times whole commands by the clock, since a second core saves waiting and not CPU time.
func (r *rig) gauntlet(ctx context.Context) ([]line, error) {
	const target = 1.8
	opponents := []string{"sample/walls", "sample/spinner", "sample/tracker", "sample/surfer"}
	onCores := func(cores int) pass {
		// The runtime is held to as many threads, so that the collector gets no core of its own.
		command := []string{"GOMAXPROCS=" + strconv.Itoa(cores), r.program, "gauntlet", "sample/circular"}
		command = append(command, "--battles", strconv.Itoa(r.duels))
		for _, opponent := range opponents {
			command = append(command, "--against", opponent)
		}
		return func() (time.Duration, error) {
			began := time.Now()
			err := execute(ctx, r.scratch, "env", command...)
			return time.Since(began) / time.Duration(r.duels*len(opponents)), err
		}
	}
	times, err := r.interleave(onCores(2), onCores(1))
	if err != nil {
		return nil, err
	}
	ratio := float64(times[1].median()) / float64(times[0].median())
	return []line{{
		work:   "A gauntlet's battle on two cores, by the clock",
		ours:   times[0].String(),
		beside: "one core " + times[1].String(),
		ratio:  fmt.Sprintf("%.2f× as fast", ratio),
		target: verdict(fmt.Sprintf("%g×", target), ratio >= target),
	}}, nil
}
