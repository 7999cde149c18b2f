package emit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// maxNesting is the depth beyond which code is no longer nested for the sake of speed.
const maxNesting = 1000

// failure is the code for a value that has failed. It makes no call. It only notes the site and the
// kind, and branches to the handler or to the function's exit.
type failure struct {
	value *ir.Value
	block *ir.Block
	// kind names a constant in Layout.java.
	kind string
}

// require fails v if the value on the stack is zero. wazero lays code out in the order in which it comes,
// so all that follows goes inside an if, and the failure after that. Passing then takes no jump.
func (w *writer) require(v *ir.Value, kind string) {
	f := failure{v, w.block, kind}
	if len(w.labels) > maxNesting {
		w.seldomIfZero(func() { w.fail(f) })
		return
	}
	w.open(wasm.OpIf, label{})
	w.failures = append(w.failures, f)
}

// closeFailures ends the blocks that require has opened since there were so many.
func (w *writer) closeFailures(count int) {
	for _, f := range slices.Backward(w.failures[count:]) {
		w.close()
		w.fail(f)
	}
	w.failures = w.failures[:count]
}

func (w *writer) check(v *ir.Value) {
	switch v.Op {
	case ir.NullCheck:
		w.push(v.Args[0])
		w.require(v, "NULL_POINTER")
	case ir.ZeroCheck:
		w.push(v.Args[0])
		if v.Args[0].Type == ir.Long {
			w.number(ir.Long, 0)
			w.op(i64Ne)
		}
		w.require(v, "DIVISION_BY_ZERO")
	case ir.BoundsCheck:
		w.push(v.Args[1], v.Args[2])
		w.op(i32LtU) // Without its sign, a negative index is too large.
		w.require(v, "OUT_OF_BOUNDS")
	case ir.CastCheck:
		w.testCast(v.Args[0], v.Class)
		w.require(v, "BAD_CAST")
	case ir.Initialize:
		w.initialize(v)
	}
}

func (w *writer) startedAddress(class *classes.Class) int {
	return w.layout.StaticAddress(w.program.Initializer(class).Started)
}

func (w *writer) initialize(v *ir.Value) {
	w.loadFrom(w.zero, w.startedAddress(v.Class), classfile.Boolean)
	w.seldomIfZero(func() {
		w.saveAtCall(v)
		w.op(wasm.OpLocalGet, w.topLocal)
		w.op(wasm.OpCall, w.indices[w.program.Initializer(v.Class).Run])
		w.failHereIfPending(v)
	})
}

// seldomIfZero runs some code if the value on the stack is zero. It is the second arm of an if, because
// wazero keeps the registers of the first arm, and a call would have lost them all.
func (w *writer) seldomIfZero(write func()) {
	w.open(wasm.OpIf, label{})
	w.op(wasm.OpElse)
	write()
	w.close()
	w.forgetProbes()
}

func (w *writer) failIfPending(v *ir.Value) {
	w.op(wasm.OpGlobalGet, ir.PendingException)
	w.op(wasm.OpI32Eqz)
	w.require(v, "CALL")
}

// failHereIfPending is for a call that is itself out of the way.
func (w *writer) failHereIfPending(v *ir.Value) {
	w.op(wasm.OpGlobalGet, ir.PendingException)
	w.open(wasm.OpIf, label{})
	w.fail(failure{v, w.block, "CALL"})
	w.close()
}

func (w *writer) throw(v *ir.Value) {
	w.push(v.Args[0])
	w.op(wasm.OpGlobalSet, ir.PendingException)
	w.fail(failure{v, w.block, "THROW"})
}

// clearFrame begins a handler. It drops the references that are no longer needed, so that a
// program can recover from running out of memory.
func (w *writer) clearFrame() {
	if len(w.roots.slots) > 0 {
		w.op(wasm.OpLocalGet, frameLocal)
		w.int(0)
		w.int(len(w.roots.slots) * slotBytes)
		w.op(wasm.OpMemoryFill, 0)
	}
}

func (w *writer) caught() {
	w.op(wasm.OpLocalGet, w.topLocal)
	w.op(wasm.OpLocalGet, w.failureLocal)
	w.op(wasm.OpCall, w.indices[w.runtime.Caught])
}

func (w *writer) fail(f failure) {
	v := f.value
	w.mark(v.Site)
	switch v.Op {
	case ir.BoundsCheck:
		w.push(v.Args[0], v.Args[1])
		w.setDetails()
	case ir.CastCheck:
		wanted := "a class that is missing"
		if v.Class != nil {
			wanted = "class " + v.Class.String()
		}
		w.push(v.Args[0])
		w.int(w.layout.StringAddress(wanted))
		w.setDetails()
	}
	w.setFailure(v.Site, f.kind)
	if f.block.Exit == ir.Try && f.block.Control == v {
		w.edge(f.block, f.block.Succs[1])
	} else {
		w.leaveFunction()
	}
}

// setDetails takes an object and a number from the stack, for the exception's message.
func (w *writer) setDetails() {
	w.op(wasm.OpGlobalSet, ir.FailedDetail)
	w.op(wasm.OpGlobalSet, ir.FailedObject)
}

func (w *writer) setFailure(site *ir.Site, kind string) {
	w.int(w.layout.SiteAddress(site)*w.layout.Constant("FAILURE_KINDS") + w.layout.Constant(kind))
	w.op(wasm.OpLocalSet, w.failureLocal)
}

func (w *writer) leaveFunction() {
	w.canFail = true
	w.op(wasm.OpBr, len(w.labels)-1)
}
