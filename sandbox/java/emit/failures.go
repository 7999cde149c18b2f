package emit

import (
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// check writes a check as a block that is left early if all is well. A failure makes no call where it
// happens. It only notes its site and its kind, and branches to the handler or to the function's exit.
func (w *writer) check(v *ir.Value) {
	w.open(wasm.OpBlock, label{})
	switch v.Op {
	case ir.NullCheck:
		w.push(v.Args[0])
		w.op(wasm.OpBrIf, 0)
		w.fail(v, "NULL_POINTER")
	case ir.ZeroCheck:
		w.push(v.Args[0])
		if v.Args[0].Type == ir.Long {
			w.number(ir.Long, 0)
			w.op(i64Ne)
		}
		w.op(wasm.OpBrIf, 0)
		w.fail(v, "DIVISION_BY_ZERO")
	case ir.BoundsCheck:
		w.checkBounds(v)
	case ir.CastCheck:
		w.checkCast(v)
	case ir.Initialize:
		w.initialize(v)
	}
	w.close()
}

func (w *writer) checkBounds(v *ir.Value) {
	array, index, length := v.Args[0], v.Args[1], v.Args[2]
	w.push(index, length)
	w.op(i32LtU) // Without its sign, a negative index is too large.
	w.op(wasm.OpBrIf, 0)
	w.push(array)
	w.op(wasm.OpGlobalSet, ir.FailedObject)
	w.push(index)
	w.op(wasm.OpGlobalSet, ir.FailedDetail)
	w.fail(v, "OUT_OF_BOUNDS")
}

func (w *writer) checkCast(v *ir.Value) {
	object := v.Args[0]
	w.testType(object, v.Class)
	w.op(wasm.OpBrIf, 0)
	w.push(object)
	w.op(wasm.OpI32Eqz)
	w.op(wasm.OpBrIf, 0)
	w.push(object)
	w.op(wasm.OpGlobalSet, ir.FailedObject)
	wanted := "a class that is missing"
	if v.Class != nil {
		wanted = "class " + v.Class.String()
	}
	w.int(w.layout.StringAddress(wanted))
	w.op(wasm.OpGlobalSet, ir.FailedDetail)
	w.fail(v, "BAD_CAST")
}

func (w *writer) initialize(v *ir.Value) {
	initializer := w.program.Initializer(v.Class)
	w.getStatic(initializer.Started)
	w.op(wasm.OpBrIf, 0)
	for _, live := range w.roots.atRareCall[v] {
		if !w.roots.eager[live] {
			w.save(live)
		}
	}
	w.op(wasm.OpLocalGet, w.topLocal)
	w.op(wasm.OpCall, w.indices[initializer.Run])
	w.failIfPending(v)
}

// failIfPending leaves the innermost block, unless the call just made has thrown.
func (w *writer) failIfPending(v *ir.Value) {
	w.op(wasm.OpGlobalGet, ir.PendingException)
	w.op(wasm.OpI32Eqz)
	w.op(wasm.OpBrIf, 0)
	w.fail(v, "CALL")
}

func (w *writer) throw(v *ir.Value) {
	w.push(v.Args[0])
	w.op(wasm.OpGlobalSet, ir.PendingException)
	w.fail(v, "THROW")
}

// caught begins a handler. It clears the frame of references that are no longer needed, so that a
// program can recover from running out of memory.
func (w *writer) caught(v *ir.Value) {
	if len(w.roots.slots) > 0 {
		w.op(wasm.OpLocalGet, frameLocal)
		w.int(0)
		w.int(len(w.roots.slots) * slotBytes)
		w.op(wasm.OpMemoryFill, 0)
	}
	for _, live := range w.roots.atRareCall[v] {
		w.save(live)
	}
	w.op(wasm.OpLocalGet, w.topLocal)
	w.op(wasm.OpLocalGet, w.failureLocal)
	w.op(wasm.OpCall, w.indices[w.runtime.Caught])
}

// fail goes to v's handler, or to the function's exit. The kind names a constant in Layout.java.
func (w *writer) fail(v *ir.Value, kind string) {
	w.setFailure(v.Site, kind)
	if w.block.Exit == ir.Try && w.block.Control == v {
		w.edge(w.block, w.block.Succs[1])
	} else {
		w.leaveFunction()
	}
}

func (w *writer) setFailure(site *ir.Site, kind string) {
	w.int(w.layout.SiteAddress(site)*w.layout.Constant("FAILURE_KINDS") + w.layout.Constant(kind))
	w.op(wasm.OpLocalSet, w.failureLocal)
}

func (w *writer) leaveFunction() {
	w.canFail = true
	w.op(wasm.OpBr, len(w.labels)-1)
}
