package league

import (
	"fmt"
	"slices"
	"testing"
)

func TestWhatIsScheduled(t *testing.T) {
	// In a knockout of four, the first semi-final is 0 against 3, and the second 1 against 2.
	first, second, final := Slot{0, 0}, Slot{0, 1}, Slot{1, 0}
	won := Outcome{Scores: [2]float64{2, 1}}
	held := Attempt{Failures: MaxFailures}
	for _, c := range []struct {
		name     string
		outcomes map[Slot]Outcome
		attempts map[Slot]Attempt
		absent   []int
		room     int
		want     string
	}{
		{name: "all that is due", room: 9, want: "play [{0 0} {0 1}], forfeit 0"},
		{name: "as far as there is room", room: 1, want: "play [{0 0}], forfeit 0"},
		{
			name: "not a match under way", attempts: map[Slot]Attempt{first: {Playing: true}},
			room: 9, want: "play [{0 1}], forfeit 0",
		},
		{
			name: "a match that the server failed, again", attempts: map[Slot]Attempt{first: {Failures: 2}},
			room: 9, want: "play [{0 0} {0 1}], forfeit 0",
		},
		{
			name: "a held match stops no other", attempts: map[Slot]Attempt{first: held},
			room: 9, want: "play [{0 1}], forfeit 0",
		},
		{
			name: "but nobody goes on from it", attempts: map[Slot]Attempt{first: held},
			outcomes: map[Slot]Outcome{second: won}, room: 9, want: "play [], forfeit 0, held",
		},
		{
			name: "unless one of its entrants withdraws", attempts: map[Slot]Attempt{first: held}, absent: []int{0},
			outcomes: map[Slot]Outcome{second: won}, room: 9, want: "play [{1 0}], forfeit 1",
		},
		{name: "forfeits lead on to the next round", absent: []int{2, 3}, room: 9, want: "play [{1 0}], forfeit 2"},
		{name: "and can end it", absent: []int{1, 2, 3}, room: 9, want: "play [], forfeit 3, done"},
		{
			name: "a withdrawal changes no result", absent: []int{0},
			outcomes: map[Slot]Outcome{first: won, second: won, final: won}, room: 9, want: "play [], forfeit 0, done",
		},
	} {
		cup := Tournament{Format: Knockout, Entrants: 4, Outcomes: map[Slot]Outcome{}}
		for slot, outcome := range c.outcomes {
			cup.Outcomes[slot] = outcome
		}
		absences := make([]string, cup.Entrants)
		for _, entrant := range c.absent {
			absences[entrant] = "withdrew"
		}
		next := cup.Schedule(absences, c.attempts, c.room)
		var play []Slot
		for _, m := range next.Play {
			play = append(play, m.Slot)
		}
		got := fmt.Sprintf("play %v, forfeit %d", play, len(next.Forfeits))
		if next.Held {
			got += ", held"
		}
		if next.Done {
			got += ", done"
		}
		if got != c.want || len(cup.Outcomes) != len(c.outcomes) {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

func TestWhatAStartDoesAboutBuilds(t *testing.T) {
	for _, c := range []struct {
		name     string
		fighters []Preparation
		want     Readiness
		rebuild  []int
	}{
		{"all have built", []Preparation{{Built, 0}, {Built, 0}}, Begin, nil},
		{"one is building", []Preparation{{Built, 0}, {Building, 0}}, AwaitBuilds, nil},
		{"the server failed one", []Preparation{{Built, 0}, {Unbuilt, 1}}, AwaitBuilds, []int{1}},
		{"it keeps failing", []Preparation{{Built, 0}, {Unbuilt, MaxFailures}}, HoldForBuilds, nil},
		{"the others finish first", []Preparation{{Building, 0}, {Unbuilt, MaxFailures}}, AwaitBuilds, nil},
	} {
		if got, rebuild := Prepare(c.fighters); got != c.want || !slices.Equal(rebuild, c.rebuild) {
			t.Errorf("%s: %s, and rebuild %v", c.name, got, rebuild)
		}
	}
}

func TestAMatchThatTheScoresDidNotDecideSaysWhy(t *testing.T) {
	for _, c := range []struct {
		format  Format
		outcome Outcome
		want    string
	}{
		{Knockout, Outcome{Scores: [2]float64{2, 1}}, ""},
		{Knockout, Outcome{}, "level, so the lower number in the draw goes on"},
		{RoundRobin, Outcome{}, ""},
		{RoundRobin, Outcome{Firsts: [2]int{0, 1}}, "level on score, so the rounds won decide"},
		{Knockout, ForfeitBy([2]string{"", "withdrew"}), "withdrew"},
		{Knockout, ForfeitBy([2]string{"withdrew", "withdrew"}), "withdrew, so the lower number in the draw goes on"},
	} {
		cup := Tournament{Format: c.format, Entrants: 2, Outcomes: map[Slot]Outcome{{}: c.outcome}}
		if got := cup.Rounds()[0][0].Note(); got != c.want {
			t.Errorf("%s, %+v: %q, want %q", c.format, c.outcome, got, c.want)
		}
	}
}
