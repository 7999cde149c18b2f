//go:build unix

// Bench measures the CPU time of a tick beside the real Robocode's, in one run. Run it with
// make bench; docs/performance.md gives the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/gunheat/gunheat/battle"
)

// match is a battle in Robocode, and the rows that play the same battle here.
type match struct {
	robots        string
	width, height int
	rows          []row
}

type row struct {
	title   string
	samples []string
	// target is how many times faster than Robocode the row should be, or 0 if none is set.
	target float64
}

var matches = []match{{
	robots: "sample.Walls,sample.SpinBot", width: 800, height: 600,
	rows: []row{
		{"walls against spinner, in C", []string{"walls-c", "spinner-c"}, 15},
		{"walls against spinner, in JavaScript", []string{"walls", "spinner"}, 3},
		{"walls against spinner, in Python", []string{"walls-py", "spinner-py"}, 0},
	},
}}

// effort is how much to play. One more pass than this comes first, to warm up, and is not counted.
type effort struct{ passes, rounds int }

// pass plays some battles, and returns the CPU time that a tick took.
type pass func() (time.Duration, error)

func main() {
	var e effort
	flag.IntVar(&e.passes, "passes", 5, "how many measured passes to take the median of")
	flag.IntVar(&e.rounds, "rounds", 50, "rounds in each battle")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, e)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, e effort) error {
	if e.passes < 1 || e.rounds < 1 {
		return fmt.Errorf("passes and rounds must be at least 1, not %d and %d", e.passes, e.rounds)
	}
	peer, err := startRobocode(ctx)
	if err != nil {
		return err
	}
	defer peer.close()
	arena, err := battle.NewArena(battle.Config{Trusted: true, Progress: os.Stderr})
	if err != nil {
		return err
	}
	defer arena.Close()

	fmt.Fprintf(out, "CPU time per tick: the median of %d passes of %d-round battles, with the fastest and slowest.\n", e.passes, e.rounds)
	fmt.Fprintf(out, "Robocode %s; %s on %s/%s, %d cores.\n\n", peer.version, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Battle\tgunheat\tRobocode\tRatio\tTarget")
	for _, m := range matches {
		passes := []pass{func() (time.Duration, error) { return peer.play(m, e.rounds) }}
		for _, r := range m.rows {
			ours, err := ourPass(ctx, arena, m, r, e.rounds)
			if err != nil {
				return fmt.Errorf("%s: %w", r.title, err)
			}
			passes = append(passes, ours)
		}
		times, err := interleave(passes, e.passes)
		if err != nil {
			return err
		}
		for i, r := range m.rows {
			fmt.Fprintln(table, r.line(times[i+1], times[0]))
		}
	}
	return table.Flush()
}

// interleave takes turns among the passes, so that a change in the machine's load falls on all alike.
func interleave(passes []pass, count int) ([]timings, error) {
	times := make([]timings, len(passes))
	for turn := range count + 1 {
		for i, play := range passes {
			perTick, err := play()
			if err != nil {
				return nil, err
			}
			if turn > 0 {
				times[i] = append(times[i], perTick)
			}
		}
	}
	return times, nil
}

func (r row) line(ours, theirs timings) string {
	ratio, verdict := float64(theirs.median())/float64(ours.median()), "none"
	if ratio < r.target {
		verdict = fmt.Sprintf("%g×, MISSED", r.target)
	} else if r.target > 0 {
		verdict = fmt.Sprintf("%g×, met", r.target)
	}
	return fmt.Sprintf("%s\t%v\t%v\t%.1f×\t%s", r.title, ours, theirs, ratio, verdict)
}

type timings []time.Duration

func (t timings) median() time.Duration {
	sorted := slices.Sorted(slices.Values(t))
	return (sorted[(len(t)-1)/2] + sorted[len(t)/2]) / 2
}

func (t timings) String() string {
	micro := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	return fmt.Sprintf("%.2f µs (%.2f to %.2f)", micro(t.median()), micro(slices.Min(t)), micro(slices.Max(t)))
}
