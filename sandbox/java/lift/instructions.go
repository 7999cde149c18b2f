package lift

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

func (b *builder) instruction(in *classfile.Instruction) {
	switch in.Op {
	case classfile.Nop:
	case classfile.Push:
		b.constant(in.Constant)
	case classfile.Load:
		b.push(b.read(b.block, variable{in.Local, in.Type}))
	case classfile.Store:
		b.store(in)
	case classfile.Increment:
		local := variable{in.Local, ir.Int}
		b.write(b.block, local, b.compute(ir.Add, ir.Int, b.read(b.block, local), b.f.Number(ir.Int, int64(in.Number))))
	case classfile.Pop:
		b.popWords(in.Number)
	case classfile.Dup:
		top := b.popWords(in.Number)
		under := b.popWords(in.Depth)
		b.stack = slices.Concat(b.stack, top, under, top)
	case classfile.Swap:
		top := b.popWords(1)
		under := b.popWords(1)
		b.stack = slices.Concat(b.stack, top, under)

	case classfile.Neg:
		b.push(b.negate(b.pop(in.Type)))
	case classfile.Convert:
		b.push(b.convert(b.pop(in.Type), in.To))
	case classfile.Compare:
		b.compare(in)

	case classfile.IfZero:
		b.branch(in, b.compute(comparisons[in.Condition], ir.Int, b.pop(in.Type), b.f.Number(in.Type, 0)))
	case classfile.If:
		b.branch(in, b.compute(comparisons[in.Condition], ir.Int, b.popAll(in.Type, in.Type)...))
	case classfile.Goto:
		b.end(ir.Jump, nil, in.Target)
	case classfile.Jsr:
		b.push(b.f.Number(ir.Int, int64(b.index+1)))
		b.end(ir.Jump, nil, in.Target)
	case classfile.Ret:
		b.returnFromSubroutine(in.Local)
	case classfile.Switch:
		b.switchOn(b.pop(ir.Int), in.Cases, in.Target)
	case classfile.Return:
		b.returnFromMethod(in.Type)
	case classfile.Throw:
		b.throw(b.popNonNull())

	case classfile.GetStatic, classfile.PutStatic, classfile.GetField, classfile.PutField:
		b.field(in)
	case classfile.InvokeVirtual, classfile.InvokeSpecial, classfile.InvokeStatic:
		b.invoke(in)
	case classfile.InvokeDynamic:
		b.invokeDynamic(in.Constant.(*classfile.Dynamic))

	case classfile.New:
		b.newObject(in.Class)
	case classfile.NewArray:
		b.newArray(in)
	case classfile.ArrayLength:
		b.push(b.compute(ir.ArrayLength, ir.Int, b.popNonNull()))
	case classfile.ArrayLoad:
		b.arrayLoad(in.Type)
	case classfile.ArrayStore:
		b.arrayStore(in.Type)
	case classfile.CheckCast:
		object := b.pop(ir.Reference)
		b.add(ir.CastCheck, ir.Void, ir.Operands{Class: b.Loader.Load(in.Class)}, object)
		b.push(object)
	case classfile.InstanceOf:
		b.push(b.add(ir.InstanceOf, ir.Int, ir.Operands{Class: b.Loader.Load(in.Class)}, b.pop(ir.Reference)))
	case classfile.Monitor:
		b.popNonNull() // With one thread, a lock is always free.
	case classfile.Initialize:
		b.initialize(b.Loader.Load(in.Class))
	default:
		b.binary(in)
	}
}

func (b *builder) constant(constant any) {
	if name, ok := constant.(classfile.ClassName); ok {
		class := b.Loader.StandIn(string(name))
		if class == nil {
			class = b.class(string(name))
		}
		if class != nil {
			b.push(b.object(b.Loader.Mirror(class)))
		}
		return
	}
	value, kind := b.Loader.Literal(constant)
	if kind == ir.Void {
		b.missing("java.lang.invoke.MethodHandle")
		return
	}
	b.push(b.f.Constant(kind, value))
}

func (b *builder) store(in *classfile.Instruction) {
	kind := in.Type
	// The instruction for references also stores the return address of a jsr, which is an int here.
	if kind == ir.Reference && len(b.stack) > 0 && b.stack[len(b.stack)-1].Type == ir.Int {
		kind = ir.Int
	}
	b.write(b.block, variable{in.Local, kind}, b.pop(kind))
}

func (b *builder) popNonNull() *ir.Value {
	object := b.pop(ir.Reference)
	b.compute(ir.NullCheck, ir.Void, object)
	return object
}
