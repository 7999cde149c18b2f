package league

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"github.com/gunheat/gunheat/battle/frame"
)

// MinEntrants and MaxEntrants bound a tournament.
const MinEntrants, MaxEntrants = 2, 256

// Format is a kind of tournament.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin"
	Knockout   Format = "knockout"
)

// TieBreak states how a format's matches and places are decided.
func (f Format) TieBreak() string {
	const match = "A match goes to the higher score, then to more rounds won"
	if f == Knockout {
		return match + ", then to the lower number in the draw. Those who go out in the same round share a place."
	}
	return match + "; otherwise it is half a win each. Places go by wins, " +
		"then by mean share of the score, then by the lower number in the draw."
}

// An entrant is its number in the draw, from 0. These stand in a match where there is none.
const (
	Bye     = -1
	Unknown = -2
)

// Slot is a match's place in a tournament. Both count from 0.
type Slot struct{ Round, Number int }

// Outcome is how a match went, for its two entrants in order.
type Outcome struct {
	Scores   [2]float64 `json:"scores"`
	Firsts   [2]int     `json:"firsts" doc:"Rounds won."`
	Forfeits [2]bool    `json:"forfeits"`

	Faults       [2]int `json:"faults" doc:"Crashes, errors in handlers, and rounds lost for want of fuel."`
	SkippedTicks [2]int `json:"skippedTicks" doc:"Ticks in which it gave no orders for want of fuel."`
	// Reason says why there was no battle to score.
	Reason string `json:"-"`
}

// OutcomeOf returns the outcome of a battle of two sides.
func OutcomeOf(result frame.Result) Outcome {
	var outcome Outcome
	troubles := TroublesOf(result)
	for i, side := range Sides(result) {
		outcome.Scores[i] = side.Score
		outcome.Firsts[i] = side.Firsts
		outcome.Faults[i] = troubles[i].Faults
		outcome.SkippedTicks[i] = troubles[i].SkippedTicks
	}
	return outcome
}

// lead is positive if the first entrant did better, and 0 if nothing parts them.
func (o Outcome) lead() int {
	switch o.Forfeits {
	case [2]bool{false, true}:
		return 1
	case [2]bool{true, false}:
		return -1
	}
	return cmp.Or(cmp.Compare(o.Scores[0], o.Scores[1]), cmp.Compare(o.Firsts[0], o.Firsts[1]))
}

// Match is one battle of a tournament.
type Match struct {
	Slot
	Entrants [2]int
	// Outcome is nil until the match is decided, and for a bye.
	Outcome *Outcome
	// Winner is Unknown until then, and after a round robin's match that nobody won.
	Winner int
}

// Due reports whether the match has both its entrants, and no outcome yet.
func (m Match) Due() bool { return m.Outcome == nil && m.Entrants[0] >= 0 && m.Entrants[1] >= 0 }

// Note says why the scores did not decide the match. It is empty if they did.
func (m Match) Note() string {
	o := m.Outcome
	switch {
	case o == nil:
		return ""
	case o.lead() == 0 && m.Winner >= 0:
		return cmp.Or(o.Reason, "level") + ", so the lower number in the draw goes on"
	case o.Reason == "" && o.Forfeits == [2]bool{} && o.lead() != 0 && o.Scores[0] == o.Scores[1]:
		return "level on score, so the rounds won decide"
	}
	return m.Outcome.Reason
}

// Tournament is all that decides who meets whom. Everything else follows from the outcomes.
type Tournament struct {
	Format   Format
	Entrants int
	Outcomes map[Slot]Outcome
}

// Draw returns each entrant's number, for entrants listed in any fixed order.
func Draw(seed int64, entrants int) []int {
	return rand.New(rand.NewPCG(uint64(seed), 0)).Perm(entrants)
}

// MatchSeed is the seed of a match's battle. Each rerun gets new ones.
func MatchSeed(seed int64, slot Slot, reruns int) int64 {
	return derive(seed, slot.Round, slot.Number, reruns)
}

// Rounds returns every round's matches, as far as the outcomes decide them.
func (t Tournament) Rounds() [][]Match {
	if t.Format == Knockout {
		return t.bracket()
	}
	return t.circle()
}

// Battles is how many matches the tournament has, byes aside.
func (t Tournament) Battles() int {
	if t.Format == Knockout {
		return t.Entrants - 1
	}
	return t.Entrants * (t.Entrants - 1) / 2
}

// Due returns the matches that can be played now. There are none only when the tournament is over.
func (t Tournament) Due() (due []Match) {
	for _, round := range t.Rounds() {
		for _, m := range round {
			if m.Due() {
				due = append(due, m)
			}
		}
	}
	return due
}

// LastCleared is the last round whose outcomes a rerun of a round clears. In a knockout the
// later rounds rest on it.
func (t Tournament) LastCleared(round int) int {
	if t.Format == Knockout {
		return t.depth() - 1
	}
	return round
}

func (t Tournament) depth() int { return bits.Len(uint(t.Entrants - 1)) }

func (t Tournament) match(slot Slot, first, second int) Match {
	m := Match{Slot: slot, Entrants: [2]int{first, second}, Winner: Unknown}
	if second == Bye {
		m.Winner = first
	}
	outcome, decided := t.Outcomes[slot]
	if !decided || !m.Due() {
		return m
	}
	m.Outcome = &outcome
	lead := outcome.lead()
	switch {
	case lead > 0:
		m.Winner = first
	case lead < 0:
		m.Winner = second
	case t.Format == Knockout:
		m.Winner = min(first, second)
	}
	return m
}

// circle schedules a round robin by the circle method: one place stays fixed, and the others rotate around it.
// With an odd number of entrants the fixed place is empty, and whoever faces it has no match in that round.
func (t Tournament) circle() [][]Match {
	turning := t.Entrants - 1 + t.Entrants%2
	rounds := make([][]Match, turning)
	for round := range rounds {
		meet := func(first, second int) {
			rounds[round] = append(rounds[round], t.match(Slot{round, len(rounds[round])}, first, second))
		}
		if turning < t.Entrants {
			meet(round, turning)
		}
		for step := 1; step <= turning/2; step++ {
			meet((round+step)%turning, (round-step+turning)%turning)
		}
	}
	return rounds
}

// bracket schedules a knockout. The lowest numbers in the draw get the byes, all in the first round.
func (t Tournament) bracket() [][]Match {
	line := []int{0}
	for range t.depth() {
		var doubled []int
		for _, entrant := range line {
			opponent := 2*len(line) - 1 - entrant
			if opponent >= t.Entrants {
				opponent = Bye
			}
			doubled = append(doubled, entrant, opponent)
		}
		line = doubled
	}
	rounds := make([][]Match, t.depth())
	for round := range rounds {
		winners := make([]int, len(line)/2)
		for number := range winners {
			m := t.match(Slot{round, number}, line[2*number], line[2*number+1])
			rounds[round] = append(rounds[round], m)
			winners[number] = m.Winner
		}
		line = winners
	}
	return rounds
}
