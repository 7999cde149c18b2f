package meter

import "github.com/gunheat/gunheat/sandbox/meter/wasm"

// The engine shows a guest's calls only to a host function that has a listener, and a listener makes each call slow.
// So a module that is not trusted has two added imports. It asks the first for fuel. If the host leaves the fuel
// negative, the guest calls the second, which has the listener, and then asks again.
//
// A sampled module also calls the second before each call and return, if its fuel is negative there. That never
// suspends it, and means that fuel runs out in the function that spent it. To say where in that function, it marks
// each run of straight code that it begins with fuel in hand.
const importsForTracing = 2

// maxRun is the most instructions that one mark stands for.
const maxRun = 64

// Site is where in its innermost function a guest has called for fuel. It is an offset in the original code section,
// or else 0 if the guest did not say. It is negative for a run of code that begins at that offset.
type Site int32

// goBlockBit marks a Site that is no offset, but the number that a function of Go's has for its next block.
// All of a Go function's loops are one loop in WebAssembly, so that loop's offset would say nothing.
const goBlockBit = 1 << 30

// ShownLocal is an i32 local that an interpreter stores at an unused address, free of charge, whenever one of its
// function's loops calls for fuel. That is how the host learns a program counter which is otherwise never in memory.
type ShownLocal struct{ Function, Local, Address uint32 }

// Call is a call in progress, in the terms of the original module.
type Call struct {
	Function uint32
	// Offset is in the code section. It is 0 if unknown.
	Offset uint32
	// GoBlock is known for the innermost call of some Go modules, if Offset is not.
	GoBlock uint32
}

// Locate fills in where the innermost call is. In a run, chance picks the instruction, in proportion to its price.
func (s *Symbols) Locate(call *Call, site Site, chance uint64) {
	switch {
	case site < 0:
		call.Offset = s.pickInRun(uint32(-site), chance)
	case site&goBlockBit != 0:
		call.GoBlock = uint32(site &^ goBlockBit)
	case site > 0:
		call.Offset = uint32(site)
	}
}

func (s *Symbols) pickInRun(start uint32, chance uint64) uint32 {
	r := wasm.NewReader(s.Code)
	r.Bytes(start)
	var in wasm.Instruction
	var offsets [maxRun]uint32
	var totals [maxRun]int64
	total, count := int64(0), 0
	for count < maxRun && r.More() && (count == 0 || !endsRun(in.Op)) {
		offsets[count] = uint32(r.Pos())
		r.Instruction(&in)
		total += price(in.Op)
		totals[count] = total
		count++
	}
	picked := int64(chance % uint64(max(total, 1)))
	for i := range count {
		if totals[i] > picked {
			return offsets[i]
		}
	}
	return start
}

func endsRun(op int) bool {
	return op == wasm.OpUnreachable || op >= wasm.OpLoop && op <= wasm.OpReturn
}

func isFromGo(names map[uint32]string) bool {
	for _, name := range names {
		if name == "wasm_pc_f_loop" {
			return true
		}
	}
	return false
}

func (m *module) traceFunction() uint32 { return m.refuelFunction() + 1 }

// checkFunction is what the guest calls when either of its globals is negative.
func (m *module) checkFunction() uint32 {
	if m.limits.Trusted {
		return m.refuelFunction()
	}
	return m.moved(uint32(len(m.functions)))
}

// checkBody is the body of the check function of a module that is not trusted.
func (m *module) checkBody() []byte {
	w := writer{module: m, out: wasm.Vector(nil)} // It has no locals.
	w.indexed(wasm.OpCall, m.refuelFunction())
	w.ifFuelIsNegative()
	w.indexed(wasm.OpCall, m.traceFunction())
	w.indexed(wasm.OpCall, m.refuelFunction())
	w.emit(wasm.OpEnd)
	w.note(0)
	w.emit(wasm.OpEnd)
	return w.out
}

func (w *writer) ifFuelIsNegative() {
	w.indexed(wasm.OpGlobalGet, w.fuelGlobal())
	w.ifNegative()
}

// note sets the site, on the way to a call for fuel.
func (w *writer) note(site Site) {
	if !w.limits.Trusted {
		w.constant(wasm.OpI32Const, int64(site))
		w.indexed(wasm.OpGlobalSet, w.siteGlobal())
	}
}

func (w *writer) noteRun() {
	w.local(wasm.OpLocalGet, siteLocal)
	w.indexed(wasm.OpGlobalSet, w.siteGlobal())
}

func (w *writer) noteLoop(start Site) {
	const opI32Or = 0x72
	takesBlockNumber := w.fromGo && len(w.signature.Params) == 1 && w.signature.Params[0] == wasm.I32
	switch {
	case w.shown != nil && w.shown.Function == w.index:
		w.constant(wasm.OpI32Const, int64(w.shown.Address))
		w.indexed(wasm.OpLocalGet, w.shown.Local)
		w.emit(wasm.OpI32Store, 0, 0)
	case w.sampled:
		w.noteRun()
	case takesBlockNumber:
		w.emit(wasm.OpLocalGet, 0)
		w.constant(wasm.OpI32Const, goBlockBit)
		w.emit(opI32Or)
		w.indexed(wasm.OpGlobalSet, w.siteGlobal())
	default:
		w.note(start)
	}
}

// markRun comes before each instruction. At the start of a run it emits, with no branch:
//
//	site = fuel < owed ? site : -offset
func (w *writer) markRun(op int) {
	if !w.sampled {
		return
	}
	// A lone jump is not worth a mark, and counts to the run before it.
	if w.runLeft == 0 && price(op) > 0 && !endsRun(op) {
		w.local(wasm.OpLocalGet, siteLocal)
		w.constant(wasm.OpI32Const, -int64(w.here))
		w.local(wasm.OpLocalGet, fuelLocal)
		w.constant(wasm.OpI64Const, w.owed)
		w.emit(wasm.OpI64LtS, wasm.OpSelect)
		w.local(wasm.OpLocalSet, siteLocal)
		w.runLeft = maxRun
	}
	w.runLeft = max(w.runLeft-1, 0)
	if endsRun(op) {
		w.runLeft = 0
	}
}

// sampleRun lets the host take a sample, if the function's own code has spent the fuel in hand.
func (w *writer) sampleRun() {
	if w.sampled {
		w.ifFuelIsNegative()
		w.noteRun()
		w.trace()
	}
}

// sampleHere does the same after a call of the host, for the fuel that the host has charged.
func (w *writer) sampleHere() {
	if w.sampled {
		w.ifFuelIsNegative()
		w.note(w.here)
		w.trace()
	}
}

func (w *writer) trace() {
	w.indexed(wasm.OpCall, w.traceFunction())
	w.note(0)
	w.emit(wasm.OpEnd)
}
