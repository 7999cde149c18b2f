//go:build unix

package main

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"
)

// This shows that the benchmark still runs. Its figures, from so short a run, mean nothing.
func TestEveryRowIsMeasuredBesideRobocode(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out, effort{passes: 1, rounds: 1}); errors.Is(err, errNoRobocode) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	for _, m := range matches {
		for _, r := range m.rows {
			if !regexp.MustCompile(regexp.QuoteMeta(r.title) + `( +[\d.]+ µs \(.*?\)){2} +[\d.]+×`).MatchString(out.String()) {
				t.Errorf("no figures for %q in:\n%s", r.title, &out)
			}
		}
	}
}

func TestARowComparesMediansAndOwnsUpToAMiss(t *testing.T) {
	const us = time.Microsecond
	got := row{title: "duel", target: 15}.line(timings{9 * us, 2 * us, 1 * us}, timings{30 * us, 20 * us})
	if want := "duel\t2.00 µs (1.00 to 9.00)\t25.00 µs (20.00 to 30.00)\t12.5×\t15×, MISSED"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
