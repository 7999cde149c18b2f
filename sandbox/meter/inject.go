package meter

import (
	"encoding/binary"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// The NaNs that a guest can see.
const (
	CanonicalNaN32 = 0x7fc00000
	CanonicalNaN64 = 0x7ff8000000000000
)

// The added locals follow the function's own, in this order.
const (
	fuelLocal = iota
	i64Local
	f32Local
	f64Local
	i32Local
	// siteLocal is used only in a sampled module.
	siteLocal
	// The bases of merged accesses come last.
	firstBaseLocal
)

var scratchLocals = map[byte]int{wasm.I32: i32Local, wasm.I64: i64Local, wasm.F32: f32Local, wasm.F64: f64Local}

func (w *writer) emit(code ...byte) { w.out = append(w.out, code...) }

func (w *writer) indexed(op byte, index uint32) { w.out = wasm.AppendU32(append(w.out, op), index) }

func (w *writer) local(op byte, added int) { w.indexed(op, uint32(w.locals+added)) }

func (w *writer) constant(op byte, n int64) { w.out = wasm.AppendSigned(append(w.out, op), n) }

func (w *writer) declareLocals(bases int) {
	added := []byte{2, wasm.I64, 1, wasm.F32, 1, wasm.F64, byte(2 + bases), wasm.I32}
	w.out = append(wasm.AppendU32(w.out, w.groups+len(added)/2), w.declarations...)
	w.emit(added...)
}

// enter checks fuel and depth with one branch. A leaf takes no stack units, but must still check
// its fuel: a caller with no loop can call it thousands of times.
func (w *writer) enter() {
	w.indexed(wasm.OpGlobalGet, w.fuelGlobal())
	if w.calls > 0 {
		w.moveStack(wasm.OpI64Sub)
		w.indexed(wasm.OpGlobalGet, w.stackGlobal())
		w.emit(wasm.OpI64Or)
	}
	w.ifNegative()
	w.indexed(wasm.OpCall, w.checkFunction())
	w.emit(wasm.OpEnd)
	w.loadFuel()
}

func (w *writer) leave() {
	w.storeFuel()
	w.sampleRun()
	if w.calls > 0 {
		w.moveStack(wasm.OpI64Add)
	}
	w.emit(wasm.OpEnd)
}

func (w *writer) moveStack(op byte) {
	w.indexed(wasm.OpGlobalGet, w.stackGlobal())
	w.constant(wasm.OpI64Const, FrameWeight(w.locals, w.instructions))
	w.emit(op)
	w.indexed(wasm.OpGlobalSet, w.stackGlobal())
}

// pushFuel pushes what the local would hold if just rest were still owed.
func (w *writer) pushFuel(rest int64) {
	w.local(wasm.OpLocalGet, fuelLocal)
	if w.owed != rest {
		w.constant(wasm.OpI64Const, w.owed-rest)
		w.emit(wasm.OpI64Sub)
	}
	w.owed = rest
}

// owe emits a payment that leaves just rest owed.
func (w *writer) owe(rest int64) {
	if w.owed != rest {
		w.pushFuel(rest)
		w.local(wasm.OpLocalSet, fuelLocal)
	}
}

func (w *writer) storeFuel() {
	w.pushFuel(0)
	w.indexed(wasm.OpGlobalSet, w.fuelGlobal())
}

func (w *writer) loadFuel() {
	w.indexed(wasm.OpGlobalGet, w.fuelGlobal())
	w.local(wasm.OpLocalSet, fuelLocal)
}

func (w *writer) fuelIsNegative() {
	w.local(wasm.OpLocalGet, fuelLocal)
	w.emit(wasm.OpI64Const, 0, wasm.OpI64LtS)
}

// ifNegative opens a block that runs if the i64 on the stack is negative, which is rare. It is an else,
// since after an if the engine keeps values where the first arm left them, and a call leaves none in registers.
func (w *writer) ifNegative() {
	w.emit(wasm.OpI64Const, 0, wasm.OpI64GeS, wasm.OpIf, wasm.Void, wasm.OpElse)
}

func (w *writer) refuel() {
	w.storeFuel()
	w.indexed(wasm.OpCall, w.checkFunction())
	w.loadFuel()
}

// prepare emits what must come before an instruction that does not steer control.
func (w *writer) prepare(op, previous int) {
	switch op {
	case wasm.OpMemoryInit, wasm.OpMemoryCopy, wasm.OpMemoryFill:
		w.payForLength(wasm.OpI32ShrU, bytesPerFuelShift, w.limits.MemoryBytes)
	case wasm.OpMemoryGrow:
		w.payForLength(wasm.OpI32Shl, pagePriceShift, w.limits.MemoryBytes/PageBytes)

	// Processors disagree on the bits of a computed NaN. These are the only instructions that let
	// a guest see them. Bits that were just loaded or given are the guest's own, and are kept.
	case wasm.OpF32Store, wasm.OpI32ReinterpretF32, wasm.OpF32Copysign:
		if previous != wasm.OpF32Load && previous != wasm.OpF32Const && previous != wasm.OpF32ReinterpretI32 {
			w.replaceNaN(
				f32Local,
				wasm.OpF32Ge,
				binary.LittleEndian.AppendUint32([]byte{wasm.OpF32Const}, CanonicalNaN32),
			)
		}
	case wasm.OpF64Store, wasm.OpI64ReinterpretF64, wasm.OpF64Copysign:
		if previous != wasm.OpF64Load && previous != wasm.OpF64Const && previous != wasm.OpF64ReinterpretI64 {
			w.replaceNaN(
				f64Local,
				wasm.OpF64Ge,
				binary.LittleEndian.AppendUint64([]byte{wasm.OpF64Const}, CanonicalNaN64),
			)
		}
	}
}

// payForLength charges for the length on top of the stack before the work is done. A length above
// most is free: the instruction then traps at once, which tells the author more than a long stall would.
func (w *writer) payForLength(shift byte, bits int64, most int) {
	w.local(wasm.OpLocalTee, i32Local)
	w.pushFuel(0)
	w.local(wasm.OpLocalGet, i32Local)
	w.constant(wasm.OpI32Const, bits)
	w.emit(shift, wasm.OpI32Const, 0)
	w.local(wasm.OpLocalGet, i32Local)
	w.constant(wasm.OpI32Const, int64(most))
	w.emit(wasm.OpI32LeU, wasm.OpSelect, wasm.OpI64ExtendI32U, wasm.OpI64Sub)
	w.local(wasm.OpLocalSet, fuelLocal)
	w.local(wasm.OpLocalGet, fuelLocal)
	w.ifNegative()
	w.note(w.here)
	w.refuel()
	w.emit(wasm.OpEnd)
}

// replaceNaN turns the value x on top of the stack into (x >= x ? x : NaN). That costs less than ==.
func (w *writer) replaceNaN(scratch int, atLeast byte, pushNaN []byte) {
	w.local(wasm.OpLocalTee, scratch)
	w.emit(pushNaN...)
	w.local(wasm.OpLocalGet, scratch)
	w.local(wasm.OpLocalGet, scratch)
	w.emit(atLeast, wasm.OpSelect)
}
