package preinit

import (
	"maps"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// access evaluates the ops that make, read and write objects and static fields.
func (r *run) access(v *ir.Value, args []classes.Constant) classes.Constant {
	object := args[0].Object
	switch v.Op {
	case ir.New:
		return r.allocate(v.Class, 0)
	case ir.NewArray:
		return r.allocate(v.Class, args[0].Bits)
	case ir.ClassOf:
		return classes.Constant{Object: r.loader.Mirror(object.Class)}
	case ir.ArrayLength:
		if object == nil {
			return number(0)
		}
		return number(int64(len(object.Elements)))
	case ir.ArrayLoad:
		require(r.mayRead(object) && object.Class.Element.Type.OnStack() == v.Type)
		return object.Elements[args[1].Bits]
	case ir.ArrayStore:
		require(object.Owner == r.class && object.Class.Element.Type.OnStack() == v.Element.OnStack())
		object.Elements[args[1].Bits] = narrow(v.Element, args[2])
	case ir.GetField:
		value, known := object.Get(v.Field)
		require(known && (r.mayRead(object) || v.Field.Flags.Has(classfile.Final)))
		return value
	case ir.PutField:
		// All that changes in a finished string is its remembered hash.
		require(
			object.Class.IsSubtypeOf(v.Field.Class) &&
				(object.Owner == r.class || v.Field.Class.Name == "java/lang/String"),
		)
		object.Fields[v.Field] = narrow(v.Field.Type, args[1])
	case ir.GetStatic:
		return r.getStatic(v.Field)
	case ir.PutStatic:
		require(v.Field.Class == r.class)
		r.written[v.Field] = narrow(v.Field.Type, args[0])
	default:
		panic(giveUp{})
	}
	return classes.Constant{}
}

// mayRead reports whether an object is sure to be the same whenever the initialiser runs.
// The library does not change the tables that its initialisers make, but a robot may change its own.
func (r *run) mayRead(object *classes.Object) bool {
	return object.Owner == nil || object.Owner == r.class || !object.Owner.User
}

func (r *run) getStatic(field *classes.Field) classes.Constant {
	if value, ok := r.written[field]; ok {
		return value
	}
	if field.Class == r.class {
		return r.Static(field)
	}
	value, fixed := r.Fixed(field)
	require(fixed)
	return value
}

func (r *run) allocate(class *classes.Class, length int64) classes.Constant {
	require(length >= 0 && length < maxBytesInClass)
	r.bytesMade += class.InstanceBytes()
	if class.Element != nil {
		r.bytesMade += int(length) * class.Element.Type.Bytes()
	}
	require(r.bytesMade < maxBytesInClass && r.bytes+r.bytesMade < maxBytesInProgram)
	r.spend(int(length) / 16)
	object := classes.NewObject(class)
	object.Owner = r.class
	object.Elements = make([]classes.Constant, length)
	return classes.Constant{Object: object}
}

// callRuntime stands in for the runtime's methods that work on raw memory, and reports whether the method is one.
func (r *run) callRuntime(method *classes.Method, args []classes.Constant) (result classes.Constant, ok bool) {
	if method.Class.User {
		return result, false
	}
	switch method.String() {
	case "gunheat.runtime.Checks.store":
		array, value := args[0].Object, args[1].Object
		require(value == nil || value.Class.IsSubtypeOf(array.Class.Element))
	case "gunheat.runtime.Heap.copyOf":
		original := args[0].Object
		require(r.mayRead(original) && original.Lazy == nil)
		result = r.allocate(original.Class, int64(len(original.Elements)))
		copy(result.Object.Elements, original.Elements)
		maps.Copy(result.Object.Fields, original.Fields)
	case "gunheat.runtime.Heap.newArrayOf":
		require(args[0].Object != nil && args[0].Object.Mirrors != nil && args[0].Object.Mirrors.Element != nil)
		result = r.allocate(args[0].Object.Mirrors, args[1].Bits)
	case "java.lang.System.arraycopy":
		r.copyElements(args[0].Object, args[1].Bits, args[2].Object, args[3].Bits, args[4].Bits)
	default:
		return result, false
	}
	return result, true
}

func (r *run) copyElements(from *classes.Object, start int64, to *classes.Object, at, count int64) {
	require(from != nil && to != nil && r.mayRead(from) && to.Owner == r.class && from.Class.IsSubtypeOf(to.Class))
	require(to.Class.Element != nil && min(start, at, count) >= 0)
	require(start+count <= int64(len(from.Elements)) && at+count <= int64(len(to.Elements)))
	r.spend(int(count) / 16)
	copy(to.Elements[at:], from.Elements[start:start+count])
}
