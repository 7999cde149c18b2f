package lift

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// intrinsic is a method that is one op.
type intrinsic struct {
	op ir.Op
	ir.Operands
}

// floatIntrinsics stand for the methods of Math and StrictMath that take floats or doubles.
var floatIntrinsics = map[string]ir.Op{
	"abs": ir.Abs, "sqrt": ir.Sqrt, "floor": ir.Floor, "ceil": ir.Ceil, "rint": ir.Rint, "min": ir.Min, "max": ir.Max,
}

// bitIntrinsics stand for methods of Integer and Long.
var bitIntrinsics = map[string]ir.Op{
	"numberOfLeadingZeros": ir.LeadingZeros, "numberOfTrailingZeros": ir.TrailingZeros, "bitCount": ir.BitCount,
}

var intrinsics = map[string]intrinsic{
	"java.lang.Object.getClass":            {op: ir.ClassOf},
	"java.lang.Double.doubleToRawLongBits": {op: ir.Reinterpret},
	"java.lang.Double.longBitsToDouble":    {op: ir.Reinterpret},
	"java.lang.Float.floatToRawIntBits":    {op: ir.Reinterpret},
	"java.lang.Float.intBitsToFloat":       {op: ir.Reinterpret},

	"gunheat.runtime.Memory.addressOf": {op: ir.Reinterpret},
	"gunheat.runtime.Memory.objectAt":  {op: ir.Reinterpret},
	"gunheat.runtime.Memory.classAt":   {op: ir.Reinterpret},
	"gunheat.runtime.Memory.getByte":   {ir.Load, ir.Operands{Element: classfile.Byte}},
	"gunheat.runtime.Memory.getChar":   {ir.Load, ir.Operands{Element: classfile.Char}},
	"gunheat.runtime.Memory.getInt":    {ir.Load, ir.Operands{Element: ir.Int}},
	"gunheat.runtime.Memory.getLong":   {ir.Load, ir.Operands{Element: ir.Long}},
	"gunheat.runtime.Memory.getDouble": {ir.Load, ir.Operands{Element: ir.Double}},
	"gunheat.runtime.Memory.putByte":   {ir.Store, ir.Operands{Element: classfile.Byte}},
	"gunheat.runtime.Memory.putChar":   {ir.Store, ir.Operands{Element: classfile.Char}},
	"gunheat.runtime.Memory.putInt":    {ir.Store, ir.Operands{Element: ir.Int}},
	"gunheat.runtime.Memory.putLong":   {ir.Store, ir.Operands{Element: ir.Long}},
	"gunheat.runtime.Memory.putDouble": {ir.Store, ir.Operands{Element: ir.Double}},
	"gunheat.runtime.Memory.copy":      {op: ir.CopyMemory},
	"gunheat.runtime.Memory.fill":      {op: ir.FillMemory},
	"gunheat.runtime.Memory.grow":      {op: ir.GrowMemory},
	"gunheat.runtime.Memory.stackTop":  {op: ir.StackTop},

	"gunheat.runtime.Failures.pending":      {ir.GetGlobal, ir.Operands{Bits: ir.PendingException}},
	"gunheat.runtime.Failures.setPending":   {ir.SetGlobal, ir.Operands{Bits: ir.PendingException}},
	"gunheat.runtime.Failures.failedObject": {ir.GetGlobal, ir.Operands{Bits: ir.FailedObject}},
	"gunheat.runtime.Failures.failedDetail": {ir.GetGlobal, ir.Operands{Bits: ir.FailedDetail}},
}

// intrinsic lifts a call as one op, if its method is one, and reports whether it did.
func (b *builder) intrinsic(method *classes.Method, args []*ir.Value) bool {
	result := method.Result.OnStack()
	switch method.Class.Name {
	case "java/lang/Math", "java/lang/StrictMath":
		if op, ok := floatIntrinsics[method.Name]; ok && !isInteger(result) {
			b.push(b.compute(op, result, args...))
			return true
		}
	case "java/lang/Integer", "java/lang/Long":
		if op, ok := bitIntrinsics[method.Name]; ok {
			b.push(b.convert(b.compute(op, args[0].Type, args...), ir.Int))
			return true
		}
	case "java/lang/Class":
		// This is how the library writes int.class.
		if method.Name == "getPrimitiveClass" && args[0].Op == ir.Object {
			b.push(b.object(b.Loader.Mirror(b.Loader.Primitive(args[0].Object.Text))))
			return true
		}
	}
	if method.Code != nil {
		return false
	}
	known, ok := intrinsics[method.String()]
	if ok {
		b.push(b.add(known.op, result, known.Operands, args...))
	}
	return ok
}
