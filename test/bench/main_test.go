//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// This shows that the benchmark still runs. Its figures, from so short a run, mean nothing.
// Package serving tries its own parts.
func TestEveryRowIsMeasuredBesideItsPeer(t *testing.T) {
	var out strings.Builder
	least := effort{
		passes: 1, rounds: 1, shots: shotsPerTick, duels: 1, surferBattles: 1, surferRounds: 1,
		robotPasses: 1, robotRounds: 10, robotsDrawn: 2, growthRounds: 1,
	}
	given := inputs{robots: packSamples(t, "Fire", "Walls"), release: e2e.Gunheat(t, "")}
	parts := "ticks,samples,heavy,start,memory,gauntlet,search,surfers,release,growth,small,drawn"
	err := run(t.Context(), &out, least, given, strings.Split(parts, ","))
	if errors.Is(err, errNoRobocode) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	peers := `Robocode|unmetered|native|a JVM|one core|rsurf|0\.1\.0|a tenth`
	rows := regexp.MustCompile(`\d (µs|ms|s|MiB) .* (`+peers+`) \d`).FindAllString(out.String(), -1)
	if len(rows) != 41 {
		t.Errorf("%d rows have both figures, not 41:\n%s", len(rows), &out)
	}
}

// packSamples returns a folder with some of Robocode's samples, each in a jar as the RoboRumble would have it.
func packSamples(t *testing.T, names ...string) string {
	folder := t.TempDir()
	for _, name := range names {
		class, err := os.ReadFile(filepath.Join(robocodeRobots, "sample", name+".class"))
		if err != nil {
			t.Skip(errNoRobocode)
		}
		var jar bytes.Buffer
		w := zip.NewWriter(&jar)
		err = w.AddFS(fstest.MapFS{
			"sample/" + name + ".class":      {Data: class},
			"sample/" + name + ".properties": {Data: []byte("robot.classname=sample." + name + "\nrobot.version=9\n")},
		})
		err = errors.Join(
			err,
			w.Close(),
			os.WriteFile(filepath.Join(folder, "sample."+name+"_9.jar"), jar.Bytes(), 0o600),
		)
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestARowComparesMediansAndOwnsUpToAMiss(t *testing.T) {
	const us = time.Microsecond
	got := fasterThan("duel", timings{9 * us, 2 * us, 1 * us}, "Robocode", timings{30 * us, 20 * us}, 15).String()
	if want := "duel\t2.00 µs (1.00 to 9.00)\tRobocode 25.00 µs (20.00 to 30.00)\t12.50× as fast\t15×, MISSED"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGunnersThatDisagreeFailTheRun(t *testing.T) {
	finding := func(angle float64) gunner { return inProcess(func() (float64, error) { return angle, nil }) }
	if _, err := (effort{passes: 1}).interleave(agreeing([]gunner{finding(1), finding(1.001)}, 3)...); err == nil {
		t.Error("the run passed")
	}
}
