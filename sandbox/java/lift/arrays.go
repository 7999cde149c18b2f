package lift

import (
	"slices"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// minLiteralElements is the length from which an array of constants is copied from the module's data.
const minLiteralElements = 6

func (b *builder) newArray(in *classfile.Instruction) {
	dimensions := len(in.Class) - len(strings.TrimLeft(in.Class, "["))
	if in.Number < 1 || in.Number > dimensions {
		panic(b.damaged("an array is given %d lengths", in.Number))
	}
	class := b.class(in.Class)
	if class == nil {
		return
	}
	lengths := b.popAll(slices.Repeat([]ir.Type{ir.Int}, in.Number)...)
	if len(lengths) > 1 {
		b.push(b.newArrays(class, lengths))
	} else if literal := b.arrayLiteral(class, lengths[0]); literal != nil {
		b.push(b.callRuntime("Heap", "copyOf", b.object(literal)))
	} else {
		b.push(b.add(ir.NewArray, ir.Reference, ir.Operands{Class: class}, lengths[0]))
	}
}

// newArrays makes an array of arrays.
func (b *builder) newArrays(class *classes.Class, lengths []*ir.Value) *ir.Value {
	count := b.f.Number(ir.Int, int64(len(lengths)))
	list := b.add(ir.NewArray, ir.Reference, ir.Operands{Class: b.Loader.Need("[I")}, count)
	for i, length := range lengths {
		b.add(ir.ArrayStore, ir.Void, ir.Operands{Element: ir.Int}, list, b.f.Number(ir.Int, int64(i)), length)
	}
	return b.callRuntime("Heap", "newArrays", b.object(b.Loader.Mirror(class)), list)
}

// arrayLiteral recognises code such as new int[] {1, 2, 3}, where compilers write four instructions
// for each element. It skips over them, and returns the array that they would fill.
func (b *builder) arrayLiteral(class *classes.Class, length *ir.Value) *classes.Object {
	element := class.Element.Type
	plausible := length.Op == ir.Const && length.Bits >= minLiteralElements &&
		length.Bits < int64(len(b.code.Instructions))
	if !plausible || element == ir.Reference {
		return nil
	}
	array := &classes.Object{Class: class, Elements: make([]classes.Constant, length.Bits)}
	skipped := 0
	for {
		dup := b.peek(skipped + 1)
		index, isIndex := b.peek(skipped + 2).Constant.(int32)
		value := b.peek(skipped + 3)
		constant, kind := b.Loader.Literal(value.Constant)
		if dup.Op != classfile.Dup || dup.Number != 1 || dup.Depth != 0 ||
			!isIndex || index < 0 || int64(index) >= length.Bits ||
			kind != element.OnStack() || b.peek(skipped+4).Op != classfile.ArrayStore {
			break
		}
		array.Elements[index].Bits = ir.Narrow(element, constant.Bits)
		skipped += 4
	}
	if skipped < 4*minLiteralElements {
		return nil
	}
	b.index += skipped
	return array
}

// popElement takes an array and an index, and checks both.
func (b *builder) popElement() (array, index *ir.Value) {
	index = b.pop(ir.Int)
	array = b.pop(ir.Reference)
	b.compute(ir.BoundsCheck, ir.Void, array, index, b.compute(ir.ArrayLength, ir.Int, array))
	return array, index
}

func (b *builder) arrayLoad(element classfile.Type) {
	array, index := b.popElement()
	b.push(b.add(ir.ArrayLoad, element.OnStack(), ir.Operands{Element: element}, array, index))
}

func (b *builder) arrayStore(element classfile.Type) {
	value := b.pop(element)
	array, index := b.popElement()
	fresh := array.Op == ir.NewArray &&
		(array.Class.Element.Name == "java/lang/Object" || isKnownToBe(value, array.Class.Element))
	if element == ir.Reference && !value.IsZero() && !fresh {
		b.callRuntime("Checks", "store", array, value)
	}
	b.add(ir.ArrayStore, ir.Void, ir.Operands{Element: element}, array, index, value)
}

func isKnownToBe(value *ir.Value, class *classes.Class) bool {
	exact := value.ExactClass()
	return exact != nil && exact.IsSubtypeOf(class)
}
