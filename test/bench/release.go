//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gunheat/gunheat/battle/recipe"
)

const (
	releaseName   = "0.1.0"
	releaseCommit = "626ff0c"
	// interpreterTarget is how many times as fast a bot that computes in an interpreter should have become.
	interpreterTarget = 1.2
)

// work is a fight for both releases to play.
type work struct {
	title  string
	rounds int
	args   []string
	target float64
}

// besideRelease times whole processes of this checkout and of the release, on the same seeds.
func (r *rig) besideRelease(ctx context.Context) (lines []line, err error) {
	release, err := r.releaseBinary(ctx)
	if err != nil {
		return nil, err
	}
	works, err := r.releaseWorks()
	if err != nil {
		return nil, err
	}
	for _, w := range works {
		args := append([]string{"--fuel-per-tick", strconv.Itoa(recipe.DefaultFuelPerTick)}, w.args...)
		times, err := r.interleave(
			r.fights(ctx, r.program, w.rounds, args...),
			r.fights(ctx, release, w.rounds, args...),
		)
		if err != nil {
			return nil, err
		}
		title := fmt.Sprintf("%s, a process of %d rounds", w.title, w.rounds)
		lines = append(lines, fasterThan(title, times[0], releaseName, times[1], w.target))
	}
	return lines, nil
}

func (r *rig) releaseWorks() ([]work, error) {
	plain, err := r.plainPythonSurfer()
	heavyRounds := max(1, r.rounds/10)
	works := []work{
		{
			"tsurf",
			heavyRounds,
			[]string{filepath.Join(r.checkout, surferFolder, "tsurf"), "sample/walls"},
			interpreterTarget,
		},
		{"A surfer in plain Python", heavyRounds, []string{plain, "sample/walls"}, interpreterTarget},
		{"Starting", 1, []string{"sample/walls", "sample/spinner"}, 1},
	}
	for _, m := range matches {
		// The release has no Java.
		for _, e := range slices.DeleteFunc(slices.Clone(m.editions), func(e edition) bool { return e.language == "Java" }) {
			args := []string{"--field", fmt.Sprintf("%dx%d", m.width, m.height)}
			for _, name := range e.bots {
				args = append(args, r.botArgument(name))
			}
			works = append(works, work{m.title + ", in " + e.language, 20 * r.rounds / len(e.bots), args, 1})
		}
	}
	return works, err
}

// plainPythonSurfer is the surfer in Python, with a module of its own in place of the toolkit.
func (r *rig) plainPythonSurfer() (string, error) {
	surfers := filepath.Join(r.checkout, surferFolder)
	plain := filepath.Join(r.scratch, "plain")
	err := os.CopyFS(plain, os.DirFS(filepath.Join(surfers, "plain")))
	for _, name := range []string{"bot.py", "geom.py"} {
		code, readErr := os.ReadFile(filepath.Join(surfers, "python", name))
		code = bytes.Replace(code, []byte(", toolkit\n"), []byte("\nimport toolkit\n"), 1)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(plain, name), code, 0o600))
	}
	return plain, err
}

func (r *rig) releaseBinary(ctx context.Context) (string, error) {
	if r.release != "" {
		return filepath.Abs(r.release)
	}
	folder := filepath.Join(r.scratch, "release")
	if err := execute(ctx, r.scratch, "git", "clone", "--shared", "--no-checkout", r.checkout, folder); err != nil {
		return "", err
	}
	if err := execute(ctx, folder, "git", "checkout", releaseCommit); err != nil {
		return "", err
	}
	err := execute(ctx, folder, "go", "build", "-o", "gunheat")
	return filepath.Join(folder, "gunheat"), err
}
