//go:build linux

// Package cluster_test measures what a gateway, Postgres and NATS add to a batch battle. It is a
// test binary because it starts its cluster as the tests do. Run it with make bench;
// docs/benchmarks.md has the figures.
package cluster_test

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

// target is the share of the fight loops' throughput that two workers must reach.
const target = 0.9

// effort is how much to play.
type effort struct {
	passes int
	// duels is how many each loop or worker plays in a pass.
	duels, rounds int
	// trifles is how many of the shortest battles show the cost of coordination.
	trifles int
}

func TestMain(m *testing.M) { e2e.Main(m) }

func BenchmarkBatchBattles(b *testing.B) {
	measure(b, os.Stdout, effort{passes: 3, duels: 15, rounds: 10, trifles: 500})
}

// This shows that the benchmark still runs. Its figures, from so short a run, mean nothing.
func TestEveryRowIsMeasured(t *testing.T) {
	var out strings.Builder
	measure(t, &out, effort{passes: 1, duels: 1, rounds: 1, trifles: 20})
	for _, row := range []string{`1( +[\d.]+%?){5}`, `2( +[\d.]+%?){5} +90%, (met|MISSED)`, `gateway +[\d.]+ ms`, `Postgres +[\d.]+ ms`, `in all +-?[\d.]+ ms`} {
		if !regexp.MustCompile(`(?m)^` + row).MatchString(out.String()) {
			t.Errorf("no row %s in:\n%s", row, &out)
		}
	}
}

func measure(t testing.TB, out io.Writer, e effort) {
	r := newRig(t)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(
		table,
		"\nBatch battles a second: walls against spinner in JavaScript, %d rounds, the median of %d passes. Needs a quiet machine.\n\n",
		e.rounds,
		e.passes,
	)
	fmt.Fprintln(table, "At once\tWorkers\tfight loops\tRatio\tBare loops\tRatio\tTarget")
	var duelCPU time.Duration
	for count := 1; count <= 2; count++ {
		r.addWorker()
		duels := series{samples: []string{"walls", "spinner"}, rounds: e.rounds, count: count * e.duels}
		// Taking turns lets a change in the machine's load fall on all three alike.
		var workers, fights, bare []float64
		for range e.passes {
			workers = append(workers, duels.rate(func() { r.playBatch(duels) }))
			fights = append(fights, duels.rate(func() { r.inLoops(count, duels, r.fight) }))
			before := r.cpu()
			bare = append(bare, duels.rate(func() { r.inLoops(count, duels, r.playBare) }))
			duelCPU = r.cpu().since(before, duels.count).own
		}
		ours, verdict := median(workers), "none"
		if count == 2 {
			verdict = fmt.Sprintf(
				"%.0f%%, %s",
				100*target,
				map[bool]string{true: "met", false: "MISSED"}[ours >= target*median(fights)],
			)
		}
		fmt.Fprintf(
			table,
			"%d\t%.1f\t%.1f\t%.0f%%\t%.1f\t%.0f%%\t%s\n",
			count,
			ours,
			median(fights),
			100*ours/median(fights),
			median(bare),
			100*ours/median(bare),
			verdict,
		)
	}
	fmt.Fprintf(table, "\nOne such battle takes %s of CPU time in a bare loop.\n", milliseconds(duelCPU))
	r.measureCoordination(table, e.trifles)
	r.check(table.Flush())
}

// measureCoordination plays battles so short that little else is left of their cost.
func (r *rig) measureCoordination(table io.Writer, count int) {
	trifles := series{samples: []string{"duck", "duck"}, rounds: 1, count: count, trifling: true}
	before := r.cpu()
	r.inLoops(2, trifles, r.playBare)
	bare := r.cpu().since(before, count).own

	before = r.cpu()
	rate := trifles.rate(func() { r.playBatch(trifles) })
	used := r.cpu().since(before, count)
	fmt.Fprintf(
		table,
		"\nCoordination: CPU time for each of %d of the shortest battles, which two workers played at %.0f a second.\n\n",
		count,
		rate,
	)
	fmt.Fprintf(
		table,
		"gateway\t%s\nPostgres\t%s\nNATS\t%s\n",
		milliseconds(used.gateway),
		milliseconds(used.postgres),
		milliseconds(used.nats),
	)
	fmt.Fprintf(table, "worker\t%s\tbeyond the battle's own %s\n", milliseconds(used.workers-bare), milliseconds(bare))
	fmt.Fprintf(table, "in all\t%s\n\n", milliseconds(used.gateway+used.postgres+used.nats+used.workers-bare))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
