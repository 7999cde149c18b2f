package league

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
)

// Ladder is one kind of ranked battle.
type Ladder struct {
	Name    string `json:"name"`
	Sides   int    `json:"sides" doc:"The most entries in one battle."`
	MinBots int    `json:"minBots" doc:"The fewest bots in one entry."`
	MaxBots int    `json:"maxBots"`
	Rounds  int    `json:"rounds"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
}

// Ladders lists the ladders, whose fields are as large as RoboRumble's. To change a ladder's settings, change
// Season too.
var Ladders = []Ladder{
	{Name: "duel", Sides: 2, MinBots: 1, MaxBots: 1, Rounds: 10, Width: 800, Height: 600},
	{Name: "melee", Sides: 10, MinBots: 1, MaxBots: 1, Rounds: 5, Width: 1000, Height: 1000},
	{Name: "teams", Sides: 2, MinBots: 2, MaxBots: 5, Rounds: 5, Width: 1200, Height: 1200},
}

// FindLadder returns the ladder of that name.
func FindLadder(name string) (Ladder, bool) {
	i := slices.IndexFunc(Ladders, func(l Ladder) bool { return l.Name == name })
	if i < 0 {
		return Ladder{}, false
	}
	return Ladders[i], true
}

// Season numbers the versions of all that decides a score. Results of two seasons never mix.
func Season(v frame.Versions) int64 {
	return int64(v.Rules)*1_000_000 + int64(v.ABI)*1000 + int64(v.Fuel)
}

// Recipe is a battle between entries, each given as its bots' names.
func (l Ladder) Recipe(seed int64, entries [][]string) recipe.Recipe {
	r := recipe.Default()
	r.Seed = seed
	r.Rounds = l.Rounds
	r.Width = l.Width
	r.Height = l.Height
	for i, names := range entries {
		for _, name := range names {
			seat := recipe.Seat{Name: name}
			if l.MaxBots > 1 {
				seat.Team = i + 1
			}
			r.Seats = append(r.Seats, seat)
		}
	}
	return r
}

// enoughBattles is how many battles against each opponent settle an entry, even if its scores vary too widely for
// its interval ever to become narrow.
const enoughBattles = 50

// Settled reports whether an entry needs no more battles of its own: its APS is known to within a
// margin, in points.
func (l Ladder) Settled(r Record, opponents int, margin float64) bool {
	if opponents == 0 || l.margin(r, opponents) <= margin {
		return true
	}
	return r.Pairings >= int64(opponents) && r.Battles >= enoughBattles*r.Pairings
}

// Contender is an entry that is on a ladder now.
type Contender struct {
	ID     int64
	Record Record
	// Busy is set while it has a battle. It gets one at a time, so a slow bot holds up nobody else.
	Busy bool
	// Awaited is set if a person waits for its place, as nobody does for a sample's.
	Awaited bool
}

// Neediest returns the contenders that are unsettled and have no battle, the least certain first. Those with no
// result yet come before all others, and among them people's entries come before samples.
func (l Ladder) Neediest(field []Contender, margin float64) []Contender {
	opponents := len(field) - 1
	needy := slices.DeleteFunc(
		slices.Clone(field),
		func(c Contender) bool { return c.Busy || l.Settled(c.Record, opponents, margin) },
	)
	need := func(c Contender) float64 {
		switch {
		case c.Record.Pairings > 0:
			return l.margin(c.Record, opponents)
		case c.Awaited:
			return math.Inf(1)
		}
		return math.MaxFloat64
	}
	slices.SortStableFunc(needy, func(a, b Contender) int { return cmp.Compare(need(b), need(a)) })
	return needy
}

// Pair chooses the opponents that would tell most about an entry, and returns them with it in a random order of
// seats. It returns nil if the battle has to wait for a busy opponent.
func (l Ladder) Pair(entry int64, pairings map[int64]Pairing, field []Contender, chance *rand.Rand) []int64 {
	// What one more battle would take off a pairing's variance. Those not yet met come first, and
	// in a random order, which makes an early APS a fair sample of the field.
	gain := func(c Contender) float64 {
		p := pairings[c.ID]
		if p.Battles > 0 {
			return float64(p.meanVariance()) / float64(p.Battles+1)
		}
		return math.MaxFloat32
	}
	others := slices.DeleteFunc(slices.Clone(field), func(c Contender) bool { return c.ID == entry })
	if len(others) == 0 {
		return nil
	}
	chance.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	slices.SortStableFunc(others, func(a, b Contender) int { return cmp.Compare(gain(b), gain(a)) })
	wanted := min(l.Sides-1, len(others))
	best := gain(others[0])
	free := slices.DeleteFunc(others, func(c Contender) bool { return c.Busy })
	if len(free) < wanted || gain(free[0]) < best/2 {
		return nil
	}
	seated := []int64{entry}
	for _, c := range free[:wanted] {
		seated = append(seated, c.ID)
	}
	chance.Shuffle(len(seated), func(i, j int) { seated[i], seated[j] = seated[j], seated[i] })
	return seated
}
