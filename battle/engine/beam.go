package engine

import "math"

// safetyMargin is far larger than any rounding error, even that of a box's single-precision corner.
const safetyMargin = 0.01

// beam is a radar's sweep, for quick tests that need no trigonometry. They rely on its being
// narrower than a right angle: body, gun and radar together turn 75°.
type beam struct {
	// The sweep runs clockwise from the direction left to the direction right.
	left, right point
	// The reaches are how far a box extends to one side of its centre, seen along each edge, plus safetyMargin.
	leftReach, rightReach float64
}

// follow sets the beam to a tank's latest sweep.
func (b *beam) follow(t *Tank) {
	from, to := &b.left, &b.right
	if t.RadarSweep < 0 {
		from, to = to, from
	}
	radar := &t.radarDirection
	radar.face(t.radarWas)
	from.x, from.y = radar.x, radar.y
	if t.RadarHeading == t.bodyDirection.heading {
		*radar = t.bodyDirection
	}
	radar.face(t.RadarHeading)
	to.x, to.y = radar.x, radar.y
	b.leftReach = halfWidthOfBox(b.left) + safetyMargin
	b.rightReach = halfWidthOfBox(b.right) + safetyMargin
}

func halfWidthOfBox(along point) float64 { return mul(halfTank, math.Abs(along.x)+math.Abs(along.y)) }

// past is how far the box at an offset may reach past each edge, towards the inside of the beam.
func (b *beam) past(offset point) (left, right float64) {
	return float64(offset.x*b.left.y) - float64(offset.y*b.left.x) + b.leftReach,
		float64(offset.y*b.right.x) - float64(offset.x*b.right.y) + b.rightReach
}

// eitherNegative tests both signs in one branch. A processor predicts that well, and two branches badly.
func eitherNegative(a, b float64) bool { return int64(math.Float64bits(a)|math.Float64bits(b)) < 0 }

// quickTest decides whether the beam sees the tank at an offset. It is sure unless the box grazes
// the sector, or lies at its tip or rim. The caller must then use the exact test, sector.touches.
func (b *beam) quickTest(offset point) (seen, sure bool) {
	// boxRadius is a little more than the distance from a box's centre to its corner.
	const boxRadius = 26
	pastLeft, pastRight := b.past(offset)
	if eitherNegative(pastLeft, pastRight) {
		return false, true
	}
	alongLeft := mul(offset.x, b.left.x) + mul(offset.y, b.left.y)
	alongRight := mul(offset.x, b.right.x) + mul(offset.y, b.right.y)
	distanceSquared := mul(offset.x, offset.x) + mul(offset.y, offset.y)
	if alongLeft < -boxRadius || distanceSquared > (radarRange+boxRadius)*(radarRange+boxRadius) {
		return false, true
	}
	clearOfEdges := pastLeft > 2*safetyMargin && pastRight > 2*safetyMargin
	clearOfTip := alongLeft > boxRadius && alongRight > boxRadius
	clearOfRim := distanceSquared < (radarRange-boxRadius)*(radarRange-boxRadius)
	seen = clearOfEdges && clearOfTip && clearOfRim
	return seen, seen
}
