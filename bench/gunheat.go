//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
)

// battlesPerPass makes our passes long enough to measure well.
const battlesPerPass = 10

// ourPass builds a row's bots. As on Robocode's side, loading them for each battle counts, and building does not.
func ourPass(ctx context.Context, arena *battle.Arena, m match, r row, rounds int) (pass, error) {
	settings := recipe.Default()
	settings.Width, settings.Height, settings.Rounds = m.width, m.height, rounds
	var modules [][]byte
	for _, name := range r.samples {
		sample, found := bots.Find(name)
		if !found {
			return nil, fmt.Errorf("there is no sample/%s", name)
		}
		built, err := arena.Build(ctx, sample.Upload)
		if err != nil {
			return nil, err
		}
		if built.Module == nil {
			return nil, fmt.Errorf("sample/%s does not build: %s", name, built.Diagnostics[0].Message)
		}
		modules, settings.Seats = append(modules, built.Module), append(settings.Seats, recipe.Seat{Name: name})
	}
	return func() (time.Duration, error) {
		before, ticks := cpuTime(), 0
		for range battlesPerPass {
			settings.Seed++
			played, err := play(ctx, arena, settings, modules)
			if err != nil {
				return 0, err
			}
			ticks += played
		}
		return (cpuTime() - before) / time.Duration(ticks), nil
	}, nil
}

func play(ctx context.Context, arena *battle.Arena, settings recipe.Recipe, modules [][]byte) (ticks int, err error) {
	b, err := arena.Start(ctx, settings, modules, battle.Options{})
	if err != nil {
		return 0, err
	}
	defer b.Close()
	for ctx.Err() == nil && b.Step() {
		ticks++
	}
	// A bot that has stopped working would make for a fine figure.
	for _, bot := range b.Result().Bots {
		if len(bot.Faults) > 0 || bot.SkippedTicks > 0 {
			return 0, fmt.Errorf("with seed %d, %s skipped %d ticks and had the faults %v", settings.Seed, bot.Name, bot.SkippedTicks, bot.Faults)
		}
	}
	return ticks, errors.Join(b.Err(), ctx.Err())
}

// cpuTime is that of all this process's threads, the garbage collector's too, in user and kernel mode.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
