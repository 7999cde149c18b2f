//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/internal/source"
)

// match is a battle in Robocode, and the editions that play the same battle here.
type match struct {
	title, robots string
	width, height int
	editions      []edition
}

type edition struct {
	language string
	// bots are samples, files in busyBots, or absolute paths.
	bots []string
	// target is how many times as fast as Robocode it should be.
	target float64
}

const (
	busyBots       = "battle/testdata/duels"
	robocodeRobots = "/usr/share/games/robocode/robots"
)

var duel = match{"Walls against spinner", "sample.Walls,sample.SpinBot", 800, 600, []edition{
	{"C", []string{"walls-c", "spinner-c"}, 50},
	{"JavaScript", []string{"walls", "spinner"}, 15},
	{"Python", []string{"walls-py", "spinner-py"}, 15},
}}

// ownSamples are the very robots that Robocode plays in the duel, from Debian's package.
var ownSamples = edition{"Java", []string{robocodeRobots + "#sample.Walls", robocodeRobots + "#sample.SpinBot"}, 25}

var matches = []match{
	{duel.title, duel.robots, duel.width, duel.height, append(slices.Clip(duel.editions), ownSamples)},
	{"Marksman against circler", "bots.marksman*,bots.circler*", 800, 600, []edition{
		{"C", []string{"marksman.c", "circler.c"}, 30},
		{"JavaScript", []string{"marksman.js", "circler.js"}, 2.5},
		{"Python", []string{"marksman.py", "circler.py"}, 2.5},
	}},
	{"Melee of ten", duel.robots + strings.Repeat(","+duel.robots, 4), 1000, 1000, []edition{
		{"C", slices.Repeat(duel.editions[0].bots, 5), 25},
	}},
}

func (r *rig) ticks(ctx context.Context) (lines []line, err error) {
	for _, m := range matches {
		// Every pass has the same number of tanks times rounds.
		rounds := max(1, r.rounds*2/len(m.editions[0].bots))
		passes := []pass{func() (time.Duration, error) { return r.robocode.tickTime(m, rounds) }}
		for _, e := range m.editions {
			settings, modules, err := r.build(ctx, m, e)
			if err != nil {
				return nil, err
			}
			settings.Rounds = rounds
			passes = append(passes, func() (time.Duration, error) { return r.playPass(ctx, &settings, modules) })
		}
		times, err := r.interleave(passes...)
		if err != nil {
			return nil, err
		}
		for i, e := range m.editions {
			lines = append(lines, fasterThan(m.title+", in "+e.language, times[i+1], "Robocode", times[0], e.target))
		}
	}
	return lines, nil
}

func (r *rig) build(ctx context.Context, m match, e edition) (settings recipe.Recipe, modules [][]byte, err error) {
	settings = recipe.Default()
	settings.Width, settings.Height = m.width, m.height
	for _, name := range e.bots {
		sample, found := bots.Find(name)
		if !found {
			sample.Upload, err = source.Open(r.botArgument(name))
			if err != nil {
				return settings, nil, err
			}
		}
		built, err := r.runner.Build(ctx, sample.Upload)
		if err != nil {
			return settings, nil, err
		}
		if built.Module == nil {
			return settings, nil, fmt.Errorf("%s does not build: %s", name, built.Diagnostics[0].Message)
		}
		modules = append(modules, built.Module)
		settings.Seats = append(settings.Seats, recipe.Seat{Name: name})
	}
	return settings, modules, nil
}

// botArgument names an edition's bot as a command line would.
func (r *rig) botArgument(name string) string {
	_, isSample := bots.Find(name)
	switch {
	case isSample:
		return "sample/" + name
	case filepath.IsAbs(name):
		return name
	}
	return filepath.Join(r.checkout, busyBots, name)
}

// playPass plays battles on new seeds for long enough to measure well. As on Robocode's side,
// loading the bots for each battle counts, and building them does not.
func (r *rig) playPass(ctx context.Context, settings *recipe.Recipe, modules [][]byte) (time.Duration, error) {
	before, ticks := cpuTime(), 0
	for ticks == 0 || cpuTime()-before < r.shortestPass {
		settings.Seed++
		played, err := r.play(ctx, *settings, modules)
		if err != nil {
			return 0, err
		}
		ticks += played
	}
	return (cpuTime() - before) / time.Duration(ticks), nil
}

func (r *rig) play(ctx context.Context, settings recipe.Recipe, modules [][]byte) (ticks int, err error) {
	b, err := r.runner.Start(ctx, settings, modules, battle.Options{})
	if err != nil {
		return 0, err
	}
	defer b.Close()
	for b.Step() {
		ticks++
	}
	// A bot that has stopped working would make for a fine figure.
	for _, bot := range b.Result().Bots {
		if len(bot.Faults) > 0 || bot.SkippedTicks > 0 {
			return 0, fmt.Errorf(
				"with seed %d, %s skipped %d ticks and had the faults %v",
				settings.Seed,
				bot.Name,
				bot.SkippedTicks,
				bot.Faults,
			)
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
