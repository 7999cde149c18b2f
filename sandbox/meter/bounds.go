package meter

import "github.com/gunheat/gunheat/sandbox/meter/wasm"

// The engine checks each access to memory, unless it has already checked a higher one from the very same
// address. So where straight code makes several accesses at constant distances from each other, the
// rewriter has them all use one base address, and touches the highest byte first. One check then serves all.
//
// A bad access therefore traps a few instructions early. No program can tell, since nothing in between
// could have branched, called or trapped in another way.

const (
	// maxBases is how many groups of accesses are merged in one stretch of straight code.
	maxBases = 64
	// maxDistance bounds the distances in a group. A sum of addresses wraps round where an offset does not,
	// but with this bound the two differ only if the base is far outside any memory, which traps anyway.
	maxDistance = 1 << 26
)

// group is the accesses that share a base. Its numbers count from the address of the first of them.
type group struct {
	accesses int
	// lowest is the base, and end is just past the highest byte.
	lowest, end int64
	// firstEnd is just past the first access.
	firstEnd int64
	// scattered says that the accesses have different addresses, and not only different offsets.
	scattered bool
	// base is the number of the local that holds it.
	base int
}

// saves reports whether the engine would check the group more than once.
func (g *group) saves() bool { return g.scattered || g.end > g.firstEnd }

// access is one load or store. It is left alone if it has no group.
type access struct {
	group    *group
	first    bool
	distance int64
}

// sum is what is known of an i32: it is some unknown, plus a constant. Unknown 0 is zero.
type sum struct {
	unknown  int
	constant uint32
}

// planner follows a function's operand stack through each stretch of straight code.
type planner struct {
	accesses []access
	bases    int
	unknowns int

	// These are of the present stretch. leaders has the first access from each unknown.
	stack   []sum
	locals  map[uint32]sum
	leaders map[int]leader
	merged  int
}

type leader struct {
	group    *group
	constant uint32
}

// planAccesses returns a checked function's accesses in order, and how many locals their bases need.
func planAccesses(code []byte) (accesses []access, bases int) {
	p := planner{}
	p.forget()
	var in wasm.Instruction
	for r := wasm.NewReader(code); r.More(); {
		r.Instruction(&in)
		p.follow(&in)
	}
	return p.accesses, p.bases
}

func (p *planner) follow(in *wasm.Instruction) {
	switch op := in.Op; {
	case op == wasm.OpI32Const:
		p.push(sum{constant: in.Index})
	case op == wasm.OpLocalGet:
		p.push(p.local(in.Index))
	case op == wasm.OpLocalSet:
		p.locals[in.Index] = p.pop()
	case op == wasm.OpLocalTee:
		p.locals[in.Index] = p.pop()
		p.push(p.locals[in.Index])
	case op == wasm.OpI32Add, op == wasm.OpI32Sub:
		p.addOrSubtract(op)
	case wasm.IsLoad(op):
		p.access(in, p.pop())
		p.push(p.unknown())
	case wasm.IsStore(op):
		p.pop()
		p.access(in, p.pop())
	default:
		p.compute(op)
	}
}

func (p *planner) compute(op int) {
	operands, results, isPlain := wasm.PlainEffect(op)
	if !isPlain {
		p.forget()
		return
	}
	for range operands {
		p.pop()
	}
	for range results {
		p.push(p.unknown())
	}
}

func (p *planner) addOrSubtract(op int) {
	right := p.pop()
	left := p.pop()
	switch {
	case op == wasm.OpI32Sub && right.unknown == 0:
		p.push(sum{left.unknown, left.constant - right.constant})
	case op == wasm.OpI32Add && (left.unknown == 0 || right.unknown == 0):
		p.push(sum{left.unknown + right.unknown, left.constant + right.constant})
	default:
		p.push(p.unknown())
	}
}

func (p *planner) access(in *wasm.Instruction, address sum) {
	first, found := p.leaders[address.unknown]
	distance := int64(int32(address.constant - first.constant))
	end := int64(in.Offset) + wasm.AccessBytes(in.Op)
	switch {
	case end > maxDistance:
		p.accesses = append(p.accesses, access{})
	case !found:
		g := &group{accesses: 1, end: end, firstEnd: end}
		p.leaders[address.unknown] = leader{g, address.constant}
		p.accesses = append(p.accesses, access{group: g, first: true})
	case max(distance, -distance) > maxDistance || first.group.accesses == 1 && p.merged == maxBases:
		p.accesses = append(p.accesses, access{})
	default:
		p.join(first.group, distance, distance+end)
		// Each constant is a new address to the engine, even if it equals the last.
		first.group.scattered = first.group.scattered || distance != 0 || address.unknown == 0
	}
}

func (p *planner) join(g *group, distance, end int64) {
	if g.accesses == 1 {
		g.base = p.merged
		p.merged++
		p.bases = max(p.bases, p.merged)
	}
	g.accesses++
	g.lowest = min(g.lowest, distance)
	g.end = max(g.end, end)
	p.accesses = append(p.accesses, access{group: g, distance: distance})
}

// forget ends a stretch of straight code.
func (p *planner) forget() {
	p.stack = p.stack[:0]
	p.merged = 0
	// Clearing would cost as much as the largest stretch so far, each time.
	p.locals = map[uint32]sum{}
	p.leaders = map[int]leader{}
}

func (p *planner) unknown() sum {
	p.unknowns++
	return sum{unknown: p.unknowns}
}

func (p *planner) local(index uint32) sum {
	value, known := p.locals[index]
	if !known {
		value = p.unknown()
		p.locals[index] = value
	}
	return value
}

func (p *planner) push(value sum) { p.stack = append(p.stack, value) }

func (p *planner) pop() sum {
	if len(p.stack) == 0 {
		return p.unknown()
	}
	value := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	return value
}

// access emits the function's next load or store, as planned.
func (w *writer) access(in *wasm.Instruction) {
	a := w.accesses[0]
	w.accesses = w.accesses[1:]
	g := a.group
	if g == nil || !g.saves() {
		w.emit(in.Bytes...)
		return
	}
	if wasm.IsStore(in.Op) {
		w.local(wasm.OpLocalSet, scratchLocals[wasm.StoredType(in.Op)])
	}
	base := firstBaseLocal + g.base
	if a.first {
		w.checkGroup(g, base)
	} else {
		// The address is not needed. Unlike a drop, this still lets the engine check its type.
		w.emit(wasm.OpI32Eqz, wasm.OpDrop)
	}
	w.local(wasm.OpLocalGet, base)
	if wasm.IsStore(in.Op) {
		w.local(wasm.OpLocalGet, scratchLocals[wasm.StoredType(in.Op)])
	}
	w.emit(byte(in.Op), in.Alignment)
	w.out = wasm.AppendU32(w.out, int(int64(in.Offset)+a.distance-g.lowest))
}

// checkGroup turns the address on the stack into the base, and loads the highest byte. Of that, the engine
// keeps only the check.
func (w *writer) checkGroup(g *group, base int) {
	if g.lowest != 0 {
		w.constant(wasm.OpI32Const, g.lowest)
		w.emit(wasm.OpI32Add)
	}
	w.local(wasm.OpLocalTee, base)
	w.emit(wasm.OpI32Load8U, 0)
	w.out = wasm.AppendU32(w.out, int(g.end-g.lowest-1))
	w.emit(wasm.OpDrop)
}
