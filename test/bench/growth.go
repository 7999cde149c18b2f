//go:build linux

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// growthTarget allows ten times the job to cost ten times as much, and a tenth more for noise.
const growthTarget = 11

// growth plays whole processes with ten times the rounds, and with ten times a robot's heap.
func (r *rig) growth(ctx context.Context) ([]line, error) {
	longer, err := r.tenfold(ctx, fmt.Sprint(10*r.growthRounds, " rounds in Java"), func(scale int) (int, []string) {
		return scale * r.growthRounds, ownSamples.bots
	})
	if err != nil {
		return nil, err
	}
	hoarder := filepath.Join(r.scratch, "heavy", "hoarder")
	larger, err := r.tenfold(ctx, "A round with a heap of 80 MB", func(scale int) (int, []string) {
		return 1, []string{hoarder, "sample/walls-c", "--param", fmt.Sprint("megabytes=", 8*scale)}
	})
	return append(longer, larger...), err
}

// tenfold compares a job at the scale of 10 with the same at the scale of 1.
func (r *rig) tenfold(
	ctx context.Context,
	work string,
	job func(scale int) (rounds int, args []string),
) ([]line, error) {
	var peaks [2][]float64
	var passes []pass
	for i, scale := range []int{10, 1} {
		rounds, args := job(scale)
		passes = append(passes, func() (time.Duration, error) {
			used, err := r.fight(ctx, r.program, 1, rounds, args...)
			peaks[i] = append(peaks[i], used.peakMiB)
			return used.cpu, err
		})
	}
	times, err := r.interleave(passes...)
	if err != nil {
		return nil, err
	}
	// The first pass may also have built the bots.
	return []line{
		noSlowerThan(work, times[0], "a tenth", times[1], growthTarget),
		noLargerThan(work, slices.Min(peaks[0]), "a tenth", slices.Min(peaks[1]), growthTarget),
	}, nil
}
