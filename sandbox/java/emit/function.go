package emit

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// frameLocal is the first parameter: the address of the function's slots.
const frameLocal = 0

// writer writes one function.
type writer struct {
	*module
	code
	f      *ir.Func
	places []placement
	roots  roots
	// depths is that of ir.Func.Depths, and inlineSizes has the objects that are made without a call.
	depths      []int
	inlineSizes map[*ir.Value]int
	structure
	probes

	// locals gives each value's local, by its ID, or 0 if it has none yet.
	locals     []int
	localTypes []byte
	// spare lists, by type, the locals whose values are no longer needed.
	spare map[byte][]int
	// topLocal holds the address after the frame, which is where a callee's begins.
	topLocal int
	// failureLocal says where and how the function has failed, on the way to a handler or the exit.
	failureLocal int
	canFail      bool
	// failures are those whose code has yet to be written.
	failures []failure
	// block is the one whose values are being written.
	block *ir.Block
}

// function returns a function's locals and code, which have this shape:
//
//	block
//	  make the frame, and test the depth of the stack
//	  the body, in which a failure that nothing catches branches to the end of this block
//	end
//	have the runtime make the exception, or add to its stack trace
func (m *module) function(f *ir.Func) code {
	m.lower(f)
	w := &writer{
		module: m, f: f, block: f.Blocks[0], places: place(f), depths: f.Depths(),
		locals: make([]int, f.NumValues), spare: map[byte][]int{},
	}
	w.inlineSizes = findInlineSizes(f, w.depths)
	w.findRoots()
	w.planProbes()
	for i, param := range f.Params {
		w.locals[param.ID] = 1 + i
	}
	w.failureLocal = w.newLocal(wasm.I32)
	if len(w.roots.slots) > 0 || m.recursive[f.Method] {
		w.topLocal = w.newLocal(wasm.I32)
	}

	// The frame's size depends on the length of the body, so the body is written first.
	w.labels = []label{{}}
	for _, param := range f.Params {
		w.saveIfEager(param)
	}
	w.body()
	body := w.code
	w.code = code{}
	w.op(wasm.OpBlock, int(wasm.Void))
	w.makeFrame(body.instructions)
	w.add(body)
	w.op(wasm.OpEnd)
	w.unwind()
	w.op(wasm.OpEnd)

	declarations := make([][]byte, len(w.localTypes))
	for i, kind := range w.localTypes {
		declarations[i] = []byte{1, kind}
	}
	whole := code{bytes: wasm.Vector(declarations)}
	whole.add(w.code)
	return whole
}

// stackUnitsPerByte relates the stack of saved references to the meter's count of the native stack.
const stackUnitsPerByte = 4

// makeFrame sets topLocal. A recursive function takes room in proportion to its native frame, so that
// running out of this stack throws StackOverflowError before the meter would stop the program.
func (w *writer) makeFrame(instructions int) {
	if w.topLocal == frameLocal {
		return
	}
	size := len(w.roots.slots) * slotBytes
	if w.recursive[w.f.Method] {
		weight := meter.FrameWeight(1+len(w.f.Params)+len(w.localTypes), instructions)
		size = classes.AlignUp(max(size, int(weight)/stackUnitsPerByte)+slotBytes, slotBytes)
	}
	w.op(wasm.OpLocalGet, frameLocal)
	w.int(size)
	w.op(i32Add)
	w.op(wasm.OpLocalSet, w.topLocal)
	if w.recursive[w.f.Method] {
		w.open(wasm.OpBlock, label{})
		w.op(wasm.OpLocalGet, w.topLocal)
		w.int(w.layout.Constant("STACK_LIMIT"))
		w.op(i32LtU)
		w.op(wasm.OpBrIf, 0)
		w.setFailure(nil, "STACK_OVERFLOW")
		w.leaveFunction()
		w.close()
	}
}

func (w *writer) unwind() {
	if !w.canFail {
		w.op(wasm.OpUnreachable)
		return
	}
	w.op(wasm.OpLocalGet, frameLocal)
	w.op(wasm.OpLocalGet, w.failureLocal)
	w.op(wasm.OpCall, w.indices[w.runtime.Unwind])
	if result := w.f.Method.Result.OnStack(); result != ir.Void {
		w.number(result, 0)
	}
}

func (w *writer) newLocal(kind byte) int {
	w.localTypes = append(w.localTypes, kind)
	return len(w.f.Params) + len(w.localTypes)
}

// localOf returns a value's local. A value that stays in its block can have one that has been used before.
func (w *writer) localOf(v *ir.Value) int {
	if w.locals[v.ID] != 0 {
		return w.locals[v.ID]
	}
	kind := valueType(v.Type)
	if spare := w.spare[kind]; len(spare) > 0 && w.staysInBlock(v) {
		w.locals[v.ID] = spare[len(spare)-1]
		w.spare[kind] = spare[:len(spare)-1]
	} else {
		w.locals[v.ID] = w.newLocal(kind)
	}
	return w.locals[v.ID]
}

func (w *writer) staysInBlock(v *ir.Value) bool { return v.Op != ir.Phi && !w.places[v.ID].escapes }

// values writes a block's values, but not its exit.
func (w *writer) values(block *ir.Block) {
	w.block = block
	for _, phi := range block.Phis {
		w.saveIfEager(phi)
	}
	// The exit reads its value before any other block is written, so those locals are spare at the end too.
	lastUsedAt := make([][]*ir.Value, len(block.Values)+1)
	for i, v := range block.Values {
		p := w.places[v.ID]
		if !p.deferred {
			w.statement(v)
			if p.uses > 0 && w.staysInBlock(v) {
				lastUsedAt[p.lastUse] = append(lastUsedAt[p.lastUse], v)
			}
		}
		w.release(lastUsedAt[i])
	}
	w.release(lastUsedAt[len(block.Values)])
}

func (w *writer) release(values []*ir.Value) {
	for _, v := range values {
		kind := valueType(v.Type)
		w.spare[kind] = append(w.spare[kind], w.locals[v.ID])
	}
}

// statement computes a value, keeps its result if that is used, and follows an exception if there can be one.
func (w *writer) statement(v *ir.Value) {
	w.mark(v.Site)
	if v.Op.IsCheck() {
		w.check(v)
		return
	}
	if size := w.inlineSizes[v]; size > 0 {
		w.allocateInline(v, size)
		w.saveIfEager(v)
		return
	}
	if v.Op == ir.Caught {
		w.clearFrame()
	}
	w.saveAtCall(v)
	w.compute(v)
	if w.places[v.ID].uses > 0 {
		w.op(wasm.OpLocalSet, w.localOf(v))
	} else if v.Type != ir.Void {
		w.op(wasm.OpDrop)
	}
	if v.Op != ir.Throw && w.canThrow(v) {
		w.failIfPending(v)
	}
	w.saveIfEager(v)
}

func (w *writer) saveIfEager(v *ir.Value) {
	if w.roots.eager[v] {
		w.save(v)
	}
}

func (w *writer) saveAtCall(call *ir.Value) {
	for _, live := range w.roots.atCall[call] {
		w.save(live)
	}
}

func (w *writer) save(v *ir.Value) {
	offset := w.roots.slots[v] * slotBytes
	w.pushBase(w.frame, offset, ir.Reference)
	w.push(v)
	w.store(ir.Reference, offset)
}
