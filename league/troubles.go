package league

import (
	"cmp"

	"github.com/gunheat/gunheat/battle/frame"
)

// Troubles tallies what went wrong in a bot over some battles. The zero value means that nothing did.
type Troubles struct {
	Faults       int          `json:"faults" doc:"Crashes, errors in handlers, and rounds lost for want of fuel."`
	SkippedTicks int          `json:"skippedTicks" doc:"Ticks in which it gave no orders for want of fuel."`
	FirstFault   *frame.Fault `json:"firstFault,omitempty" doc:"The first of its faults."`
}

// TroublesOf returns the troubles of each side of one battle, in the order of Sides.
func TroublesOf(result frame.Result) []Troubles {
	seats := make([]Troubles, len(result.Bots))
	for seat, bot := range result.Bots {
		seats[seat] = Troubles{Faults: len(bot.Faults), SkippedTicks: bot.SkippedTicks}
		if len(bot.Faults) > 0 {
			first := bot.Faults[0]
			seats[seat].FirstFault = &first
		}
	}
	if len(result.Teams) == 0 {
		return seats
	}
	sides := make([]Troubles, len(result.Teams))
	for side, team := range result.Teams {
		for _, seat := range team.Seats {
			sides[side].Add(seats[seat])
		}
	}
	return sides
}

// Add counts the troubles of a later battle. Add battles in their plan's order, so that the first
// fault does not depend on which battle happened to end first.
func (t *Troubles) Add(later Troubles) {
	t.Faults += later.Faults
	t.SkippedTicks += later.SkippedTicks
	t.FirstFault = cmp.Or(t.FirstFault, later.FirstFault)
}

// Public leaves out the first fault, whose text comes from the bot and is private to its owner.
func (t Troubles) Public() Troubles {
	t.FirstFault = nil
	return t
}
