//go:build linux

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
)

const (
	drawSeed = 1
	// These targets are speeds, as multiples of Robocode's.
	smallTarget = 8
	drawnTarget = 1
	// These are costs, as multiples of Robocode's.
	championTimeTarget   = 1.5
	championMemoryTarget = 1.0 / 3
)

var championDuels = [][2]string{{"BeepBoop", "DrussGT"}, {"Diamond", "ScalarR"}}

var errNoScore = errors.New("a robot scored nothing, so it may not have worked")

// jar is one of the user's robots.
type jar struct {
	path, class, version string
	bytes                int64
}

func (j jar) name() string { return j.class[strings.LastIndex(j.class, ".")+1:] }

// findRobots lists the user's jars, and shows them to Robocode.
func (r *rig) findRobots(home string) error {
	if r.robots == "" {
		return nil
	}
	folder, err := filepath.Abs(r.robots)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		stem, isJar := strings.CutSuffix(entry.Name(), ".jar")
		cut := strings.LastIndex(stem, "_")
		if !isJar || cut < 0 {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if err := os.Symlink(path, filepath.Join(home, "robots", entry.Name())); err != nil {
			return err
		}
		r.jars = append(r.jars, jar{path, stem[:cut], stem[cut+1:], info.Size()})
	}
	return nil
}

// smallRobots plays the smallest jars against each other, in pairs.
func (r *rig) smallRobots(ctx context.Context) ([]line, error) {
	bySize := slices.SortedStableFunc(
		slices.Values(r.jars),
		func(a, b jar) int { return cmp.Compare(a.bytes, b.bytes) },
	)
	return r.pairUp(ctx, "smallest jars", bySize, smallTarget)
}

func (r *rig) drawnRobots(ctx context.Context) ([]line, error) {
	drawn := slices.Clone(r.jars)
	rand.New(rand.NewPCG(drawSeed, 0)).Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	return r.pairUp(ctx, fmt.Sprint("jars drawn by seed ", drawSeed), drawn, drawnTarget)
}

// pairUp has a row for each duel among the first jars, and one for their total. A pair gives way to the next
// if either robot scores nothing on either side.
func (r *rig) pairUp(ctx context.Context, title string, jars []jar, target float64) (lines []line, err error) {
	ours, theirs := make(timings, r.robotPasses), make(timings, r.robotPasses)
	for played := 0; played < r.robotsDrawn; jars = jars[2:] {
		if len(jars) < 2 {
			return nil, fmt.Errorf(
				"-robots must name a folder with %d working jars, named CLASS_VERSION.jar",
				r.robotsDrawn,
			)
		}
		work := "  " + r.duelTitle(jars[:2])
		times, err := r.timeDuel(ctx, jars[:2])
		if errors.Is(err, errNoScore) {
			lines = append(lines, line{work: work, ours: "left out", beside: err.Error()})
			continue
		}
		if err != nil {
			return nil, err
		}
		played += 2
		lines = append(lines, beside(work, times[0], "Robocode", times[1]))
		for i := range r.robotPasses {
			ours[i] += times[0][i]
			theirs[i] += times[1][i]
		}
	}
	total := fasterThan(fmt.Sprintf("The %d %s, in total", r.robotsDrawn, title), ours, "Robocode", theirs, target)
	return append([]line{total}, lines...), nil
}

func (r *rig) duelTitle(pair []jar) string {
	return fmt.Sprintf("%s against %s, %d rounds", pair[0].name(), pair[1].name(), r.robotRounds)
}

// timeDuel returns our times and Robocode's.
func (r *rig) timeDuel(ctx context.Context, pair []jar) ([]timings, error) {
	_, modules, err := r.build(ctx, duel, edition{bots: []string{pair[0].path, pair[1].path}})
	if err != nil {
		return nil, err
	}
	seed := 0
	ours := func() (time.Duration, error) {
		seed++
		result, took, err := r.playWhole(ctx, modules, seed, r.robotRounds)
		if err != nil {
			return 0, err
		}
		return took, checkScores(result)
	}
	return r.besideRobocode(ours, r.robocode, pair)
}

func checkScores(result frame.Result) error {
	if min(result.Bots[0].Score.Total, result.Bots[1].Score.Total) == 0 {
		return fmt.Errorf("here, %w", errNoScore)
	}
	return nil
}

// besideRobocode takes turns with Robocode's duel. Robocode is warmed on its samples, since it loads robots anew.
func (r *rig) besideRobocode(ours pass, peer *robocode, pair []jar) ([]timings, error) {
	if _, err := peer.play(duel, r.rounds); err != nil {
		return nil, err
	}
	m := duel
	m.robots = pair[0].class + ":" + pair[0].version + "," + pair[1].class + ":" + pair[1].version
	theirs := func() (time.Duration, error) {
		p, err := peer.play(m, r.robotRounds)
		if err == nil && p.lowestScore == 0 {
			err = fmt.Errorf("in Robocode, %w", errNoScore)
		}
		return p.cpu, err
	}
	return effort{passes: r.robotPasses}.interleave(ours, theirs)
}

func (r *rig) champions(ctx context.Context) (lines []line, err error) {
	for _, names := range championDuels {
		var pair []jar
		for _, name := range names {
			i := slices.IndexFunc(r.jars, func(j jar) bool { return j.name() == name })
			if i < 0 {
				return nil, fmt.Errorf("-robots must name a folder with the jar of %s", name)
			}
			pair = append(pair, r.jars[i])
		}
		rows, err := r.championRows(ctx, pair)
		if err != nil {
			return nil, err
		}
		lines = append(lines, rows...)
	}
	return lines, nil
}

// championRows gives each side a process of its own, whose peak of memory is then this duel's.
func (r *rig) championRows(ctx context.Context, pair []jar) ([]line, error) {
	fresh, err := startRobocode(ctx, r.robocode.process.Dir)
	if err != nil {
		return nil, err
	}
	defer fresh.close()
	// This builds the robots, which does not count.
	if _, err := r.fight(ctx, r.program, 1, 1, pair[0].path, pair[1].path); err != nil {
		return nil, err
	}
	seed := 0
	peak := 0.0
	ours := func() (time.Duration, error) {
		seed++
		used, err := r.fight(ctx, r.program, seed, r.robotRounds, "--json", pair[0].path, pair[1].path)
		if err != nil {
			return 0, err
		}
		peak = max(peak, used.peakMiB)
		var result frame.Result
		if err := json.Unmarshal(used.output.Bytes(), &result); err != nil {
			return 0, err
		}
		return used.cpu, checkScores(result)
	}
	times, err := r.besideRobocode(ours, fresh, pair)
	if err != nil {
		return nil, err
	}
	work := r.duelTitle(pair)
	return []line{
		noSlowerThan(work, times[0], "Robocode", times[1], championTimeTarget),
		noLargerThan(work, peak, "Robocode", peakMiB(fresh.process.Process.Pid), championMemoryTarget),
	}, nil
}
