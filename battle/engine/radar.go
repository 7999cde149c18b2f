package engine

import "github.com/gunheat/gunheat/battle/engine/trig"

const radarRange = 1200

func (w *World) sweepRadars(order []int) {
	for _, seat := range order {
		if t := &w.Tanks[seat]; t.Alive() {
			t.radarLocked = t.scans && t.wasAligned && t.GunHeading == t.RadarHeading
			if t.scans && !t.Droid {
				w.sweepRadar(t, order)
			}
		}
	}
}

// sweepRadar reports every tank, ally or not, whose box touches the sector that the radar passed over.
func (w *World) sweepRadar(t *Tank, order []int) {
	t.RadarSweep = t.RadarHeading - t.radarWas
	if t.RadarSweep < -pi {
		t.RadarSweep += 2 * pi
	} else if t.RadarSweep > pi {
		t.RadarSweep -= 2 * pi
	}
	var beam beam
	beam.follow(t)
	for _, seat := range order {
		other := &w.Tanks[seat]
		offset := point{other.X - t.X, other.Y - t.Y}
		if eitherNegative(beam.past(offset)) || other == t || !other.Alive() {
			continue
		}
		seen, sure := beam.quickTest(offset)
		if !sure {
			seen = newSector(point{t.X, t.Y}, t.radarWas, t.RadarSweep).touches(&other.box)
		}
		if seen {
			w.raise(t, &Event{
				Type: ScannedRobot, Seat: seat,
				Bearing: WrapRel(t.headingTo(other) - t.Heading), Distance: trig.Hypot(offset.x, offset.y),
				Energy: other.Energy, Heading: other.Heading, Velocity: other.Velocity,
			})
		}
	}
}
