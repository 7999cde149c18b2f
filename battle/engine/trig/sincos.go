// Package trig gives the results of fdlibm 5.3, and so of Java's StrictMath, to the last bit.
//
// Go's math package uses other algorithms, and a last bit can decide a battle. The order of
// operations is therefore fixed, and every product that feeds a sum is rounded by a float64
// conversion, which stops the compiler from fusing the two.
package trig

import "math"

// Sincos returns the sine and cosine of x. It matches fdlibm up to 2¹⁹·π/2, far beyond any heading.
func Sincos(x float64) (sin, cos float64) {
	if magnitude(x) <= quarterPiWord {
		return sinOfSmall(x), cosOfReduced(x, 0)
	}
	quadrant, head, tail := reduce(x)
	sin, cos = sinOfReduced(head, tail), cosOfReduced(head, tail)
	if quadrant&1 != 0 {
		sin, cos = cos, -sin
	}
	if quadrant&2 != 0 {
		sin, cos = -sin, -cos
	}
	return sin, cos
}

// Under this magnitude, 2⁻²⁷, sin x is x and cos x is 1.
const negligibleAngleWord = 0x3e400000

const sinCubeTerm = -1.66666666666666324348e-01

// sinSeries is the sine's polynomial from its fifth power up, at z = x².
func sinSeries(z float64) float64 {
	p := mulAdd(z, 1.58969099521155010221e-10, -2.50507602534068634195e-08)
	p = mulAdd(z, p, 2.75573137070700676789e-06)
	p = mulAdd(z, p, -1.98412698298579493134e-04)
	return mulAdd(z, p, 8.33333333332248946124e-03)
}

func sinOfSmall(x float64) float64 {
	if magnitude(x) < negligibleAngleWord {
		return x
	}
	z := x * x
	return mulAdd(z*x, mulAdd(z, sinSeries(z), sinCubeTerm), x)
}

func sinOfReduced(head, tail float64) float64 {
	if magnitude(head) < negligibleAngleWord {
		return head
	}
	z := head * head
	cube := z * head
	higher := mulAdd(z, mul(0.5, tail)-mul(cube, sinSeries(z)), -tail)
	return head - (higher - mul(cube, sinCubeTerm))
}

func cosOfReduced(head, tail float64) float64 {
	size := magnitude(head)
	if size < negligibleAngleWord {
		return 1
	}
	z := head * head
	p := mulAdd(z, -1.13596475577881948265e-11, 2.08757232129817482790e-09)
	p = mulAdd(z, p, -2.75573143513906633035e-07)
	p = mulAdd(z, p, 2.48015872894767294178e-05)
	p = mulAdd(z, p, -1.38888888888741095749e-03)
	p = mulAdd(z, p, 4.16666666666666019037e-02)
	higher := mul(z, z*p) - mul(head, tail)

	// From 0.3 up, about x/4 comes off both 1 and x²/2, which keeps their difference exact.
	shift := 0.0
	if size > 0x3fe90000 {
		shift = 0.28125
	} else if size >= 0x3fd33333 {
		shift = fromWord(size - 2<<exponentShift)
	}
	return (1 - shift) - ((mul(0.5, z) - shift) - higher)
}

// π/2 in three pieces of 33 bits, each with what remains after it.
const (
	halfPi1, halfPi1Rest = 1.57079632673412561417e+00, 6.07710050650619224932e-11
	halfPi2, halfPi2Rest = 6.07710050630396597660e-11, 2.02226624879595063154e-21
	halfPi3, halfPi3Rest = 2.02226624871116645580e-21, 8.47842766036889956997e-32
)

// Magnitudes at which the reduction changes its method.
const (
	quarterPiWord       = 0x3fe921fb
	halfPiWord          = 0x3ff921fb
	threeQuartersPiWord = 0x4002d97c
	largestReducedWord  = 0x413921fb
)

// reduce writes x, which is above π/4 in size, as quadrant·π/2 + head + tail.
func reduce(x float64) (quadrant int, head, tail float64) {
	if x < 0 {
		quadrant, head, tail = reduce(-x)
		return -quadrant, -head, -tail
	}
	size := magnitude(x)
	switch {
	case size >= infinityWord:
		return 0, math.NaN(), math.NaN()
	case size > largestReducedWord:
		return reduce(math.Mod(x, 2*math.Pi) + 2*math.Pi)
	case size < threeQuartersPiWord:
		rest, excess := x-halfPi1, halfPi1Rest
		if size == halfPiWord {
			rest, excess = rest-halfPi2, halfPi2Rest
		}
		head = rest - excess
		return 1, head, (rest - head) - excess
	}

	quadrant = int(mulAdd(x, 2/math.Pi, 0.5))
	n := float64(quadrant)
	rest, excess := x-mul(n, halfPi1), mul(n, halfPi1Rest)
	// Near a multiple of π/2 the leading bits cancel, and further pieces must replace them.
	if quadrant >= 32 || size == magnitude(n*(math.Pi/2)) {
		if bitsCancelled(x, rest-excess) > 16 {
			rest, excess = takePiece(rest, mul(n, halfPi2), mul(n, halfPi2Rest))
			if bitsCancelled(x, rest-excess) > 49 {
				rest, excess = takePiece(rest, mul(n, halfPi3), mul(n, halfPi3Rest))
			}
		}
	}
	head = rest - excess
	return quadrant, head, (rest - head) - excess
}

func takePiece(from, piece, pieceRest float64) (rest, excess float64) {
	rest = from - piece
	return rest, pieceRest - ((from - rest) - piece)
}

func bitsCancelled(before, after float64) int32 {
	return magnitude(before)>>exponentShift - magnitude(after)>>exponentShift
}
