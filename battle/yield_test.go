package battle_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/internal/costs"
)

var errStopped = errors.New("stopped by its payer")

// countingPayer stops a job at its stopAt'th offer to yield.
type countingPayer struct {
	costs.Payer
	yields, stopAt int
}

func (p *countingPayer) Yield() error {
	p.yields++
	if p.yields == p.stopAt {
		return errStopped
	}
	return nil
}

func TestABattleYieldsInsideATickAndIsTheSameForIt(t *testing.T) {
	busy := build(t, script("Robot", `static table = Array.from({ length: 5000 }, Math.random);
		run() { for (let i = 0; i < 2000; i++); this.ahead(50); for (;;); }`))
	modules := [][]byte{busy, sample(t, "duck")}
	r := settings(1, "busy", "duck")
	r.FuelPerTick = 100_000
	startFor := func(payer *countingPayer) (*battle.Battle, error) {
		return runner.Start(costs.With(t.Context(), payer), r, modules, battle.Options{Record: true})
	}

	payer := &countingPayer{}
	b, err := startFor(payer)
	if err != nil {
		t.Fatal(err)
	}
	whileLoading := payer.yields
	shared := finish(t, b)
	alone := play(t, r, modules...)
	if !reflect.DeepEqual(shared, alone) {
		t.Errorf("yielding changed the battle from %+v to %+v", alone.Result, shared.Result)
	}
	// The endless loop's trial alone takes 5000 slices of fuel.
	if whileLoading < 20 || payer.yields < 5000 {
		t.Errorf("it yielded %d times while loading, and %d in all", whileLoading, payer.yields)
	}

	_, err = startFor(&countingPayer{stopAt: whileLoading / 2})
	if !errors.Is(err, errStopped) {
		t.Errorf("stopping it while it loads gave %v", err)
	}
	for _, stopAt := range []int{whileLoading + 5, payer.yields - 4000} {
		stopper := &countingPayer{stopAt: stopAt}
		b, err := startFor(stopper)
		if err != nil {
			t.Fatal(err)
		}
		for b.Step() {
		}
		if !errors.Is(b.Err(), errStopped) || stopper.yields != stopAt {
			t.Errorf("told to stop at yield %d, it went on to %d, and gave %v", stopAt, stopper.yields, b.Err())
		}
		b.Close()
	}
}

func TestABattleYieldsBetweenBotsThatEachDoLittle(t *testing.T) {
	modules := slices.Repeat([][]byte{sample(t, "duck")}, 16)
	payer := &countingPayer{}
	r := settings(1, slices.Repeat([]string{"duck"}, 16)...)
	b, err := runner.Start(costs.With(t.Context(), payer), r, modules, battle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	b.Step()
	before := payer.yields
	b.Step()
	if payer.yields == before {
		t.Error("a whole tick went by with no offer to yield")
	}
}
