package league

import (
	"maps"
	"slices"
	"strings"
)

// Attempt is how the playing of an undecided match stands.
type Attempt struct {
	// Playing says that it has a battle which has not ended.
	Playing bool
	// Failures counts the times in a row that the server has failed to play it.
	Failures int
}

// Held reports whether the match waits for its organiser.
func (a Attempt) Held() bool { return a.Failures >= MaxFailures }

// Schedule is a tournament's next step.
type Schedule struct {
	// Play lists the matches that need a battle.
	Play []Match
	// Forfeits are decided without one.
	Forfeits map[Slot]Outcome
	// Done says that every match is then decided. Held says that some are not, and that none can be
	// until the organiser steps in.
	Done, Held bool
}

// Schedule returns what to do next, starting at most capacity new battles. absences says, in the order of the
// draw, why each entrant cannot play. A held match stops only the matches that depend on its result.
func (t Tournament) Schedule(absences []string, attempts map[Slot]Attempt, capacity int) Schedule {
	next := Schedule{Forfeits: map[Slot]Outcome{}}
	t.Outcomes = maps.Clone(t.Outcomes)
	seen := map[Slot]bool{}
	active := false
	// A forfeit can make another match due.
	for again := true; again; {
		again = false
		for _, m := range t.Due() {
			if seen[m.Slot] {
				continue
			}
			seen[m.Slot] = true
			forfeit := ForfeitBy([2]string{absences[m.Entrants[0]], absences[m.Entrants[1]]})
			switch {
			case attempts[m.Slot].Playing || len(next.Play) >= capacity:
				active = true
			case forfeit.Reason != "":
				next.Forfeits[m.Slot] = forfeit
				t.Outcomes[m.Slot] = forfeit
				again = true
			case !attempts[m.Slot].Held():
				next.Play = append(next.Play, m)
				active = true
			}
		}
	}
	next.Done = len(t.Outcomes) == t.Battles()
	next.Held = !next.Done && !active
	return next
}

// ForfeitBy returns the outcome of a match that is lost by each side with an absence. Its reason
// names neither, since names can be erased.
func ForfeitBy(absences [2]string) Outcome {
	var outcome Outcome
	var reasons []string
	for side, absence := range absences {
		if absence != "" {
			outcome.Forfeits[side] = true
			reasons = append(reasons, absence)
		}
	}
	outcome.Reason = strings.Join(slices.Compact(reasons), "; ")
	return outcome
}

// ReasonOf says why a side forfeited. It is empty if that side did not.
func (o Outcome) ReasonOf(side int) string {
	if !o.Forfeits[side] {
		return ""
	}
	first, second, differ := strings.Cut(o.Reason, "; ")
	if o.Forfeits[1-side] && differ {
		return [2]string{first, second}[side]
	}
	return o.Reason
}

// Readiness says whether a tournament that has closed its entries can begin to play.
type Readiness string

// What a start does about its fighters' builds.
const (
	Begin Readiness = "begin"
	// AwaitBuilds waits, however long they take.
	AwaitBuilds Readiness = "await"
	// HoldForBuilds waits for the organiser, since the server keeps failing to build a fighter.
	HoldForBuilds Readiness = "hold"
)

// Preparation is the build of a version that is to fight, and how often in a row the server has failed it.
type Preparation struct {
	Build    Build
	Failures int
}

// Prepare returns whether play can begin, and the indexes of the builds to try again.
func Prepare(fighters []Preparation) (readiness Readiness, rebuild []int) {
	waiting, held := false, false
	for i, fighter := range fighters {
		switch {
		case fighter.Build == Building:
			waiting = true
		case fighter.Build != Unbuilt:
		case Judge(Ending{EarlierFailures: fighter.Failures - 1}) == Retry:
			rebuild = append(rebuild, i)
			waiting = true
		default:
			held = true
		}
	}
	switch {
	case waiting:
		return AwaitBuilds, rebuild
	case held:
		return HoldForBuilds, nil
	}
	return Begin, nil
}
