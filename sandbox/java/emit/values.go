package emit

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/layout"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// push puts values on WebAssembly's stack.
func (w *writer) push(values ...*ir.Value) {
	for _, v := range values {
		switch {
		case v.Op == ir.Const:
			w.number(v.Type, v.Bits)
		case v.Op == ir.Object:
			w.int(w.layout.Address(v.Object))
		case w.places[v.ID].deferred:
			user := w.site()
			w.mark(v.Site)
			w.compute(v)
			w.mark(user)
		default:
			w.op(wasm.OpLocalGet, w.localOf(v))
		}
	}
}

// pushCondition pushes a number that is not zero exactly if v is not zero, or if v is zero and negated is set.
func (w *writer) pushCondition(v *ir.Value, negated bool) {
	if !v.Op.IsComparison() || !w.places[v.ID].deferred || v.ComparesFloats() {
		w.push(v)
		if negated {
			w.op(wasm.OpI32Eqz)
		}
		return
	}
	op := v.Op
	if negated {
		op = op.Opposite()
	}
	if (op == ir.Eq || op == ir.Ne) && v.Args[1].IsZero() && v.Args[0].Type != ir.Long {
		w.pushCondition(v.Args[0], op == ir.Eq)
		return
	}
	w.push(v.Args...)
	w.op(arithmetic[op].of(v.Args[0].Type))
}

// plainCondition takes any comparisons with zero off a condition, and tells whether they negate it.
func (w *writer) plainCondition(v *ir.Value) (plain *ir.Value, negated bool) {
	for (v.Op == ir.Eq || v.Op == ir.Ne) && w.places[v.ID].deferred && v.Args[0].Type == ir.Int && v.Args[1].IsZero() {
		negated = negated != (v.Op == ir.Eq)
		v = v.Args[0]
	}
	return v, negated
}

func (w *writer) choice(v *ir.Value) {
	condition, negated := w.plainCondition(v.Args[2])
	if negated {
		w.push(v.Args[1], v.Args[0], condition)
	} else {
		w.push(v.Args[0], v.Args[1], condition)
	}
	w.op(wasm.OpSelect)
}

// compute writes a value's own code, which leaves any result on the stack.
func (w *writer) compute(v *ir.Value) {
	switch v.Op {
	case ir.Load:
		w.loadFrom(v.Args[0], int(v.Bits), v.Element)
	case ir.Store:
		w.pushBase(v.Args[0], int(v.Bits), v.Element)
		w.push(v.Args[1])
		w.store(v.Element, int(v.Bits))
	case ir.InstanceOf:
		w.testType(v.Args[0], v.Class)
	case ir.Missing:
	case ir.Throw:
		w.throw(v)
	case ir.Caught:
		w.caught()
	case ir.New, ir.NewArray:
		w.allocateByCall(v)
	case ir.Call, ir.CallVirtual:
		w.call(v)
	case ir.Select:
		w.choice(v)
	default:
		w.push(v.Args...)
		w.instruction(v)
	}
}

// instruction writes a value that is at most one instruction, after its arguments.
func (w *writer) instruction(v *ir.Value) {
	const firstMemory = 0
	switch v.Op {
	case ir.Convert:
		w.op(conversions[v.Type].of(v.Args[0].Type))
	case ir.GetGlobal:
		w.op(wasm.OpGlobalGet, int(v.Bits))
	case ir.SetGlobal:
		w.op(wasm.OpGlobalSet, int(v.Bits))
	case ir.CopyMemory:
		w.op(wasm.OpMemoryCopy, firstMemory, firstMemory)
	case ir.FillMemory:
		w.op(wasm.OpMemoryFill, firstMemory)
	case ir.GrowMemory:
		w.op(wasm.OpMemoryGrow, firstMemory)
	case ir.StackTop:
		w.op(wasm.OpLocalGet, w.topLocal)
	default:
		// A reference is already its own address.
		if v.Op != ir.Reinterpret || valueType(v.Type) != valueType(v.Args[0].Type) {
			w.op(arithmetic[v.Op].of(v.Args[0].Type))
		}
	}
}

// testType pushes whether an object is an instance of a class. Null needs no test of its own, since all
// that it points to is zeros.
func (w *writer) testType(object *ir.Value, class *classes.Class) {
	test := w.layout.TypeTest(class)
	w.pushTypeKey(object, test)
	switch {
	case test.Class != 0:
		w.int(test.Class)
		w.op(i32Eq)
	case test.Table == 0:
		w.int(test.Count)
		w.op(i32LtU)
	}
}

// testCast pushes whether an object is null or an instance of a class. It takes no branch,
// since wazero forgets what it has checked where paths meet: null is given the key of an instance.
func (w *writer) testCast(object *ir.Value, class *classes.Class) {
	test := w.layout.TypeTest(class)
	if test == (layout.TypeTest{}) {
		w.push(object)
		w.op(wasm.OpI32Eqz)
		return
	}
	w.pushTypeKey(object, test)
	passing, comparison, other := 0, i32LtU, test.Count
	if test.Class != 0 {
		passing, comparison, other = test.Class, i32Eq, test.Class
	} else if test.Table != 0 {
		passing, comparison, other = 1, i32Eq, 1
	}
	w.int(passing)
	w.push(object)
	w.op(wasm.OpSelect)
	w.int(other)
	w.op(comparison)
}

// pushTypeKey pushes what a test compares: the object's class, its entry in a table, or its place in a range.
func (w *writer) pushTypeKey(object *ir.Value, test layout.TypeTest) {
	w.loadFrom(object, 0, ir.Reference)
	if test.Class != 0 {
		return
	}
	w.load(ir.Int, w.layout.IDOffset())
	if test.Table != 0 {
		w.load(classfile.Byte, test.Table)
		return
	}
	w.int(test.First)
	w.op(i32Sub)
}

func (w *writer) call(v *ir.Value) {
	const firstTable = 0
	if v.Method.ImportModule == "" {
		w.op(wasm.OpLocalGet, w.topLocal)
	}
	w.push(v.Args...)
	if v.Op == ir.Call {
		w.op(wasm.OpCall, w.indices[v.Method])
		return
	}
	w.loadFrom(v.Args[0], 0, ir.Reference)
	w.load(ir.Int, w.layout.SlotOffset(v.Selector()))
	w.op(wasm.OpCallIndirect, w.typeOf(v.Method), firstTable)
}
