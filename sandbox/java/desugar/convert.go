package desugar

import "github.com/gunheat/gunheat/sandbox/java/classfile"

// box is the class that wraps a primitive type, and its method that unwraps it.
type box struct{ class, unwrap string }

var boxes = map[string]box{
	"Z": {"java/lang/Boolean", "booleanValue"},
	"B": {"java/lang/Byte", "byteValue"},
	"C": {"java/lang/Character", "charValue"},
	"S": {"java/lang/Short", "shortValue"},
	"I": {"java/lang/Integer", "intValue"},
	"J": {"java/lang/Long", "longValue"},
	"F": {"java/lang/Float", "floatValue"},
	"D": {"java/lang/Double", "doubleValue"},
}

// Convert turns the value on top of the stack from one type into another, by casting, boxing, unboxing
// or widening. The types are descriptors. To void it drops the value, and from void it gives null.
func (c *Code) Convert(from, to string) {
	fromType := classfile.TypeOf(from)
	toType := classfile.TypeOf(to)
	switch {
	case from == to:
	case toType == classfile.Void:
		c.Add(classfile.Instruction{Op: classfile.Pop, Number: fromType.Words()})
	case fromType == classfile.Void:
		c.Push(nil)
	case fromType == classfile.Reference && toType == classfile.Reference:
		if to != objectDescriptor {
			c.OnClass(classfile.CheckCast, classfile.ClassOf(to))
		}
	case fromType == classfile.Reference:
		c.unbox(from, to)
	case toType == classfile.Reference:
		class := boxes[from].class
		c.Call(classfile.InvokeStatic, class, "valueOf", "("+from+")"+classfile.DescriptorOf(class))
	case fromType.OnStack() != toType.OnStack():
		c.Add(classfile.Instruction{Op: classfile.Convert, Type: fromType.OnStack(), To: toType})
	}
}

func (c *Code) unbox(from, to string) {
	for primitive, b := range boxes {
		if b.class == classfile.ClassOf(from) {
			c.Call(classfile.InvokeVirtual, b.class, b.unwrap, "()"+primitive)
			c.Convert(primitive, to)
			return
		}
	}
	class := "java/lang/Number"
	if to == "Z" || to == "C" {
		class = boxes[to].class
	}
	c.OnClass(classfile.CheckCast, class)
	c.Call(classfile.InvokeVirtual, class, boxes[to].unwrap, "()"+to)
}

// CallHandle calls what a handle stands for, and returns the descriptor of the result. It asks
// loadArgument to put each argument on the stack, as the given type.
func (c *Code) CallHandle(handle classfile.Handle, loadArgument func(index int, descriptor string)) string {
	params, result := classfile.SplitDescriptor(handle.Member.Descriptor)
	owner := classfile.DescriptorOf(handle.Member.Class)
	op := handle.Op
	switch op {
	case classfile.New:
		c.OnClass(classfile.New, handle.Member.Class)
		c.Dup()
		op = classfile.InvokeSpecial
		result = owner
	case classfile.InvokeVirtual, classfile.InvokeSpecial:
		params = append([]string{owner}, params...)
	}
	for i, param := range params {
		loadArgument(i, param)
	}
	c.OnMember(op, handle.Member)
	return result
}
