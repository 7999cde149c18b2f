package league

import (
	"cmp"
	"slices"
)

// Standing is an entrant's line in a tournament's table.
type Standing struct {
	Place    int     `json:"place"`
	Entrant  int     `json:"entrant" doc:"Its number in the draw, from 0."`
	Wins     int     `json:"wins"`
	Draws    int     `json:"draws"`
	Losses   int     `json:"losses"`
	Forfeits int     `json:"forfeits" doc:"The matches that it gave up. They count as losses."`
	Share    float64 `json:"share" doc:"Its mean percentage of a match's score. A forfeit is 0 to 100."`

	Faults       int `json:"faults" doc:"Crashes, errors in handlers, and rounds lost for want of fuel."`
	SkippedTicks int `json:"skippedTicks" doc:"Ticks in which it gave no orders for want of fuel."`
	// survived counts the rounds of a knockout that it has come through.
	survived int
	// shares is a sum of millionths, so that the same results in another order are level.
	shares int64
}

// Standings returns the table so far, best first.
func (t Tournament) Standings() []Standing {
	table := make([]Standing, t.Entrants)
	for _, round := range t.Rounds() {
		for _, m := range round {
			if m.Winner >= 0 {
				table[m.Winner].survived++
			}
			if m.Outcome != nil {
				table[m.Entrants[0]].count(m, 0)
				table[m.Entrants[1]].count(m, 1)
			}
		}
	}
	for i := range table {
		s := &table[i]
		s.Entrant = i
		s.Share = 100 * float64(s.shares) / float64(whole*max(s.Wins+s.Draws+s.Losses, 1))
	}
	slices.SortStableFunc(table, func(a, b Standing) int {
		if t.Format == Knockout {
			return cmp.Or(cmp.Compare(b.survived, a.survived), cmp.Compare(b.Share, a.Share))
		}
		return cmp.Or(cmp.Compare(2*b.Wins+b.Draws, 2*a.Wins+a.Draws), cmp.Compare(b.Share, a.Share))
	})
	for i := range table {
		table[i].Place = i + 1
		if t.Format == Knockout && i > 0 && table[i].survived == table[i-1].survived {
			table[i].Place = table[i-1].Place
		}
	}
	return table
}

func (s *Standing) count(m Match, side int) {
	o := m.Outcome
	s.Faults += o.Faults[side]
	s.SkippedTicks += o.SkippedTicks[side]
	switch {
	case o.Forfeits[side]:
		s.Forfeits++
	case o.Forfeits[1-side]:
		s.shares += whole
	default:
		s.shares += millionths(Share(o.Scores[side], o.Scores[1-side]))
	}
	switch {
	case o.Forfeits[side]:
		s.Losses++
	case m.Winner == m.Entrants[side]:
		s.Wins++
	case m.Winner == Unknown:
		s.Draws++
	default:
		s.Losses++
	}
}
