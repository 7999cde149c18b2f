package engine

import (
	"math"

	"github.com/gunheat/gunheat/battle/engine/trig"
)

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
	left, right := t.beamEdges()
	for _, seat := range order {
		other := &w.Tanks[seat]
		if other == t || !other.Alive() {
			continue
		}
		offset := point{other.X - t.X, other.Y - t.Y}
		seen, sure := glance(&left, &right, offset)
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

// beamEdges returns the directions between which the radar swept, clockwise from left to right.
func (t *Tank) beamEdges() (left, right direction) {
	t.radarDirection.face(t.radarWas)
	left = t.radarDirection
	if t.RadarHeading == t.bodyDirection.heading {
		t.radarDirection = t.bodyDirection
	}
	t.radarDirection.face(t.RadarHeading)
	if t.RadarSweep < 0 {
		return t.radarDirection, left
	}
	return left, t.radarDirection
}

// glance decides, without trigonometry, whether a beam sees the tank at an offset. It is sure
// unless the box grazes the sector, or lies at its tip or rim; there, only the exact test will do.
// It relies on a beam being narrower than a right angle: body, gun and radar together turn 75°.
func glance(left, right *direction, offset point) (seen, sure bool) {
	const (
		// doubt is far above any rounding, that of the box's single-precision corner included.
		doubt = 0.01
		// boxRadius is a little more than the distance from a box's centre to its corner.
		boxRadius = 26
	)
	// How far the box reaches past each edge, towards the inside of the beam.
	pastLeft := mul(offset.x, left.y) - mul(offset.y, left.x) + left.halfWidthOfBox()
	pastRight := mul(offset.y, right.x) - mul(offset.x, right.y) + right.halfWidthOfBox()
	if pastLeft < -doubt || pastRight < -doubt {
		return false, true
	}
	alongLeft, alongRight := mul(offset.x, left.x)+mul(offset.y, left.y), mul(offset.x, right.x)+mul(offset.y, right.y)
	distanceSquared := mul(offset.x, offset.x) + mul(offset.y, offset.y)
	if alongLeft < -boxRadius || distanceSquared > (radarRange+boxRadius)*(radarRange+boxRadius) {
		return false, true
	}
	seen = pastLeft > doubt && pastRight > doubt && alongLeft > boxRadius && alongRight > boxRadius &&
		distanceSquared < (radarRange-boxRadius)*(radarRange-boxRadius)
	return seen, seen
}

// halfWidthOfBox is how far a box reaches to either side of its centre, seen along the direction.
func (d *direction) halfWidthOfBox() float64 { return mul(halfTank, math.Abs(d.x)+math.Abs(d.y)) }
