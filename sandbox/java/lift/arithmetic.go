package lift

import (
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

var binaryOps = map[classfile.Op]ir.Op{
	classfile.Add: ir.Add, classfile.Sub: ir.Sub, classfile.Mul: ir.Mul, classfile.Div: ir.Div, classfile.Rem: ir.Rem,
	classfile.And: ir.And, classfile.Or: ir.Or, classfile.Xor: ir.Xor,
	classfile.Shl: ir.Shl, classfile.Shr: ir.Shr, classfile.UShr: ir.UShr,
}

var comparisons = map[classfile.Condition]ir.Op{
	classfile.Equal: ir.Eq, classfile.NotEqual: ir.Ne,
	classfile.Less: ir.Lt, classfile.LessOrEqual: ir.Le,
	classfile.Greater: ir.Gt, classfile.GreaterOrEqual: ir.Ge,
}

func isInteger(kind ir.Type) bool { return kind == ir.Int || kind == ir.Long }

func (b *builder) binary(in *classfile.Instruction) {
	op := binaryOps[in.Op]
	var right *ir.Value
	if op == ir.Shl || op == ir.Shr || op == ir.UShr {
		right = b.convert(b.pop(ir.Int), in.Type)
	} else {
		right = b.pop(in.Type)
	}
	left := b.pop(in.Type)
	if (op == ir.Div || op == ir.Rem) && isInteger(in.Type) {
		b.compute(ir.ZeroCheck, ir.Void, right)
	}
	switch {
	case op == ir.Div && isInteger(in.Type):
		b.push(b.divide(left, right))
	case op == ir.Rem && !isInteger(in.Type):
		// WebAssembly has no such instruction. A remainder is exact, so doubles serve for floats too.
		remainder := b.callRuntime("Arithmetic", "remainder", b.convert(left, ir.Double), b.convert(right, ir.Double))
		b.push(b.convert(remainder, in.Type))
	default:
		b.push(b.compute(op, in.Type, left, right))
	}
}

// divide treats a divisor of -1 apart. Dividing the smallest number by it traps in WebAssembly, and wraps in Java.
func (b *builder) divide(dividend, divisor *ir.Value) *ir.Value {
	kind := dividend.Type
	byMinusOne := b.compute(ir.Eq, ir.Int, divisor, b.f.Number(kind, -1))
	dividend = b.compute(ir.Select, kind, b.negate(dividend), dividend, byMinusOne)
	divisor = b.compute(ir.Select, kind, b.f.Number(kind, 1), divisor, byMinusOne)
	return b.compute(ir.Div, kind, dividend, divisor)
}

func (b *builder) negate(v *ir.Value) *ir.Value {
	if isInteger(v.Type) {
		return b.compute(ir.Sub, v.Type, b.f.Number(v.Type, 0), v)
	}
	return b.compute(ir.Neg, v.Type, v)
}

func (b *builder) convert(v *ir.Value, to classfile.Type) *ir.Value {
	switch to {
	case v.Type:
		return v
	case classfile.Byte:
		return b.compute(ir.ExtendByte, ir.Int, v)
	case classfile.Short:
		return b.compute(ir.ExtendShort, ir.Int, v)
	case classfile.Char:
		return b.compute(ir.And, ir.Int, v, b.f.Number(ir.Int, 0xFFFF))
	}
	return b.compute(ir.Convert, to, v)
}

// compare lifts a comparison that gives -1, 0 or 1. A branch on its result nearly always follows,
// and then the two become one plain comparison.
func (b *builder) compare(in *classfile.Instruction) {
	args := b.popAll(in.Type, in.Type)
	test := func(condition classfile.Condition) *ir.Value { return b.testOrder(condition, in.Number, args) }
	next := b.peek(1)
	if next.Op == classfile.IfZero && next.Type == ir.Int {
		b.index++
		b.branch(next, test(next.Condition))
		return
	}
	b.push(b.compute(ir.Sub, ir.Int, test(classfile.Greater), test(classfile.Less)))
}

// testOrder compares two numbers. If either is NaN, the first counts as less if ifNaN is -1, and otherwise as greater.
func (b *builder) testOrder(condition classfile.Condition, ifNaN int, args []*ir.Value) *ir.Value {
	holdsForNaN := ifNaN < 0 && (condition == classfile.Less || condition == classfile.LessOrEqual) ||
		ifNaN > 0 && (condition == classfile.Greater || condition == classfile.GreaterOrEqual)
	if !holdsForNaN || args[0].Type == ir.Long {
		return b.compute(comparisons[condition], ir.Int, args[0], args[1])
	}
	// Opposite conditions are neighbours.
	opposite := b.compute(comparisons[condition^1], ir.Int, args[0], args[1])
	return b.compute(ir.Eq, ir.Int, opposite, b.f.Number(ir.Int, 0))
}

// peek returns a later instruction, or a Nop if there is none or code can jump to it.
func (b *builder) peek(ahead int) *classfile.Instruction {
	index := b.index + ahead
	if index >= len(b.code.Instructions) || b.isTarget[index] {
		return &classfile.Instruction{}
	}
	return &b.code.Instructions[index]
}
