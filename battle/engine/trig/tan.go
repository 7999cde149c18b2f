package trig

import "math"

// The tangent's polynomial from its fifth power up, as two interleaved halves.
var (
	tanOddTerms = [...]float64{
		1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05,
	}
	tanEvenTerms = [...]float64{
		5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05,
	}
)

const (
	tanCubeTerm   = 3.33333333333334091986e-01
	quarterPiRest = 3.06161699786838301793e-17
)

// Tan returns the tangent of x, over the same range as Sincos.
func Tan(x float64) float64 {
	quadrant, head, tail := 0, x, 0.0
	if magnitude(x) > quarterPiWord {
		quadrant, head, tail = reduce(x)
	}
	odd := quadrant&1 != 0
	switch size := magnitude(head); {
	case size >= 0x3fe59428: // 0.6744
		return tanNearQuarterPi(head, tail, odd)
	case size >= 0x3e300000: // 2⁻²⁸
		tail = tanExcess(head, tail)
	case !odd:
		return head
	}
	if odd {
		return negativeReciprocal(head, tail)
	}
	return head + tail
}

// tanExcess is tan(head + tail) − head.
func tanExcess(head, tail float64) float64 {
	z := head * head
	series := mulAdd(z, polynomial(z*z, tanEvenTerms[:]), polynomial(z*z, tanOddTerms[:]))
	cube := z * head
	return mulAdd(z, mulAdd(cube, series, tail), tail) + mul(tanCubeTerm, cube)
}

// tanNearQuarterPi works from the distance to π/4, where the polynomial is still accurate.
func tanNearQuarterPi(head, tail float64, odd bool) float64 {
	if head < 0 {
		return -tanNearQuarterPi(-head, -tail, odd)
	}
	one := 1.0
	if odd {
		one = -1
	}
	x := (math.Pi/4 - head) + (quarterPiRest - tail)
	excess := tanExcess(x, 0)
	tan := x + excess
	return one - mul(2, x-(tan*tan/(tan+one)-excess))
}

// negativeReciprocal is −1/(head + tail), corrected for the rounding of that sum.
func negativeReciprocal(head, tail float64) float64 {
	sum := head + tail
	upper := upperHalf(sum)
	lower := tail - (upper - head)
	estimate := -1 / sum
	rough := upperHalf(estimate)
	return mulAdd(estimate, mulAdd(rough, lower, mulAdd(rough, upper, 1)), rough)
}
