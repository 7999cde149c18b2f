package store

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These run for every new battle, or on a timer, so they must not slow down as finished battles add
// up. Postgres chooses by its statistics, but SQLite by the schema alone.
func TestFrequentQueriesReadNoFinishedBattle(t *testing.T) {
	s, err := Open(t.Context(), "sqlite:"+filepath.Join(t.TempDir(), "plans.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	readsAll := regexp.MustCompile(`battles_by_owner|SCAN (battles|f)\n`)
	for query, parameters := range map[string]int{countUnfinished: 1, replaysBeyond: 2} {
		steps, err := list(
			t.Context(),
			s.db,
			func(step *string) []any { return []any{new(any), new(any), new(any), step} },
			"EXPLAIN QUERY PLAN "+query,
			slices.Repeat([]any{1}, parameters)...,
		)
		if plan := strings.Join(steps, "\n") + "\n"; err != nil || readsAll.MatchString(plan) {
			t.Errorf("%s\nis run as\n%s%v", query, plan, err)
		}
	}
}
