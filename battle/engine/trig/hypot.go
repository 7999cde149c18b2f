package trig

import "math"

// Hypot returns the length of the offset (x, y).
func Hypot(x, y float64) float64 {
	long, short := math.Abs(x), math.Abs(y)
	if magnitude(short) > magnitude(long) {
		long, short = short, long
	}
	switch {
	case math.IsInf(long, 0) || math.IsInf(short, 0):
		return math.Inf(1)
	case short == 0 || magnitude(long)-magnitude(short) > 60<<exponentShift:
		return long + short
	// The squares must neither overflow nor vanish.
	case long > 0x1p500:
		return 0x1p600 * length(mul(long, 0x1p-600), mul(short, 0x1p-600))
	case short < 0x1p-1022:
		// fdlibm splits these by the words that they had before scaling.
		return 0x1p-1022 * splitLength(mul(long, 0x1p1022), mul(short, 0x1p1022), magnitude(long), magnitude(short))
	case short < 0x1p-500:
		return 0x1p-600 * length(mul(long, 0x1p600), mul(short, 0x1p600))
	}
	return length(long, short)
}

func length(long, short float64) float64 {
	return splitLength(long, short, magnitude(long), magnitude(short))
}

// splitLength sums the squares with each side split after its word, so that the largest product is exact.
func splitLength(long, short float64, longWord, shortWord int32) float64 {
	difference := long - short
	if difference > short {
		upper := fromWord(longWord)
		return math.Sqrt(mul(upper, upper) + (mul(short, short) + mul(long-upper, long+upper)))
	}
	upperTwice, upperShort := fromWord(longWord+1<<exponentShift), fromWord(shortWord)
	cross := mul(upperTwice, short-upperShort) + mul((long+long)-upperTwice, short)
	return math.Sqrt(mul(upperTwice, upperShort) + (mul(difference, difference) + cross))
}
