//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"
)

// line is one row of the table.
type line struct{ work, ours, beside, ratio, target string }

func (l line) String() string {
	return fmt.Sprintf("%s\t%s\t%s\t%s\t%s", l.work, l.ours, l.beside, l.ratio, l.target)
}

func verdict(target string, met bool) string {
	if met {
		return target + ", met"
	}
	return target + ", MISSED"
}

// fasterThan is a row whose speed should be at least target times the peer's.
func fasterThan(work string, ours timings, peerName string, theirs timings, target float64) line {
	ratio := theirs.over(ours)
	return line{
		work,
		ours.String(),
		peerName + " " + theirs.String(),
		fmt.Sprintf("%.2f× as fast", ratio),
		verdict(fmt.Sprintf("%g×", target), ratio >= target),
	}
}

// beside is a row with no target.
func beside(work string, ours timings, peerName string, theirs timings) line {
	ratio := fmt.Sprintf("%.2f× the time", ours.over(theirs))
	return line{work, ours.String(), peerName + " " + theirs.String(), ratio, ""}
}

// noSlowerThan is a row whose time should be at most target times the peer's.
func noSlowerThan(work string, ours timings, peerName string, theirs timings, target float64) line {
	l := beside(work, ours, peerName, theirs)
	l.target = verdict(fmt.Sprintf("%g×", target), ours.over(theirs) <= target)
	return l
}

// pass does some work, and returns the CPU time that one unit of it took.
type pass func() (time.Duration, error)

// interleave takes turns among the passes, so that a change in the machine's load falls on all alike.
// The first turns warm up, and are not counted.
func (e effort) interleave(passes ...pass) ([]timings, error) {
	times := make([]timings, len(passes))
	for turn := range e.warmUps + e.passes {
		for i, work := range passes {
			each, err := work()
			if err != nil {
				return nil, err
			}
			if turn >= e.warmUps {
				times[i] = append(times[i], each)
			}
		}
	}
	return times, nil
}

type timings []time.Duration

func (t timings) median() time.Duration {
	sorted := slices.Sorted(slices.Values(t))
	return (sorted[(len(t)-1)/2] + sorted[len(t)/2]) / 2
}

// over is the ratio of two medians.
func (t timings) over(other timings) float64 { return float64(t.median()) / float64(other.median()) }

func (t timings) String() string {
	unit, name := time.Microsecond, "µs"
	if t.median() >= time.Millisecond {
		unit, name = time.Millisecond, "ms"
	}
	if t.median() >= time.Second {
		unit, name = time.Second, "s"
	}
	in := func(d time.Duration) float64 { return float64(d) / float64(unit) }
	return fmt.Sprintf("%.2f %s (%.2f to %.2f)", in(t.median()), name, in(slices.Min(t)), in(slices.Max(t)))
}
