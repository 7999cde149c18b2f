package engine

import (
	"math"
	"math/bits"
)

// digest is a fast running hash, which detects accidents and is no defence against a forger.
// Results and replays store its values, so it cannot change without RulesVersion.
type digest uint64

func (d digest) words(a, b uint64) digest {
	// The first mask is a NaN, so that no number in a world can zero the product.
	high, low := bits.Mul64(a^0xfffd1db4e703b4db, b^uint64(d)^0xa0761d6478bd642f)
	return digest(high ^ low)
}

func (d digest) floats(a, b float64) digest { return d.words(math.Float64bits(a), math.Float64bits(b)) }

func (d digest) ints(a, b int) digest { return d.words(uint64(a), uint64(b)) }

func (d digest) score(s Score) digest {
	return d.floats(s.Survival, s.LastSurvivor).floats(s.BulletDamage, s.BulletBonus).floats(s.RamDamage, s.RamBonus)
}

// HashField extends a hash of the earlier ticks with what can be seen on the field now. It leaves
// out orders, so bots that make the same moves by other commands give the same hash.
func (w *World) HashField(earlier uint64) uint64 {
	d := digest(earlier).ints(w.Tick, len(w.Bullets))
	for i := range w.Tanks {
		t := &w.Tanks[i]
		d = d.floats(t.X, t.Y).floats(t.Heading, t.GunHeading).floats(t.RadarHeading, t.Energy).
			words(math.Float64bits(t.GunHeat), uint64(t.State))
	}
	for i := range w.Bullets {
		d = d.floats(w.Bullets[i].X, w.Bullets[i].Y)
	}
	return uint64(d)
}

// Checksum covers all the state on which later ticks depend, beyond the setup. Two worlds with the
// same checksum stay in step under the same orders.
func (w *World) Checksum() uint64 {
	d := digest(w.HashField(0)).ints(w.Round, w.TotalTicks).ints(w.DecidedAt, w.idleTicks).floats(w.lostEnergy, 0)
	for i := range w.Tanks {
		d = w.Tanks[i].hashHidden(d)
	}
	for i := range w.Bullets {
		b := &w.Bullets[i]
		d = d.ints(b.Seat, b.ID).floats(b.Heading, b.Power).floats(b.previous.x, b.previous.y)
	}
	for _, damage := range w.damageDone {
		d = d.floats(damage, 0)
	}
	return uint64(d)
}

func (t *Tank) hashHidden(d digest) digest {
	flags := int(t.adjust)
	for _, set := range [...]bool{t.Winner, t.blocked, t.overshooting, t.radarLocked, t.drained, t.forfeited} {
		flags <<= 1
		if set {
			flags++
		}
	}
	r := &t.Record
	return d.floats(t.Velocity, t.DistanceRemaining).floats(t.TurnRemaining, t.GunTurnRemaining).
		floats(t.RadarTurnRemaining, t.maxVelocity).floats(t.maxTurnRate, 0).
		ints(flags, t.Fired).ints(t.diedAt, r.Firsts).ints(r.Seconds, r.Thirds).ints(r.Shots, r.Hits).
		score(t.roundScore).score(r.Score)
}
