package optimize

import (
	"math"
	"math/bits"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

func simplerArithmetic(f *ir.Func, v *ir.Value) *ir.Value {
	normalize(f, v)
	first := v.Args[0]
	last := v.Args[len(v.Args)-1]
	if first.IsConstant() && last.IsConstant() {
		if result, ok := ir.Fold(v, first.AsConstant(), last.AsConstant()); ok {
			return f.Number(v.Type, result)
		}
		return nil
	}
	if !last.IsZero() {
		return nil
	}
	switch v.Op {
	case ir.Eq, ir.Ne:
		if first.Type == ir.Reference && isNeverNull(f, first) {
			return f.Number(ir.Int, ir.Truth(v.Op == ir.Ne))
		}
	case ir.Add, ir.Sub, ir.Or, ir.Xor, ir.Shl, ir.Shr, ir.UShr:
		if v.Type == ir.Int || v.Type == ir.Long {
			return first
		}
	}
	return nil
}

// normalize rewrites arithmetic with one constant into the form that is quickest, and that other passes look for.
func normalize(f *ir.Func, v *ir.Value) {
	if v.Type == ir.Int && (v.Op == ir.Add || v.Op == ir.Mul) && v.Args[0].Op == ir.Const {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	if len(v.Args) != 2 || v.Args[1].Op != ir.Const {
		return
	}
	constant := v.Args[1].Bits
	switch {
	case v.Type == ir.Int && v.Op == ir.Sub:
		v.Op = ir.Add
		v.Args[1] = f.Number(ir.Int, int64(int32(-constant)))
	case v.Type == ir.Int && v.Op == ir.Mul && constant > 0 && bits.OnesCount64(uint64(constant)) == 1:
		v.Op = ir.Shl
		v.Args[1] = f.Number(ir.Int, int64(bits.TrailingZeros64(uint64(constant))))
	case v.Type == ir.Double && v.Op == ir.Div && hasExactReciprocal(constant):
		v.Op = ir.Mul
		v.Args[1] = f.Number(ir.Double, int64(math.Float64bits(1/math.Float64frombits(uint64(constant)))))
	}
	inner := v.Args[0]
	if v.Type == ir.Int && v.Op == ir.Add && inner.Op == ir.Add && inner.Args[1].Op == ir.Const {
		sum := int32(inner.Args[1].Bits + v.Args[1].Bits)
		v.Args[0] = inner.Args[0].Current()
		v.Args[1] = f.Number(ir.Int, int64(sum))
	}
}

// hasExactReciprocal reports whether a double is a power of two, and far from the ends of the range.
func hasExactReciprocal(double int64) bool {
	fraction, exponent := math.Frexp(math.Float64frombits(uint64(double)))
	return math.Abs(fraction) == 0.5 && exponent > -100 && exponent < 100
}

// simplerSelect may also turn a choice of false or true into a negation.
func simplerSelect(f *ir.Func, v *ir.Value) *ir.Value {
	ifTrue, ifFalse, condition := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case condition.Op == ir.Const:
		return v.Args[ir.Truth(condition.Bits == 0)]
	case ifTrue == ifFalse:
		return ifTrue
	case v.Type != ir.Int || ifTrue.Op != ir.Const || ifFalse.Op != ir.Const:
	case ifTrue.Bits == 1 && ifFalse.Bits == 0 && (condition.Op.IsComparison() || condition.Op == ir.InstanceOf):
		return condition
	case ifTrue.Bits == 0 && ifFalse.Bits == 1:
		v.Op = ir.Eq
		v.Args = []*ir.Value{condition, f.Number(ir.Int, 0)}
	}
	return nil
}
