// Package league pairs bots and scores their battles: comparisons of two versions, ladders and
// tournaments. It has no I/O and no clock. Its caller supplies whatever plays a battle.
package league

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
)

// Side is how one bot or one team did in a battle.
type Side struct {
	Score, Survival float64
	// Firsts counts the rounds that it won.
	Firsts int
	// Broken is the fault that took its leader out of every round, if there was one in each.
	Broken *frame.Fault
}

// Teams returns a result's teams in seat order. In a battle without teams, each bot is a team of one.
func Teams(result frame.Result) []frame.TeamResult {
	if len(result.Teams) > 0 {
		return result.Teams
	}
	teams := make([]frame.TeamResult, len(result.Bots))
	for seat, bot := range result.Bots {
		teams[seat] = frame.TeamResult{Seats: []int{seat}, Firsts: bot.Firsts, Score: bot.Score}
	}
	return teams
}

// Sides returns a result's sides, in seat order.
func Sides(result frame.Result) []Side {
	teams := Teams(result)
	sides := make([]Side, len(teams))
	for i, team := range teams {
		sides[i] = Side{
			Score: team.Score.Total, Survival: team.Score.Survival, Firsts: team.Firsts,
			Broken: faultInEveryRound(result.Bots[team.Seats[0]].Faults, len(result.Rounds)),
		}
	}
	return sides
}

func faultInEveryRound(faults []frame.Fault, rounds int) (last *frame.Fault) {
	lost := map[int]bool{}
	for i, fault := range faults {
		if fault.Kind != frame.HandlerFault {
			lost[fault.Round] = true
			last = &faults[i]
		}
	}
	if len(lost) < rounds {
		return nil
	}
	return last
}

// Share is one's part of two scores, from 0 to 1. Two sides that scored nothing have half each.
func Share(own, other float64) float64 {
	if own+other == 0 {
		return 0.5
	}
	return own / (own + other)
}

// derive returns a seed that depends on nothing but another seed and some numbers.
func derive(seed int64, numbers ...int) int64 {
	input := binary.LittleEndian.AppendUint64(nil, uint64(seed))
	for _, n := range numbers {
		input = binary.LittleEndian.AppendUint64(input, uint64(n))
	}
	sum := sha256.Sum256(input)
	return int64(binary.LittleEndian.Uint64(sum[:]) & recipe.MaxSeed)
}
