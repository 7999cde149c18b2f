package meter

import "github.com/gunheat/gunheat/sandbox/meter/wasm"

// The engine joins an and, a comparison of its result with zero, and a branch into one test of bits. That is right
// only for equality: on amd64 it takes 0 < x&y for x&y < 0, and on arm64 it gets unsigned order wrong.
// So where it might do so, the second operand first goes through an or with zero, which it cannot see past.

// masks follows the straight code in which the engine can join instructions.
type masks struct {
	// seen says that there has been an and.
	seen bool
	// safe says that the value on top of the stack is neither the result of an and nor the constant zero.
	safe bool
}

// guardComparison comes before each instruction.
func (w *writer) guardComparison(in *wasm.Instruction) {
	op := in.Op
	atRisk := w.masks.seen && !w.masks.safe
	switch {
	case atRisk && op >= wasm.OpI32LtS && op <= wasm.OpI32GeU:
		w.emit(wasm.OpI32Const, 0, wasm.OpI32Or)
	case atRisk && op >= wasm.OpI64LtS && op <= wasm.OpI64GeU:
		w.emit(wasm.OpI64Const, 0, wasm.OpI64Or)
	case op == wasm.OpI32And || op == wasm.OpI64And:
		w.masks.seen = true
	case op >= wasm.OpLoop && op <= wasm.OpCallIndirect:
		w.masks.seen = false
	}
	w.masks.safe = wasm.IsLoad(op) || op == wasm.OpI32Add || op == wasm.OpI32Const && in.Index != 0
}
