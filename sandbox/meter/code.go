package meter

import "github.com/gunheat/gunheat/sandbox/meter/wasm"

// A function keeps its fuel in a local, and passes it through the global around each call. The
// price of each instruction is not subtracted at once. It is "owed", and the rewriter tracks how
// much is owed at each point. It emits a subtraction only where two paths that owe different amounts
// meet, and before a loop, call or return. So the count is exact at every check.

// label is a block of the original function that is still open.
type label struct {
	op int
	// depth is the nesting, in the output, of the block that a branch to this label leads to.
	depth int
	// owed is what each path must owe on arrival, once fixed is set.
	owed  int64
	fixed bool
	// hasValue says that a branch to it carries one.
	hasValue bool
	// start is the offset of a loop's first instruction.
	start Site
}

// writer rewrites one checked function.
type writer struct {
	*module
	*function
	index  uint32
	out    []byte
	labels []label
	opened int // blocks of the original so far
	depth  int // of blocks in the output
	owed   int64
	// unreachable is set from an unconditional branch to the end of its block.
	unreachable bool
	// here is the offset of the instruction that is being rewritten.
	here Site
	// runLeft is how many more instructions the latest mark of a sampled module stands for.
	runLeft int
	// accesses are the loads and stores still to come.
	accesses []access
	// ifs counts the branches that have been written as an if.
	ifs   int
	masks masks
}

func (m *module) rewriteCode(r *wasm.Reader) []byte {
	first := len(m.result.Imports)
	if n := r.Count(); n != len(m.functions)-first {
		r.Damaged("it has %d bodies for %d functions", n, len(m.functions)-first)
		return nil
	}
	bodies := len(m.functions) - first
	if !m.limits.Trusted {
		bodies++
	}
	section := wasm.AppendU32(make([]byte, 0, len(m.sections[wasm.SectionCode])*3/2), bodies)
	symbols := &m.result.Symbols
	var scratch []byte
	for index := first; index < len(m.functions) && r.Err() == nil; index++ {
		f, err := m.check(index, r.Sized())
		if err != nil {
			r.Fail(err)
			return nil
		}
		firstShift := len(symbols.Shifts)
		w := writer{module: m, function: f, index: uint32(index), out: scratch[:0]}
		w.write(r.Pos() - len(f.code))
		scratch = w.out
		section = wasm.AppendSized(section, w.out)
		for i := firstShift; i < len(symbols.Shifts); i++ {
			symbols.Shifts[i].Metered += uint32(len(section) - len(w.out))
		}
	}
	if m.limits.Trusted {
		return section
	}
	if m.mapsOffsets() {
		symbols.Shifts = append(symbols.Shifts, Shift{Metered: uint32(len(section)), Rewritten: true})
	}
	return wasm.AppendSized(section, m.checkBody())
}

// write emits the function, whose code began at the given offset of the original code section.
func (w *writer) write(originalOffset int) {
	symbols := &w.result.Symbols
	if w.mapsOffsets() {
		symbols.Shifts = append(symbols.Shifts, Shift{Original: uint32(originalOffset), Rewritten: true})
	}
	var bases int
	w.accesses, bases = planAccesses(w.code)
	w.declareLocals(bases)
	w.enter()
	result := wasm.Void
	if len(w.signature.Results) > 0 {
		result = w.signature.Results[0]
	}
	// Every way out leads to the end of this block, and so through leave.
	w.open(wasm.OpBlock, result)

	r := wasm.NewReader(w.code)
	var in wasm.Instruction
	previous, wasRewritten := 0, true
	for r.More() {
		from := Shift{Metered: uint32(len(w.out)), Original: uint32(originalOffset + r.Pos())}
		r.Instruction(&in)
		w.here = Site(from.Original)
		w.markRun(in.Op)
		w.owed += price(in.Op)
		w.guardComparison(&in)
		w.instruction(&in, previous)
		from.Rewritten = len(w.out)-int(from.Metered) != len(in.Bytes)
		if w.mapsOffsets() && (from.Rewritten || wasRewritten) {
			symbols.Shifts = append(symbols.Shifts, from)
		}
		previous, wasRewritten = in.Op, from.Rewritten
	}
	w.leave()
}

func (w *writer) instruction(in *wasm.Instruction, previous int) {
	switch in.Op {
	case wasm.OpBlock, wasm.OpLoop, wasm.OpIf:
		w.open(in.Op, byte(in.Index))
	case wasm.OpElse:
		w.otherwise()
	case wasm.OpEnd:
		w.end()
	case wasm.OpBr:
		w.branch(wasm.OpBr, w.target(in.Index))
	case wasm.OpBrIf:
		w.branchIf(w.target(in.Index))
	case wasm.OpReturn:
		w.branch(wasm.OpBr, &w.labels[0])
	case wasm.OpBrTable:
		w.owe(0)
		w.indexed(wasm.OpBrTable, uint32(len(in.Labels)-1))
		for _, index := range in.Labels {
			w.out = wasm.AppendU32(w.out, w.depth-w.target(index).depth)
		}
		w.unreachable = true
	case wasm.OpUnreachable:
		w.emit(wasm.OpUnreachable)
		w.unreachable = true
	case wasm.OpCall:
		w.storeFuel()
		w.sampleRun()
		w.indexed(wasm.OpCall, w.moved(in.Index))
		if in.Index < w.refuelFunction() {
			w.sampleHere()
		}
		w.loadFuel()
	case wasm.OpCallIndirect:
		w.storeFuel()
		w.sampleRun()
		w.emit(in.Bytes...)
		w.loadFuel()
	default:
		w.prepare(in.Op, previous)
		if wasm.IsLoad(in.Op) || wasm.IsStore(in.Op) {
			w.access(in)
		} else {
			w.emit(in.Bytes...)
		}
	}
}

func (w *writer) target(index uint32) *label { return &w.labels[len(w.labels)-1-int(index)] }

// arrive makes this path owe the same as the other paths that reach l.
func (w *writer) arrive(l *label) {
	switch {
	case w.unreachable:
	case l.fixed:
		w.owe(l.owed)
	default:
		l.owed, l.fixed = w.owed, true
	}
}

func (w *writer) branch(op byte, to *label) {
	w.arrive(to)
	w.indexed(op, uint32(w.depth-to.depth))
	w.unreachable = w.unreachable || op == wasm.OpBr
}

// branchIf writes a br_if as an if around a br. The engine joins a comparison to its branch only when no other
// path leads to the branch's target, and this way only the path that jumps has to pay.
// Without the empty else, the engine would forget which addresses it has checked.
func (w *writer) branchIf(to *label) {
	// A value would be on the stack, where a new block could not reach it.
	if to.hasValue || w.ifs == w.limits.BranchesAsIfs {
		w.branch(wasm.OpBrIf, to)
		return
	}
	w.ifs++
	owed := w.owed
	w.emit(wasm.OpIf, wasm.Void)
	w.arrive(to)
	w.indexed(wasm.OpBr, uint32(w.depth+1-to.depth))
	w.emit(wasm.OpElse, wasm.OpEnd)
	w.owed = owed
}

// open starts a block. A loop checks its fuel on each pass, and calls the host from outside itself,
// so that the call does not cost the loop its registers:
//
//	block $done  loop $retry  block $dry
//	  loop  (br_if $dry fuel<0)  BODY  end  br $done
//	end  REFUEL  br $retry  end  unreachable  end
func (w *writer) open(op int, blockType byte) {
	// Every target of a br_table owes nothing, so that one payment before it suits them all.
	l := label{op: op, fixed: op == wasm.OpLoop || w.tableTarget[w.opened]}
	l.hasValue = op != wasm.OpLoop && blockType != wasm.Void
	w.opened++
	w.unreachable = false
	switch op {
	case wasm.OpLoop:
		const loopBytes = 2
		l.start = w.here + loopBytes
		w.owe(0)
		w.emit(wasm.OpBlock, blockType, wasm.OpLoop, wasm.Void, wasm.OpBlock, wasm.Void, wasm.OpLoop, blockType)
		w.fuelIsNegative()
		w.emit(wasm.OpBrIf, 1)
		w.depth += 4
	case wasm.OpIf:
		// With no else arm, the path that skips the block arrives owing what it owes now.
		if l.fixed {
			w.owe(0)
		}
		l.owed, l.fixed = w.owed, true
		fallthrough
	default:
		w.emit(byte(op), blockType)
		w.depth++
	}
	l.depth = w.depth
	w.labels = append(w.labels, l)
}

func (w *writer) otherwise() {
	l := w.target(0)
	w.arrive(l)
	w.emit(wasm.OpElse)
	w.owed, w.unreachable = l.owed, false
}

func (w *writer) end() {
	l := w.target(0)
	if l.op == wasm.OpLoop {
		w.emit(wasm.OpEnd, wasm.OpBr, 2, wasm.OpEnd)
		owed := w.owed
		w.owed = 0
		w.noteLoop(l.start)
		w.refuel()
		w.emit(wasm.OpBr, 0, wasm.OpEnd, wasm.OpUnreachable, wasm.OpEnd)
		w.owed = owed
		w.depth -= 4
	} else {
		w.arrive(l)
		w.emit(wasm.OpEnd)
		w.owed = l.owed
		w.depth--
	}
	w.labels = w.labels[:len(w.labels)-1]
	w.unreachable = false
}
