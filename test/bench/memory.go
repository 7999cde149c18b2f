//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/gunheat/gunheat/battle"
)

var memoryTargetsMiB = map[string]float64{"C": 1, "JavaScript": 6, "Python": 12}

// ticksBeforeWeighing spans some rounds, so that each bot has touched the memory that it will use.
const ticksBeforeWeighing = 5000

// memory measures the memory of one more running duel. Robocode needs a whole process for each battle.
func (r *rig) memory(ctx context.Context) (lines []line, err error) {
	// A new process, as the one that played the melees may have kept more than a duel needs.
	fresh, err := startRobocode(ctx, r.robocode.process.Dir)
	if err != nil {
		return nil, err
	}
	defer fresh.close()
	if _, err := fresh.play(duel, r.rounds); err != nil {
		return nil, err
	}
	theirs, err := residentMiB(fresh.process.Process.Pid)
	if err != nil {
		return nil, err
	}
	for _, e := range duel.editions {
		ours, err := r.weighDuel(ctx, e)
		if err != nil {
			return nil, err
		}
		target := memoryTargetsMiB[e.language]
		lines = append(lines, line{
			"Memory for one more duel, in " + e.language, fmt.Sprintf("%.2f MiB", ours),
			fmt.Sprintf("Robocode %.0f MiB", theirs),
			fmt.Sprintf("%.2f%% of it", 100*ours/theirs), verdict(fmt.Sprintf("%g MiB", target), ours <= target),
		})
	}
	return lines, nil
}

func (r *rig) weighDuel(ctx context.Context, e edition) (float64, error) {
	settings, modules, err := r.build(ctx, duel, e)
	if err != nil {
		return 0, err
	}
	var before float64
	for running := range r.duels + 1 {
		settings.Seed++
		b, err := r.runner.Start(ctx, settings, modules, battle.Options{})
		if err != nil {
			return 0, err
		}
		defer b.Close()
		for range ticksBeforeWeighing {
			b.Step()
		}
		// The first duel also pays for what all of them share, so it is left out.
		if running == 0 {
			before, err = ownMiB()
			if err != nil {
				return 0, err
			}
		}
	}
	after, err := ownMiB()
	return (after - before) / float64(r.duels), err
}

func ownMiB() (float64, error) {
	debug.FreeOSMemory()
	return residentMiB(os.Getpid())
}

// residentMiB counts a page that is mapped twice only once.
func residentMiB(pid int) (float64, error) {
	rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(rollup), "\nPss:")
	var kib float64
	_, err = fmt.Sscan(rest, &kib)
	return kib / 1024, err
}

// noLargerThan is a row whose memory should be at most target times the peer's.
func noLargerThan(work string, oursMiB float64, peerName string, theirsMiB, target float64) line {
	ratio := oursMiB / theirsMiB
	return line{
		work,
		fmt.Sprintf("%.0f MiB at its peak", oursMiB),
		fmt.Sprintf("%s %.0f MiB", peerName, theirsMiB),
		fmt.Sprintf("%.2f× the memory", ratio),
		verdict(fmt.Sprintf("%.3g×", target), ratio <= target),
	}
}
