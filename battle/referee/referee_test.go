package referee_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/enginetest"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
)

// recipeFor has a seat in each of the given teams.
func recipeFor(rounds int, teams ...int) recipe.Recipe {
	r := recipe.Default()
	r.Seed, r.Rounds = 7, rounds
	for _, team := range teams {
		r.Seats = append(r.Seats, recipe.Seat{Name: "bot", Team: team})
	}
	return r
}

func newReferee(r recipe.Recipe) *referee.Referee {
	return referee.New(r, make([]engine.Kind, len(r.Seats)))
}

func brawl(r recipe.Recipe, watch func(*frame.Frame)) frame.Result {
	ref, brawl := newReferee(r), enginetest.NewBrawl(1)
	var f frame.Frame
	for ref.NextRound() {
		for !ref.RoundOver() {
			ref.Step(brawl.Orders(ref.World()))
			if watch != nil {
				ref.Frame(&f)
				watch(&f)
			}
		}
	}
	return ref.Result()
}

func TestFramesCountTheTicksAndAgreeWithTheResult(t *testing.T) {
	frames, impacts := 0, map[string]int{}
	var scores []float64
	result := brawl(recipeFor(5, 0, 0, 0), func(f *frame.Frame) {
		want, _ := json.Marshal(f)
		got, _ := f.AppendJSON(nil)
		if f.Seq != frames || string(got) != string(want) ||
			strings.Contains(string(got), "null") {
			t.Fatalf("frame %d:\n got %s\nwant %s", frames, got, want)
		}
		frames, scores = frames+1, scores[:0]
		for _, tank := range f.Tanks {
			scores = append(scores, tank.Score)
		}
		for _, impact := range f.Impacts {
			impacts[impact.Type]++
		}
	})
	ticks := 0
	for _, round := range result.Rounds {
		ticks += round.DecidedAt + 150
	}
	if result.Ticks != frames || ticks != frames || len(result.Rounds) != 5 || result.Teams != nil {
		t.Errorf("%d frames, and the result is %+v", frames, result)
	}
	if len(impacts) != 7 {
		t.Errorf("not every kind of impact was shown: %v", impacts)
	}
	for seat, bot := range result.Bots {
		better := slices.DeleteFunc(
			slices.Clone(result.Bots),
			func(b frame.BotResult) bool { return b.Score.Total <= bot.Score.Total },
		)
		if bot.Rank != len(better)+1 || scores[seat] != frame.Round(bot.Score.Total) {
			t.Errorf("seat %d ends the last frame on %v, and has the result %+v", seat, scores[seat], bot)
		}
	}
}

func TestATeamsResultSumsItsMembers(t *testing.T) {
	result := brawl(recipeFor(2, 1, 1, 0, 2, 2), nil)
	var seats [][]int
	for _, team := range result.Teams {
		seats = append(seats, team.Seats)
		total, firsts := 0.0, 0
		for _, seat := range team.Seats {
			total, firsts = total+result.Bots[seat].Score.Total, firsts+result.Bots[seat].Firsts
		}
		better := slices.DeleteFunc(
			slices.Clone(result.Teams),
			func(o frame.TeamResult) bool { return o.Score.Total <= team.Score.Total },
		)
		if math.Abs(team.Score.Total-total) > 1e-9 || team.Firsts != firsts || team.Rank != len(better)+1 {
			t.Errorf("got %+v, want a total of %v and %d firsts", team, total, firsts)
		}
	}
	if diff := cmp.Diff([][]int{{0, 1}, {2}, {3, 4}}, seats); diff != "" {
		t.Error(diff)
	}
}

func TestTheHashFollowsTheFieldAndNotNamesOrFuel(t *testing.T) {
	r := recipeFor(1, 0, 0)
	hash := brawl(r, nil).Hash
	r.Seats[0].Name, r.FuelPerTick = "renamed", recipe.MinFuelPerTick
	if brawl(r, nil).Hash != hash {
		t.Error("a name or the fuel changed the hash")
	}
	r.Seed++
	if brawl(r, nil).Hash == hash {
		t.Error("another seed gave the same hash")
	}
}

func TestTanksStartApartAndFixedStartsHoldEveryRound(t *testing.T) {
	r := recipeFor(20, make([]int, 30)...)
	r.Width, r.Height, r.Starts = 400, 400, []recipe.Start{{X: 200, Y: 18, Heading: -90}}
	drawn := map[float64]bool{}
	for ref := newReferee(r); ref.NextRound(); {
		tanks := ref.World().Tanks
		if first := tanks[0]; first.X != 200 || first.Y != 18 || math.Round(engine.Deg(first.GunHeading)) != 270 {
			t.Fatalf("the fixed start is %+v", first.Readings)
		}
		for i, a := range tanks[1:] {
			drawn[a.X] = true
			overlaps := slices.ContainsFunc(
				tanks[:i+1],
				func(b engine.Tank) bool { return math.Abs(a.X-b.X) < 36 && math.Abs(a.Y-b.Y) < 36 },
			)
			if overlaps || min(a.X, a.Y) < 36 || max(a.X, a.Y) >= 364 {
				t.Fatalf("seat %d starts at %+v", i+1, a.Readings)
			}
		}
	}
	if len(drawn) != 20*29 {
		t.Errorf("only %d starts differ", len(drawn))
	}
}

func TestNoSeatIsFavouredByTheProcessingOrder(t *testing.T) {
	// Two tanks drive into a gap with room for one, and whichever moves second is at fault.
	r := recipeFor(2000, 0, 0)
	r.Starts = []recipe.Start{{X: 100, Y: 300, Heading: 90}, {X: 137.5, Y: 300, Heading: 270}}
	movedSecond := 0
	for ref := newReferee(r); ref.NextRound(); {
		ref.Step(slices.Repeat([]engine.Orders{{Given: engine.GivenDistance, Distance: 10}}, 2))
		if ref.World().Tanks[0].State == engine.Rammed {
			movedSecond++
		}
	}
	if movedSecond < 900 || movedSecond > 1100 {
		t.Errorf("seat 0 moved second in %d of 2000 rounds", movedSecond)
	}
}

func TestColorsShowFromTheNextTickAndOnlyIfWellFormed(t *testing.T) {
	ref := newReferee(recipeFor(1, 0, 0))
	ref.NextRound()
	for _, want := range []frame.Colors{{}, {Body: "#00ff0A"}} {
		ref.Step(make([]engine.Orders, 2))
		ref.SetColors(
			1,
			frame.Colors{Body: "#00ff0A", Gun: "red", Radar: `#00"f00`, Bullet: "a#00ff0", Scan: "#00ff00ff"},
		)
		var f frame.Frame
		if ref.Frame(&f); f.Tanks[1].Colors != want {
			t.Errorf("tick %d: got %+v, want %+v", f.Tick, f.Tanks[1].Colors, want)
		}
	}
}
