//go:build linux

package main

import (
	"context"
	"slices"
	"strings"
	"time"
)

const samplesTarget = 25

// sampleRobots are those of Debian's Robocode that fight by themselves.
var sampleRobots = []string{
	"Corners", "Crazy", "Fire", "MyFirstJuniorRobot", "MyFirstRobot",
	"RamFire", "SpinBot", "TrackFire", "Tracker", "Walls",
}

// samples plays the very same classes on both sides: in five duels, and all together.
func (r *rig) samples(ctx context.Context) ([]line, error) {
	var duels []match
	for pair := range slices.Chunk(sampleRobots, 2) {
		duels = append(duels, sampleMatch(pair, 800, 600))
	}
	melee := []match{sampleMatch(sampleRobots, 1000, 1000)}
	inDuels, err := r.sampleRow(ctx, "Robocode's samples in five duels, in Java", duels)
	if err != nil {
		return nil, err
	}
	inMelee, err := r.sampleRow(ctx, "Robocode's samples in a melee of ten, in Java", melee)
	return []line{inDuels, inMelee}, err
}

func sampleMatch(names []string, width, height int) match {
	var classes, paths []string
	for _, name := range names {
		classes = append(classes, "sample."+name)
		paths = append(paths, robocodeRobots+"#sample."+name)
	}
	return match{robots: strings.Join(classes, ","), width: width, height: height, editions: []edition{{bots: paths}}}
}

// sampleRow compares the mean, over some matches, of the time of a tick.
func (r *rig) sampleRow(ctx context.Context, title string, matches []match) (line, error) {
	rounds := max(1, r.rounds/5)
	var ours, theirs []pass
	for _, m := range matches {
		settings, modules, err := r.build(ctx, m, m.editions[0])
		if err != nil {
			return line{}, err
		}
		settings.Rounds = rounds
		ours = append(ours, func() (time.Duration, error) { return r.playPass(ctx, &settings, modules) })
		theirs = append(theirs, func() (time.Duration, error) { return r.robocode.tickTime(m, rounds) })
	}
	times, err := r.interleave(meanOf(ours), meanOf(theirs))
	if err != nil {
		return line{}, err
	}
	return fasterThan(title, times[0], "Robocode", times[1], samplesTarget), nil
}

func meanOf(passes []pass) pass {
	return func() (total time.Duration, _ error) {
		for _, work := range passes {
			each, err := work()
			if err != nil {
				return 0, err
			}
			total += each
		}
		return total / time.Duration(len(passes)), nil
	}
}
