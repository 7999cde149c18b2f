package league

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

// simulate runs a comparison in which NEW's share is OLD's plus a trial's difference.
func simulate(plan Plan, difference func(opponent int) float64) *Comparison {
	c := Compare(plan)
	for number := 0; !c.Done(); number += trialBattles {
		d := difference(number / trialBattles % plan.Opponents)
		for i := range trialBattles {
			c.Add(number+i, 0.5+float64(i%2)*d)
		}
	}
	return c
}

func TestEqualBotsAreCalledDifferentAtMostOneTimeInTwenty(t *testing.T) {
	const runs = 1000
	r := rand.New(rand.NewPCG(1, 1))
	coin := func() float64 { return float64(r.IntN(2)) }
	for _, c := range []struct {
		name       string
		opponents  int
		difference func(opponent int) float64
	}{
		{"ordinary noise", 1, func(int) float64 { return 0.06 * r.NormFloat64() }},
		{"very little noise", 1, func(int) float64 { return 0.005 * r.NormFloat64() }},
		{"battles of one round, won or lost outright", 1, func(int) float64 { return (coin() + coin() - coin() - coin()) / 2 }},
		{"a change that seldom comes into play", 1, func(int) float64 { return coin() * coin() * coin() * 0.2 * r.NormFloat64() }},
		{"small gains that pay for rare losses", 1, func(int) float64 { return 0.03 * (1 - r.ExpFloat64()) }},
		{"the same, three times as large", 1, func(int) float64 { return 0.09 * (1 - r.ExpFloat64()) }},
		{"one noisy opponent of eight", 8, func(o int) float64 { return math.Max(0.002, float64(1-o)*0.15) * r.NormFloat64() }},
		{"gains against one opponent that losses against another cancel", 2, func(o int) float64 { return 0.2*float64(o) - 0.1 + 0.06*r.NormFloat64() }},
	} {
		alarms := 0
		for range runs {
			// A look after every pass to the end of the budget, with no stop for a negligible difference.
			opponents := make([]series, c.opponents)
			for range DefaultBattles / trialBattles / c.opponents {
				for o := range opponents {
					opponents[o].add(c.difference(o))
				}
				if e := estimate(opponents...); e.Interval[0] > 0 || e.Interval[1] < 0 {
					alarms++
					break
				}
			}
		}
		t.Logf("%s: %.1f%%", c.name, 100*float64(alarms)/runs)
		if alarms > runs/20 {
			t.Errorf("%s: called different in %d of %d comparisons", c.name, alarms, runs)
		}
	}
}

func TestARealDifferenceIsFoundSoonerTheLessNoiseThereIs(t *testing.T) {
	const runs = 200
	r := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		gain, noise float64
		within      int
	}{{0.2, 0.06, 90}, {0.05, 0.06, 140}, {0.02, 0.06, 500}, {0.02, 0.01, 100}, {-0.02, 0.01, 100}} {
		battles, covered := 0, 0
		for range runs {
			report := simulate(
				Plan{Opponents: 1, MaxBattles: DefaultBattles},
				func(int) float64 { return c.gain + c.noise*r.NormFloat64() },
			).Report()
			if want := map[bool]Verdict{true: Better, false: Worse}[c.gain > 0]; report.Verdict != want {
				t.Fatalf("%+v: %+v", c, report)
			}
			if battles += report.Battles; report.Interval[0] <= c.gain && c.gain <= report.Interval[1] {
				covered++
			}
		}
		t.Logf("difference %v, noise %v: %d battles on average", c.gain, c.noise, battles/runs)
		if battles/runs > c.within || covered < runs*95/100 {
			t.Errorf("%+v took %d battles on average, and %d intervals of %d held", c, battles/runs, covered, runs)
		}
	}
}

func TestVersionsThatPlayAlikeDoNotUseUpTheBudget(t *testing.T) {
	report := simulate(Plan{Opponents: 1, MaxBattles: DefaultBattles}, func(int) float64 { return 0 }).Report()
	if report.Verdict != Undecided || report.Stop != Negligible || report.Battles > 200 || report.Difference != 0 {
		t.Errorf("%+v", report)
	}
}

func TestTheOrderInWhichBattlesEndChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := Plan{
			Opponents:  rapid.IntRange(1, 3).Draw(t, "opponents"),
			MaxBattles: rapid.IntRange(12, 150).Draw(t, "budget"),
		}
		r, gain := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.Float64Range(0, 0.4).Draw(t, "gain")
		inOrder, shuffled := Compare(plan), Compare(plan)
		shares := make([]float64, plan.MaxBattles+20)
		for number := range shares {
			shares[number] = r.Float64()/2 + gain*float64(number%2)
			inOrder.Add(number, shares[number])
		}
		for _, number := range append(r.Perm(len(shares))[:10], r.Perm(len(shares))...) {
			shuffled.Add(number, shares[number])
		}
		if got, want := shuffled.Report(), inOrder.Report(); got != want || got.Stop == "" ||
			got.Battles > plan.MaxBattles ||
			!reflect.DeepEqual(shuffled.Worst(), inOrder.Worst()) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestATrialHasEachVersionInEachSeatOnOneSeed(t *testing.T) {
	plan := Plan{Seed: 7, Opponents: 3}
	seeds := map[int64]bool{}
	for trial := range 9 {
		seed := plan.Bout(4 * trial).Seed
		seeds[seed] = true
		for i, want := range []Bout{{New: false, Seat: 0}, {New: true, Seat: 0}, {New: false, Seat: 1}, {New: true, Seat: 1}} {
			if want.Seed, want.Opponent = seed, trial%3; plan.Bout(4*trial+i) != want {
				t.Errorf("battle %d is %+v, want %+v", 4*trial+i, plan.Bout(4*trial+i), want)
			}
		}
	}
	if len(seeds) != 9 {
		t.Errorf("9 trials have %d seeds", len(seeds))
	}
}

func TestTheWorstPairsAreThoseInWhichNewFellFurthestBehind(t *testing.T) {
	c := Compare(Plan{Opponents: 1, MaxBattles: 8})
	for number, share := range []float64{0.1, 0.1, 0.9, 0.5, 0.2, 0.8, 0.6, 0.5} {
		c.Add(number, share)
	}
	if want := []Setback{{2, 3, 0.9, 0.5}, {6, 7, 0.6, 0.5}, {0, 1, 0.1, 0.1}}; !reflect.DeepEqual(c.Worst(), want) {
		t.Errorf("got %v, want %v", c.Worst(), want)
	}
}
