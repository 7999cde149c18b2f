package ir

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Fold computes an arithmetic value from its arguments, exactly as the module would. An op with one
// argument ignores the second. It gives up on a division by zero, and on an object's address.
func Fold(v *Value, first, second classes.Constant) (result int64, ok bool) {
	from := v.Args[0].Type
	a, b := first.Bits, second.Bits
	switch {
	case v.Op == Reinterpret:
		return reinterpret(from, v.Type, a), from != Reference && v.Type != Reference
	case from == Reference:
		return Truth((first == second) == (v.Op == Eq)), true
	case from == Float || from == Double:
		return foldFloats(v, toFloat(from, a), toFloat(from, b)), true
	case v.Op >= Eq && v.Op <= Ge:
		return compare(v.Op, a, b), true
	case v.Op == Convert && v.Type == Float:
		return int64(math.Float32bits(float32(a))), true
	case v.Op == Convert && v.Type == Double:
		return int64(math.Float64bits(float64(a))), true
	case (v.Op == Div || v.Op == Rem) && b == 0:
		return 0, false
	}
	result = foldIntegers(v.Op, from, a, b)
	if v.Type == Int {
		result = int64(int32(result))
	}
	return result, true
}

func foldIntegers(op Op, kind Type, a, b int64) int64 {
	width := 8 * kind.Bytes()
	unsigned := uint64(a) << (64 - width) >> (64 - width)
	shift := b & int64(width-1)
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case Rem:
		return a % b
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	case Shl:
		return a << shift
	case Shr:
		return a >> shift
	case UShr:
		return int64(unsigned >> shift)
	case LeadingZeros:
		return int64(width - bits.Len64(unsigned))
	case TrailingZeros:
		return int64(min(bits.TrailingZeros64(unsigned), width))
	case BitCount:
		return int64(bits.OnesCount64(unsigned))
	case ExtendByte:
		return int64(int8(a))
	case ExtendShort:
		return int64(int16(a))
	}
	return a // Convert, between int and long
}

// foldFloats computes floats as doubles. For these ops, rounding twice gives the same as rounding once.
func foldFloats(v *Value, a, b float64) int64 {
	switch v.Op {
	case Add:
		a += b
	case Sub:
		a -= b
	case Mul:
		a *= b
	case Div:
		a /= b
	case Min:
		a = min(a, b)
	case Max:
		a = max(a, b)
	case Neg:
		a = -a
	case Abs:
		a = math.Abs(a)
	case Sqrt:
		a = math.Sqrt(a)
	case Floor:
		a = math.Floor(a)
	case Ceil:
		a = math.Ceil(a)
	case Rint:
		a = math.RoundToEven(a)
	case Eq, Ne, Lt, Le, Gt, Ge:
		return compare(v.Op, a, b)
	}
	return fromFloat(v.Type, a)
}

func compare[T cmp.Ordered](op Op, a, b T) int64 {
	holds := op == Eq && a == b || op == Ne && a != b ||
		op == Lt && a < b || op == Le && a <= b ||
		op == Gt && a > b || op == Ge && a >= b
	return Truth(holds)
}

// Truth returns a boolean as the JVM holds it.
func Truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func toFloat(kind Type, held int64) float64 {
	if kind == Float {
		return float64(math.Float32frombits(uint32(held)))
	}
	return math.Float64frombits(uint64(held))
}

// fromFloat converts to any type. Every NaN becomes the same one, since processors differ in theirs.
func fromFloat(kind Type, x float64) int64 {
	switch {
	case math.IsNaN(x) && kind == Float:
		return 0x7fc00000
	case math.IsNaN(x) && kind == Double:
		return 0x7ff8000000000000
	case math.IsNaN(x):
		return 0
	case kind == Float:
		return int64(math.Float32bits(float32(x)))
	case kind == Double:
		return int64(math.Float64bits(x))
	case kind == Int:
		return int64(min(max(x, math.MinInt32), math.MaxInt32))
	case x >= math.MaxInt64:
		return math.MaxInt64
	}
	return int64(max(x, math.MinInt64))
}

// reinterpret allows for an int being held with its sign extended, and a float without.
func reinterpret(from, to Type, held int64) int64 {
	switch {
	case from == Float:
		return int64(int32(held))
	case to == Float:
		return int64(uint32(held))
	}
	return held
}

// Narrow returns what a value reads as, once it has been stored in a field or an element of a type.
func Narrow(element classfile.Type, held int64) int64 {
	switch element {
	case classfile.Boolean, classfile.Byte:
		return int64(int8(held))
	case classfile.Short:
		return int64(int16(held))
	case classfile.Char:
		return int64(uint16(held))
	}
	return held
}
