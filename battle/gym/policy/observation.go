package policy

import (
	"math"
	"strconv"

	"github.com/gunheat/gunheat/battle/engine/trig"
)

// Bound is the most that a feature can be, either way. Most stay within 1.
const Bound = 4

// The units of the features.
const (
	DistanceUnit = 500
	EnergyUnit   = 100
	// wallReach is the distance beyond which a wall is of no concern.
	wallReach = 200
	// staleTicks is the age at which a sighting is as old as can be.
	staleTicks = 20
)

var (
	ownFeatures = [...]string{
		"x", "y", "heading_sin", "heading_cos", "velocity", "energy", "gun_heat", "gun_angle", "radar_angle",
		"wall_ahead", "wall_behind", "wall_right", "wall_left", "others",
		"power_taken", "hit_sin", "hit_cos", "power_landed", "missed", "hit_wall", "hit_tank",
	}
	contactFeatures = [...]string{
		"known",
		"ally",
		"age",
		"distance",
		"bearing_sin",
		"bearing_cos",
		"gun_bearing",
		"radar_bearing",
		"energy",
		"energy_drop",
		"velocity",
		"lateral_velocity",
		"radial_velocity",
		"heading_sin",
		"heading_cos",
		"turn_rate",
	}
)

// ObservationSize is how many features an observation has.
func (i Interface) ObservationSize() int { return len(ownFeatures) + i.Contacts*len(contactFeatures) }

// Features names an observation's entries.
func (i Interface) Features() []string {
	names := append([]string{}, ownFeatures[:]...)
	for n := range i.Contacts {
		for _, name := range contactFeatures {
			names = append(names, "contact"+strconv.Itoa(n)+"."+name)
		}
	}
	return names
}

// Observe writes an observation to the start of out, and forgets the events that it reports.
func (s *Senses) Observe(out []float32) {
	t, k := &s.tank, &s.shocks
	sin, cos := trig.Sincos(t.Heading)
	var hitSin, hitCos float64
	if k.powerTaken > 0 {
		hitSin, hitCos = trig.Sincos(k.hitHeading + math.Pi - t.Heading)
	}
	own := [len(ownFeatures)]float64{
		2*t.X/s.width - 1,
		2*t.Y/s.height - 1,
		sin,
		cos,
		t.Velocity / topSpeed,
		t.Energy / EnergyUnit,
		t.GunHeat,
		wrap(t.GunHeading-t.Heading) / math.Pi,
		wrap(t.RadarHeading-t.Heading) / math.Pi,
		s.wallNearness(
			sin,
			cos,
		),
		s.wallNearness(-sin, -cos),
		s.wallNearness(cos, -sin),
		s.wallNearness(-cos, sin),
		float64(t.Others) / 10,
		k.powerTaken / maxPower,
		hitSin,
		hitCos,
		k.powerLanded / maxPower,
		oneIf(k.missed),
		oneIf(k.wall),
		oneIf(k.ram),
	}
	*k = shocks{}
	out = Put(out[:s.ObservationSize()], own[:])
	for i := range s.contacts {
		c := &s.contacts[i]
		if i < s.Contacts {
			features := c.features(t)
			out = Put(out, features[:])
		}
		c.energyDrop = 0
	}
	clear(out)
}

func (c *contact) features(t *Tank) [len(contactFeatures)]float64 {
	bearingSin, bearingCos := trig.Sincos(c.direction - t.Heading)
	headingSin, headingCos := trig.Sincos(c.Heading - c.direction)
	speed := c.Velocity / topSpeed
	return [...]float64{
		1,
		oneIf(c.Ally),
		float64(min(t.Tick-c.seenAt, staleTicks)) / staleTicks,
		c.distance / DistanceUnit,
		bearingSin,
		bearingCos,
		wrap(c.direction-t.GunHeading) / (math.Pi / 4),
		wrap(c.direction-t.RadarHeading) / (math.Pi / 4),
		c.Energy / EnergyUnit,
		c.energyDrop / maxPower,
		speed,
		speed * headingSin,
		speed * headingCos,
		headingSin,
		headingCos,
		c.turnRate / bodyRate,
	}
}

// wallNearness is 1 if the tank touches a wall in the direction (dx, dy), and 0 if it is far from one.
func (s *Senses) wallNearness(dx, dy float64) float64 {
	return 1 - min(room(s.tank.X, dx, s.width), room(s.tank.Y, dy, s.height), wallReach)/wallReach
}

// room is how far a tank can go before one coordinate, which changes by step, meets a wall.
func room(at, step, size float64) float64 {
	switch {
	case step > 0:
		return (size - halfTank - at) / step
	case step < 0:
		return (halfTank - at) / step
	}
	return wallReach
}

// Put writes features, within Bound, to the start of out, and returns the rest of it.
func Put(out []float32, features []float64) []float32 {
	for i, value := range features {
		// The built-in min and max are several times slower, for NaN's sake.
		if value > Bound {
			value = Bound
		} else if value < -Bound {
			value = -Bound
		}
		out[i] = float32(value)
	}
	return out[len(features):]
}
