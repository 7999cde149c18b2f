// Package enginetest gives tests seeded orders that reach all parts of the rules, with no bot to run.
package enginetest

import (
	"math"
	"math/rand/v2"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/trig"
)

// Brawl drives every tank: it wanders, rams and shoots. Its orders are the same on every processor.
type Brawl struct {
	// Wild adds penalties, messages, and numbers that no sensible bot would give.
	Wild   bool
	chance *rand.PCG
	orders []engine.Orders
}

// NewBrawl returns a brawl that depends only on the seed.
func NewBrawl(seed uint64) *Brawl { return &Brawl{chance: rand.NewPCG(seed, 0)} }

// Orders returns each seat's orders for the world's next tick. The next call reuses the slice.
func (b *Brawl) Orders(w *engine.World) []engine.Orders {
	b.orders = b.orders[:0]
	for seat := range w.Tanks {
		o := b.fight(&w.Tanks[seat], &w.Tanks[b.below(len(w.Tanks))])
		if b.Wild && b.below(8) == 0 {
			b.runWild(&o, len(w.Tanks))
		}
		b.orders = append(b.orders, o)
	}
	return b.orders
}

func (b *Brawl) fight(t, target *engine.Tank) (o engine.Orders) {
	toTarget := trig.Atan2(target.X-t.X, target.Y-t.Y)
	switch b.below(40) {
	case 0:
		o.Given = engine.GivenDistance | engine.GivenTurn
		o.Distance = b.within(400)
		o.Turn = b.within(3)
	case 1:
		o.Given = engine.GivenDistance | engine.GivenTurn
		o.Distance = 300
		o.Turn = engine.WrapRel(toTarget - t.Heading)
	case 2:
		o.Given, o.RadarTurn = engine.GivenRadarTurn, b.within(20)
	case 3:
		o.Given = engine.GivenAdjust
		o.Adjust = engine.Adjust(b.below(8))
		o.Scan = true
	case 4, 5, 6, 7, 8, 9:
		if !t.Allied(target) && target.Alive() {
			o.Given = engine.GivenGunTurn
			o.GunTurn = engine.WrapRel(toTarget - t.GunHeading)
		}
	case 10, 11, 12:
		o.Given = engine.GivenPower | engine.GivenAssist
		o.Power = 2 + b.within(2)
		o.Assist = engine.WrapAbs(toTarget)
	}
	return o
}

func (b *Brawl) runWild(o *engine.Orders, seats int) {
	odd := [...]float64{
		math.NaN(),
		math.Inf(1),
		math.Inf(-1),
		math.MaxFloat64,
		-1e300,
		5e-324,
		math.Copysign(0, -1),
		1,
		-7,
		30,
	}
	for _, number := range [...]*float64{&o.Distance, &o.Turn, &o.GunTurn, &o.RadarTurn, &o.MaxVelocity, &o.MaxTurnRate, &o.Power, &o.Assist} {
		*number = odd[b.below(len(odd))]
	}
	o.Given = engine.Given(b.chance.Uint64())
	o.Adjust = engine.Adjust(b.chance.Uint64())
	o.Resumed = b.below(4) == 0
	o.Disable = b.below(400) == 0
	o.Forfeit = b.below(400) == 0
	o.Messages = []engine.Message{{To: b.below(seats+4) - 2, Text: "a team's secret"}}
}

func (b *Brawl) below(n int) int { return int(b.chance.Uint64() % uint64(n)) }

// within is a number from −size up to size, rounded so that no caller's sum is fused with it.
func (b *Brawl) within(size float64) float64 {
	return float64(float64(int64(b.chance.Uint64())>>11) * (size / (1 << 52)))
}
