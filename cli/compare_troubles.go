package cli

import (
	"maps"
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/league"
)

func summariseBout(plan league.Plan, number int, result frame.Result) series.PlayedBout {
	bout := plan.Bout(number)
	troubles := league.TroublesOf(result)
	return series.PlayedBout{
		Battle:   number,
		Share:    bout.Share(league.Sides(result)),
		Version:  troubles[bout.Seat],
		Opponent: troubles[1-bout.Seat],
	}
}

// record counts a battle that was just played, or was found in the journal.
func (run comparing) record(played series.PlayedBout) {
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
