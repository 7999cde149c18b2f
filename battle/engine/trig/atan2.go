package trig

import "math"

// piRest is what π exceeds its nearest float64 by.
const piRest = 1.2246467991473531772e-16

// Atan2 returns the angle of the point (x, y) from the x axis, from −π to π.
func Atan2(y, x float64) float64 {
	var angle float64
	switch scale := (magnitude(y) - magnitude(x)) >> exponentShift; {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case y == 0:
		angle = 0
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		angle = math.Pi / 4
	case x == 0 || math.IsInf(y, 0):
		return math.Copysign(math.Pi/2, y)
	case scale > 60:
		angle = math.Pi / 2
	default:
		angle = atan(math.Abs(y / x))
	}
	if math.Signbit(x) {
		angle = math.Pi - (angle - piRest)
	}
	return math.Copysign(angle, y)
}

// atan takes x ≥ 0, and measures from the nearest of 0, ½, 1, 1½ and infinity.
func atan(x float64) float64 {
	var anchor, anchorRest float64
	switch {
	case x >= 0x1p66:
		return math.Pi / 2
	case x < 0x1p-29:
		return x
	case x < 7.0/16:
		return x - atanDeficit(x)
	case x < 11.0/16:
		x, anchor, anchorRest = mulAdd(2, x, -1)/(2+x), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case x < 19.0/16:
		x, anchor, anchorRest = (x-1)/(x+1), math.Pi/4, quarterPiRest
	case x < 39.0/16:
		x, anchor, anchorRest = (x-1.5)/mulAdd(1.5, x, 1), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	default:
		x, anchor, anchorRest = -1/x, math.Pi/2, 6.12323399573676603587e-17
	}
	return anchor - ((atanDeficit(x) - anchorRest) - x)
}

// atanDeficit is x − atan x, from the polynomial's two interleaved halves.
func atanDeficit(x float64) float64 {
	z := x * x
	w := z * z
	even := mulAdd(w, 1.62858201153657823623e-02, 4.97687799461593236017e-02)
	even = mulAdd(w, even, 6.66107313738753120669e-02)
	even = mulAdd(w, even, 9.09088713343650656196e-02)
	even = mulAdd(w, even, 1.42857142725034663711e-01)
	even = mulAdd(w, even, 3.33333333333329318027e-01)
	odd := mulAdd(w, -3.65315727442169155270e-02, -5.83357013379057348645e-02)
	odd = mulAdd(w, odd, -7.69187620504482999495e-02)
	odd = mulAdd(w, odd, -1.11111104054623557880e-01)
	odd = mulAdd(w, odd, -1.99999999998764832476e-01)
	return mul(x, mul(z, even)+mul(w, odd))
}
