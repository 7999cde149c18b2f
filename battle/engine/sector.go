package engine

import (
	"math"

	"github.com/gunheat/gunheat/battle/engine/trig"
)

// sector is a radar's sweep in the terms of the Java shape that Robocode tests it with, so that it
// is rounded the same way. Its angles are degrees, clockwise from the +x axis.
type sector struct {
	// square is the box around the whole circle.
	square           box
	start, extent    float64
	centre, from, to point
}

const radarDiameter = 2 * radarRange

func newSector(at point, heading, sweep float64) sector {
	x, y := at.x-radarRange, at.y-radarRange
	s := sector{
		square: box{x, y, x + radarDiameter, y + radarDiameter},
		start:  180 * WrapAbs(heading-pi/2) / pi, extent: 180 * sweep / pi,
		centre: point{x + radarRange, y + radarRange},
	}
	s.from, s.to = s.rim(-s.start), s.rim(-s.start-s.extent)
	return s
}

func (s *sector) rim(degrees float64) point {
	sin, cos := trig.Sincos(Rad(degrees))
	return point{
		s.square.left + mul(mul(cos, 0.5)+0.5, radarDiameter),
		s.square.bottom + mul(mul(sin, 0.5)+0.5, radarDiameter),
	}
}

func (s sector) touches(b *box) bool {
	if b.meets(s.centre, s.from) {
		return true
	}
	if s.extent == 0 || !b.overlaps(&s.square) {
		return false
	}
	return s.pokesInto(b) || b.meets(s.centre, s.to) ||
		s.holds(b.left, b.bottom) || s.holds(b.right, b.bottom) || s.holds(b.left, b.top) || s.holds(b.right, b.top)
}

// pokesInto reports whether the sector's farthest point along an axis reaches the box.
func (s *sector) pokesInto(b *box) bool {
	inRow := b.bottom <= s.centre.y && s.centre.y <= b.top
	inColumn := b.left <= s.centre.x && s.centre.x <= b.right
	return inRow && s.sweeps(0) && max(s.from.x, s.to.x, s.centre.x) < b.right ||
		inRow && s.sweeps(180) && min(s.from.x, s.to.x, s.centre.x) > b.left ||
		inColumn && s.sweeps(90) && min(s.from.y, s.to.y, s.centre.y) > b.bottom ||
		inColumn && s.sweeps(270) && max(s.from.y, s.to.y, s.centre.y) < b.top
}

func (s *sector) holds(x, y float64) bool {
	x = (x-s.square.left)/radarDiameter - 0.5
	y = (y-s.square.bottom)/radarDiameter - 0.5
	return mul(x, x)+mul(y, y) < 0.25 && s.sweeps(-Deg(trig.Atan2(y, x)))
}

func (s *sector) sweeps(degrees float64) bool {
	offset := fold(degrees) - fold(s.start)
	if s.extent < 0 {
		offset = -offset
	}
	if offset < 0 {
		offset += 360
	}
	return offset >= 0 && offset < math.Abs(s.extent)
}

// fold brings degrees into the range above −180 and up to 180.
func fold(degrees float64) float64 {
	if degrees > 180 {
		return degrees - 360
	}
	if degrees <= -180 {
		return degrees + 360
	}
	return degrees
}
