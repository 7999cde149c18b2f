//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
)

const (
	surferFolder = "test/bench/testdata/surfers"
	// The targets of a bot on the toolkit: its fuel a tick, and its CPU time as a multiple of the Rust bot's.
	surferFuelTarget = 2_000_000
	surferTimeTarget = 5
	// evenShare is the least share that counts as even. One battle's share varies by about 4 points.
	evenShare = 45
	aceShare  = 60
)

// surfers measures one textbook bot in Rust, in TypeScript, and on the toolkit in two languages.
func (r *rig) surfers(ctx context.Context) ([]line, error) {
	folder := filepath.Join(r.checkout, surferFolder)
	ported, err := r.portSurfer(folder)
	if err != nil {
		return nil, err
	}
	names := []string{
		"guesser", "ace", filepath.Join(folder, "tsurf"), filepath.Join(folder, "rsurf"),
		ported, filepath.Join(folder, "python"),
	}
	_, modules, err := r.build(ctx, duel, edition{bots: names})
	if err != nil {
		return nil, err
	}
	guesser, ace, plain, rust := modules[0], modules[1], modules[2], modules[3]

	unchanged, _, err := r.playDuel(ctx, plain, guesser, 1)
	if err != nil {
		return nil, err
	}
	skipped := unchanged.Bots[0].SkippedTicks
	lines := []line{{
		"tsurf, without the toolkit",
		fmt.Sprintf("%d fuel a tick, %d ticks skipped", unchanged.Bots[0].Fuel.Mean, skipped),
		"", "", verdict("none skipped", skipped == 0),
	}}
	for i, language := range []string{"TypeScript", "Python"} {
		more, err := r.surferRows(ctx, "tsurf on the toolkit, in "+language, modules[4+i], rust, guesser)
		if err != nil {
			return nil, err
		}
		lines = append(lines, more...)
	}
	strongest, err := r.shareRow(ctx, "sample/ace", ace, rust, aceShare)
	return append(lines, strongest), err
}

// portSurfer lays the files that use the toolkit over a copy of tsurf.
func (r *rig) portSurfer(folder string) (string, error) {
	ported := filepath.Join(r.scratch, "ported")
	err := os.CopyFS(ported, os.DirFS(filepath.Join(folder, "toolkit")))
	for _, name := range []string{"bot.ts", "config.ts", "wave.ts"} {
		content, readErr := os.ReadFile(filepath.Join(folder, "tsurf", name))
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(ported, name), content, 0o600))
	}
	return ported, err
}

func (r *rig) surferRows(ctx context.Context, work string, bot, rust, guesser []byte) ([]line, error) {
	var times [2]timings
	var fuel int64
	for seed := range r.surferBattles {
		for i, module := range [][]byte{bot, rust} {
			result, took, err := r.playDuel(ctx, module, guesser, seed+1)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], took/time.Duration(result.Ticks))
			if i == 0 {
				fuel = max(fuel, result.Bots[0].Fuel.Mean)
			}
		}
	}
	strength, err := r.shareRow(ctx, work, bot, rust, evenShare)
	frugal := verdict(fmt.Sprint(surferFuelTarget), fuel < surferFuelTarget)
	return []line{
		noSlowerThan(work, times[0], "rsurf", times[1], surferTimeTarget),
		{work, fmt.Sprintf("%d fuel a tick", fuel), "", "", frugal},
		strength,
	}, err
}

func (r *rig) shareRow(ctx context.Context, work string, bot, rust []byte, target float64) (line, error) {
	var own, all float64
	for seed := range r.surferBattles {
		result, _, err := r.playDuel(ctx, bot, rust, seed+1)
		if err != nil {
			return line{}, err
		}
		own += result.Bots[0].Score.Total
		all += result.Bots[0].Score.Total + result.Bots[1].Score.Total
	}
	share := 100 * own / all
	met := verdict(fmt.Sprintf("%g%%", target), share >= target)
	return line{work, fmt.Sprintf("%.1f%% of the score", share), "against rsurf", "", met}, nil
}

// playDuel returns the CPU time of the whole battle, in which no bot may fault.
func (r *rig) playDuel(ctx context.Context, first, second []byte, seed int) (frame.Result, time.Duration, error) {
	result, took, err := r.playWhole(ctx, [][]byte{first, second}, seed, r.surferRounds)
	for _, bot := range result.Bots {
		if len(bot.Faults) > 0 {
			return result, 0, fmt.Errorf("with seed %d, %s had the faults %v", seed, bot.Name, bot.Faults)
		}
	}
	return result, took, err
}
