package trig

import "math"

// fdlibm chooses its branches by a number's upper 32 bits, called its word here.
const (
	exponentShift = 20
	infinityWord  = 0x7ff00000
)

// magnitude is the word of x without its sign.
func magnitude(x float64) int32 { return int32(math.Float64bits(x)>>32) & math.MaxInt32 }

func fromWord(word int32) float64 { return math.Float64frombits(uint64(word) << 32) }

// upperHalf clears the lower 32 bits of x, so that a product of two such numbers is exact.
func upperHalf(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ math.MaxUint32) }

func mul(a, b float64) float64 { return float64(a * b) }

func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// polynomial evaluates by Horner's rule, with the coefficients from the constant term up.
func polynomial(x float64, coefficients []float64) float64 {
	last := len(coefficients) - 1
	sum := coefficients[last]
	for i := last - 1; i >= 0; i-- {
		sum = mulAdd(x, sum, coefficients[i])
	}
	return sum
}
