package optimize

import (
	"math/bits"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// divideByMultiplying replaces each busy division of an int by a constant. To multiply is several times as quick.
func divideByMultiplying(f *ir.Func) (changed bool) {
	depths := f.Depths()
	for _, block := range f.Blocks {
		if f.HeatAt(depths[block.ID]) < ir.Busy {
			continue
		}
		var values []*ir.Value
		for _, v := range block.Values {
			if dividesByConstant(v) {
				values = append(values, stepsOfDivision(f, v)...)
				v.ReplaceWith(values[len(values)-1])
				changed = true
			} else {
				values = append(values, v)
			}
		}
		block.Values = values
	}
	return changed
}

func dividesByConstant(v *ir.Value) bool {
	return (v.Op == ir.Div || v.Op == ir.Rem) && v.Type == ir.Int && v.Args[1].Op == ir.Const && v.Args[1].Bits > 1
}

// stepsOfDivision returns the values that replace v, of which the last is the result. They multiply by the
// divisor's reciprocal, scaled up by a power of two, and shift that scale away. This is exact for every int.
func stepsOfDivision(f *ir.Func, v *ir.Value) (steps []*ir.Value) {
	step := func(op ir.Op, kind ir.Type, args ...*ir.Value) *ir.Value {
		steps = append(steps, f.NewValue(op, kind, args...))
		return steps[len(steps)-1]
	}
	dividend, divisor := v.Args[0], v.Args[1]
	shift := int64(31 + bits.Len64(uint64(divisor.Bits-1)))
	reciprocal := 1<<shift/divisor.Bits + 1

	widened := step(ir.Convert, ir.Long, dividend)
	product := step(ir.Mul, ir.Long, widened, f.Number(ir.Long, reciprocal))
	shifted := step(ir.Shr, ir.Long, product, f.Number(ir.Long, shift))
	roundedDown := step(ir.Convert, ir.Int, shifted)
	// Java rounds towards zero, so a negative quotient is one more.
	isNegative := step(ir.UShr, ir.Int, dividend, f.Number(ir.Int, 31))
	quotient := step(ir.Add, ir.Int, roundedDown, isNegative)
	if v.Op == ir.Rem {
		multiple := step(ir.Mul, ir.Int, quotient, divisor)
		step(ir.Sub, ir.Int, dividend, multiple)
	}
	return steps
}
