package battle_test

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
)

func share(own, other frame.Score) float64 { return own.Total / (own.Total + other.Total) }

func TestEveryLadderSampleBeatsTheDuck(t *testing.T) {
	for _, s := range bots.Samples() {
		if len(s.About) < 10 {
			t.Errorf("the first line of %s should describe it: %q", s.Name, s.About)
		}
		if len(s.Ladders) == 0 || s.Name == "duck" {
			continue
		}
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			p := play(t, settings(3, s.Name, "duck"), sample(t, s.Name), sample(t, "duck"))
			if wantNoTrouble(t, p); share(p.Bots[0].Score, p.Bots[1].Score) < 0.75 {
				t.Errorf("it scored %v to the duck's %v", p.Bots[0].Score.Total, p.Bots[1].Score.Total)
			}
		})
	}
}

func TestTheChampionOutclassesTheSimpleSamples(t *testing.T) {
	for _, name := range []string{"duck", "walls", "spinner", "tracker", "rammer"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := play(t, settings(10, "champion", name), sample(t, "champion"), sample(t, name))
			if wantNoTrouble(t, p); share(p.Bots[0].Score, p.Bots[1].Score) <= 0.9 {
				t.Errorf("it scored %v to %v", p.Bots[0].Score.Total, p.Bots[1].Score.Total)
			}
			if !slices.ContainsFunc(p.private[0], func(part frame.Private) bool { return len(part.Paint) > 10 }) {
				t.Error("it painted nothing")
			}
		})
	}
}

func TestEverySampleTeamBeatsATeamOfDucks(t *testing.T) {
	for _, team := range bots.Teams() {
		r := settings(1)
		r.Width, r.Height = 1200, 1200
		var modules [][]byte
		for seat, name := range slices.Concat(team, slices.Repeat([]string{"duck"}, len(team))) {
			r.Seats = append(r.Seats, recipe.Seat{Name: name, Team: 1 + seat/len(team)})
			modules = append(modules, sample(t, name))
		}
		p := play(t, r, modules...)
		if wantNoTrouble(t, p); p.Teams[0].Rank != 1 || p.Bots[1].Hits == 0 {
			t.Errorf("%v: %+v, and its second member hit %d times", team, p.Teams, p.Bots[1].Hits)
		}
	}
}
