package engine_test

import (
	"fmt"
	"go/build"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/enginetest"
)

// newWorld lines up tanks of every kind, the first four in two teams if there are more than four.
func newWorld(tanks int) (w *engine.World, starts []engine.Start, order []int) {
	setup := engine.Setup{Width: 800, Height: 600, Rounds: 3, GunCoolingRate: 0.1, InactivityTicks: 450}
	for i := range tanks {
		seat := engine.Seat{Kind: engine.Kind{Advanced: i%2 == 0, Droid: i == 3}}
		if tanks > 4 && i < 4 {
			seat.Team = 1 + i/2
		}
		setup.Seats = append(setup.Seats, seat)
		starts = append(
			starts,
			engine.Start{X: float64(50 + 700*i/tanks), Y: float64(100 + 400*(i%2)), Heading: float64(i % 6)},
		)
		order = append(order, i)
	}
	w = engine.New(setup)
	w.StartRound(starts)
	return w, starts, order
}

// brawlWildly calls play for each tick of several battles. play must step the world.
func brawlWildly(t *testing.T, play func(w *engine.World, orders []engine.Orders, order []int) error) {
	for seed := range 12 {
		w, starts, order := newWorld(2 + seed%6)
		brawl := enginetest.NewBrawl(uint64(seed))
		brawl.Wild = true
		for w.Round < 2 {
			slices.Reverse(order)
			if err := play(w, brawl.Orders(w), order); err != nil {
				t.Fatalf("seed %d, round %d, tick %d: %v", seed, w.Round, w.Tick, err)
			}
			if w.RoundOver() {
				w.StartRound(starts)
			}
		}
	}
}

func TestNoOrdersBreakTheWorld(t *testing.T) {
	within := func(x, low, high float64) bool { return x >= low && x <= high }
	brawlWildly(t, func(w *engine.World, orders []engine.Orders, order []int) error {
		w.Step(orders, order)
		for seat, tank := range w.Tanks {
			// Being put back after a ram can leave a tank up to a step past a wall, as in Robocode.
			if !within(tank.X, 10, 790) || !within(tank.Y, 10, 590) || !within(tank.Velocity, -8, 8) ||
				!within(
					tank.Energy,
					0,
					1000,
				) || !within(tank.GunHeat, 0, 3) || !within(w.Score(seat).Total(), 0, 1e5) ||
				!within(min(tank.Heading, tank.GunHeading, tank.RadarHeading), 0, 2*math.Pi) ||
				!within(max(tank.Heading, tank.GunHeading, tank.RadarHeading), 0, 2*math.Pi) ||
				!within(tank.RadarSweep, -engine.Rad(75.01), engine.Rad(75.01)) ||
				math.IsNaN(
					max(tank.DistanceRemaining, tank.TurnRemaining, tank.GunTurnRemaining, tank.RadarTurnRemaining),
				) {
				return fmt.Errorf("seat %d is %+v", seat, tank)
			}
		}
		for _, b := range w.Bullets {
			if !within(b.X, 3, 797) || !within(b.Y, 3, 597) || !within(b.Power, 0.01, 3) {
				return fmt.Errorf("a bullet is %+v", b)
			}
		}
		return nil
	})
}

func TestACopyAtAnyTickPlaysOnAlikeAndApart(t *testing.T) {
	brawlWildly(t, func(w *engine.World, orders []engine.Orders, order []int) error {
		before, twin := w.Checksum(), w.Clone()
		twin.Step(orders, order)
		if w.Checksum() != before {
			return fmt.Errorf("stepping the copy changed the original")
		}
		w.Step(orders, order)
		if w.Checksum() != twin.Checksum() || !slices.Equal(w.Events(0), twin.Events(0)) {
			return fmt.Errorf("the copy went its own way")
		}
		return nil
	})
}

// rehearse records a round, and returns a function that plays its next tick, over and over.
func rehearse(tanks int) (playTick func(), ticks int) {
	w, starts, order := newWorld(tanks)
	var script [][]engine.Orders
	for brawl := enginetest.NewBrawl(1); !w.RoundOver(); {
		script = append(script, slices.Clone(brawl.Orders(w)))
		w.Step(script[w.Tick], order)
	}
	return func() {
		if w.Tick == len(script) {
			w.StartRound(starts)
		}
		w.Step(script[w.Tick], order)
	}, len(script)
}

func TestATickAllocatesNothing(t *testing.T) {
	playTick, ticks := rehearse(10)
	// One run of a whole round, since an average over ticks would round rare allocations away.
	allocations := testing.AllocsPerRun(1, func() {
		for range ticks {
			playTick()
		}
	})
	if allocations != 0 {
		t.Errorf("a round allocated %v times", allocations)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, tanks := range []int{2, 10} {
		b.Run(fmt.Sprint(tanks, " tanks"), func(b *testing.B) {
			playTick, _ := rehearse(tanks)
			for b.Loop() {
				playTick()
			}
		})
	}
}

func TestTheEngineHasNoWayToClocksFilesOrChance(t *testing.T) {
	for _, dir := range []string{".", "trig"} {
		pkg, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if !slices.Contains([]string{"math", "math/bits", "slices"}, path) &&
				!strings.HasSuffix(path, "/engine/trig") {
				t.Errorf("package %s imports %s", pkg.Name, path)
			}
		}
	}
}
