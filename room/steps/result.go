package steps

import (
	"fmt"
	"hash/fnv"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/room"
)

// Result returns a game's end in the form of a battle's result. If it has no scores, every rank is 0.
func Result(r recipe.Recipe, ending room.Ending, log []byte) frame.Result {
	hash := fnv.New64a()
	_, _ = hash.Write(log) // A hash takes all.
	result := frame.Result{
		Seed:   r.Seed,
		Hash:   fmt.Sprintf("%016x", hash.Sum64()),
		Ticks:  ending.Steps,
		Rounds: []frame.RoundResult{},
	}
	for _, name := range r.CallSigns() {
		result.Bots = append(result.Bots, frame.BotResult{Name: name, Faults: []frame.Fault{}})
	}
	if ending.Scores == nil {
		return result
	}
	for seat, score := range ending.Scores {
		result.Bots[seat].Score.Total = score
		result.Bots[seat].Rank = rankOf(score, ending.Scores)
	}
	sides := sidesOf(r.Seats, ending.Scores)
	if len(sides) < len(r.Seats) {
		result.Teams = sides
	}
	return result
}

// Scores returns the scores in a game's result, or nil if it has none.
func Scores(result *frame.Result) (scores []float64) {
	for _, bot := range result.Bots {
		if bot.Rank > 0 {
			scores = append(scores, bot.Score.Total)
		}
	}
	return scores
}

// sidesOf sums the scores of each team, whose seats are side by side. One who plays alone is a side too.
func sidesOf(seats []recipe.Seat, scores []float64) (sides []frame.TeamResult) {
	var totals []float64
	for i, seat := range seats {
		if i == 0 || seat.Team == 0 || seat.Team != seats[i-1].Team {
			sides = append(sides, frame.TeamResult{})
			totals = append(totals, 0)
		}
		last := len(sides) - 1
		sides[last].Seats = append(sides[last].Seats, i)
		totals[last] += scores[i]
	}
	for i, total := range totals {
		sides[i].Score.Total = total
		sides[i].Rank = rankOf(total, totals)
	}
	return sides
}

func rankOf(score float64, all []float64) int {
	rank := 1
	for _, other := range all {
		if other > score {
			rank++
		}
	}
	return rank
}
