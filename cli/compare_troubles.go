package cli

import (
	"maps"
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/league"
)

// playedBout is all that a comparison keeps of a battle. It is also a line of the journal.
type playedBout struct {
	Battle   int             `json:"battle"`
	Share    float64         `json:"share"`
	Version  league.Troubles `json:"version,omitzero"`
	Opponent league.Troubles `json:"opponent,omitzero"`
}

func summariseBout(plan league.Plan, number int, result frame.Result) playedBout {
	bout := plan.Bout(number)
	troubles := league.TroublesOf(result)
	return playedBout{
		Battle:   number,
		Share:    bout.Share(league.Sides(result)),
		Version:  troubles[bout.Seat],
		Opponent: troubles[1-bout.Seat],
	}
}

// record counts a battle that was just played, or was found in the journal.
func (run comparing) record(played playedBout) {
	run.Add(played.Battle, played.Share)
	if played.Version != (league.Troubles{}) || played.Opponent != (league.Troubles{}) {
		run.troubled[played.Battle] = played
	}
}

// tallyTroubles covers the battles that the verdict rests on. Others were played only because a core was free.
func (run comparing) tallyTroubles(report *compareReport) {
	for _, number := range slices.Sorted(maps.Keys(run.troubled)) {
		if number >= report.Battles {
			break
		}
		bout := run.plan.Bout(number)
		played := run.troubled[number]
		if bout.New {
			report.New.Add(played.Version)
		} else {
			report.Old.Add(played.Version)
		}
		report.Opponents[bout.Opponent].Add(played.Opponent)
	}
}
