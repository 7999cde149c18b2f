package engine

import (
	"math"

	"github.com/gunheat/gunheat/battle/engine/trig"
)

// These constants are typed, so that each step is rounded as it would be at run time.
const (
	pi               float64 = math.Pi
	radiansPerDegree float64 = 0.017453292519943295
	degreesPerRadian float64 = 57.29577951308232
)

// mul is a product that the compiler may not fuse with a sum.
func mul(a, b float64) float64 { return float64(a * b) }

// Rad converts degrees to radians, as Java does.
func Rad(degrees float64) float64 { return mul(degrees, radiansPerDegree) }

// Deg converts radians to degrees, as Java does.
func Deg(radians float64) float64 { return mul(radians, degreesPerRadian) }

// WrapAbs brings an angle into the range from 0 to 2π. A tiny negative angle gives 2π itself.
func WrapAbs(angle float64) float64 {
	if angle >= 0 && angle < 2*pi {
		return angle
	}
	return wrapAbsSlowly(angle)
}

// wrapAbsSlowly is a separate function so that WrapAbs is small enough to be inlined.
func wrapAbsSlowly(angle float64) float64 {
	angle = withinTurn(angle)
	if angle < 0 {
		return angle + 2*pi
	}
	return angle
}

// WrapRel brings an angle into the range from −π up to π.
func WrapRel(angle float64) float64 {
	angle = withinTurn(angle)
	if angle >= pi {
		return angle - 2*pi
	}
	if angle < -pi {
		return angle + 2*pi
	}
	return angle
}

// withinTurn is math.Mod(angle, 2π), which is slow, with exact short cuts for the usual angles.
func withinTurn(angle float64) float64 {
	size := math.Abs(angle)
	switch {
	case size < 2*pi:
		return angle
	case size < 4*pi:
		return math.Copysign(size-2*pi, angle)
	}
	return math.Mod(angle, 2*pi)
}

// snap wraps a heading, and makes it exactly parallel to a wall if it is within tolerance of that.
func snap(heading float64) float64 {
	heading = WrapAbs(heading)
	for _, square := range [...]float64{0, pi / 2, pi, 3 * pi / 2, 2 * pi} {
		if math.Abs(heading-square) < tolerance {
			return WrapAbs(square)
		}
	}
	return heading
}

// tolerance is the margin within which Robocode takes two numbers to be the same.
const tolerance = 1e-5

// direction is a heading with its sine and cosine, which are its steps along x and y.
type direction struct{ heading, x, y float64 }

func directionOf(heading float64) direction {
	sin, cos := trig.Sincos(heading)
	return direction{heading, sin, cos}
}

func (d *direction) face(heading float64) {
	if heading != d.heading {
		*d = directionOf(heading)
	}
}

// headingTo is the direction from one tank's centre to another's.
func (t *Tank) headingTo(other *Tank) float64 { return trig.Atan2(other.X-t.X, other.Y-t.Y) }
