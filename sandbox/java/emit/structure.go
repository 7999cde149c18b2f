package emit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// WebAssembly has no goto, only nested blocks and loops. They are found from the dominator tree, as in
// Norman Ramsey's "Beyond Relooper". That needs every loop to have one entry. Java's own loops do,
// but an obfuscator's may not, and then the whole function becomes one loop around a switch.

// label is a WebAssembly block, loop or if that is open. A branch to it leads to target.
type label struct {
	target *ir.Block
	isLoop bool
}

// structure is the state of the nesting.
type structure struct {
	labels     []label
	dominators *ir.Dominators
	// nextLocal, unless it is 0, holds the ID of the block that the function's one loop runs next.
	nextLocal int
}

func (w *writer) open(opcode int, l label) {
	w.op(opcode, int(wasm.Void))
	w.labels = append(w.labels, l)
}

func (w *writer) close() {
	w.op(wasm.OpEnd)
	w.labels = w.labels[:len(w.labels)-1]
}

// depthOf returns how many labels out the given one is.
func (w *writer) depthOf(wanted label) int {
	for i, l := range slices.Backward(w.labels) {
		if l == wanted {
			return len(w.labels) - 1 - i
		}
	}
	panic("a branch has no label")
}

func (w *writer) body() {
	w.dominators = w.f.Dominators()
	for _, block := range w.f.Blocks {
		for _, succ := range block.Succs {
			if ir.LeadsBack(block, succ) && !w.dominators.Dominates(succ, block) {
				w.loopAroundSwitch()
				return
			}
		}
	}
	w.tree(w.f.Blocks[0])
}

// needsLabel reports whether a block is reached by branches. Any other is written at the one edge that leads to it.
func (w *writer) needsLabel(block *ir.Block) bool {
	forward := 0
	for _, pred := range block.Preds {
		if ir.LeadsBack(pred, block) {
			continue
		}
		forward++
		if pred.Exit == ir.Try && pred.Succs[1] == block {
			return true
		}
	}
	return forward > 1 || w.nextLocal != 0
}

// tree writes a block and all that it dominates. The code never runs off its end.
func (w *writer) tree(block *ir.Block) {
	isLoop := slices.ContainsFunc(block.Preds, func(pred *ir.Block) bool { return ir.LeadsBack(pred, block) })
	if isLoop {
		w.open(wasm.OpLoop, label{block, true})
	}
	var labelled []*ir.Block
	for _, child := range w.dominators.Children[block.ID] {
		if w.needsLabel(child) {
			labelled = append(labelled, child)
		}
	}
	for _, child := range slices.Backward(labelled) {
		w.open(wasm.OpBlock, label{target: child})
	}
	w.blockCode(block)
	for _, child := range labelled {
		w.close()
		w.tree(child)
	}
	if isLoop {
		w.close()
	}
}

func (w *writer) loopAroundSwitch() {
	w.nextLocal = w.newLocal(wasm.I32)
	w.open(wasm.OpLoop, label{isLoop: true})
	depths := []int{len(w.f.Blocks) - 1}
	for _, block := range slices.Backward(w.f.Blocks) {
		w.open(wasm.OpBlock, label{target: block})
		depths = append(depths, len(depths)-1)
	}
	w.op(wasm.OpLocalGet, w.nextLocal)
	w.op(wasm.OpBrTable, depths...)
	for _, block := range w.f.Blocks {
		w.close()
		w.blockCode(block)
	}
	w.close()
}

// blockCode writes a block, the blocks that only it leads to, and then the code for its failures.
func (w *writer) blockCode(block *ir.Block) {
	failures := len(w.failures)
	probed, forgotten := w.probed, w.forgotten
	if w.regions[block.ID] == block {
		w.forgetProbes()
	}
	w.values(block)
	w.exit(block)
	w.closeFailures(failures)
	w.probed, w.forgotten = probed, forgotten
}

func (w *writer) exit(block *ir.Block) {
	w.markEnd(block)
	switch block.Exit {
	case ir.Unreachable:
		w.op(wasm.OpUnreachable)
	case ir.Return:
		if block.Control != nil {
			w.push(block.Control)
		}
		w.op(wasm.OpReturn)
	case ir.Jump, ir.Try:
		w.edge(block, block.Succs[0])
	case ir.Branch:
		w.branch(block)
	case ir.Switch:
		w.switchOn(block)
	}
}

// branch writes the likelier side first, so that it takes no jump and has the choice of registers.
func (w *writer) branch(block *ir.Block) {
	first, second := block.Succs[0], block.Succs[1]
	if w.comesFirst(block, second, first) {
		first, second = second, first
	}
	condition, negated := w.plainCondition(block.Control)
	negated = negated != (first == block.Succs[1])
	// wazero does not join a negated comparison of floats to its branch, which costs more than a jump.
	if negated && condition.ComparesFloats() && w.depths[second.ID] != ir.Cold && len(w.labels) <= maxNesting {
		first, second = second, first
		negated = false
	}
	w.pushCondition(condition, negated)
	w.open(wasm.OpIf, label{})
	w.edge(block, first)
	w.op(wasm.OpElse) // Without one, wazero forgets what it has checked.
	w.close()
	w.edge(block, second)
}

// comesFirst reports whether one side of a branch is to be written before the other, and so is nested.
func (w *writer) comesFirst(from, a, b *ir.Block) bool {
	switch {
	case len(w.labels) > maxNesting:
		return w.isJump(from, a)
	case w.depths[a.ID] != w.depths[b.ID]:
		return w.depths[a.ID] > w.depths[b.ID]
	case w.isJump(from, a) != w.isJump(from, b):
		return w.isJump(from, b)
	}
	return a.ID < b.ID
}

func (w *writer) isJump(from, to *ir.Block) bool { return ir.LeadsBack(from, to) || w.needsLabel(to) }

// edge gives a block's phis their values, all at once, and goes there.
func (w *writer) edge(from, to *ir.Block) {
	w.markEnd(from)
	index := slices.Index(to.Preds, from)
	var changing []*ir.Value
	for _, phi := range to.Phis {
		if phi.Args[index] != phi {
			w.push(phi.Args[index])
			changing = append(changing, phi)
		}
	}
	for _, phi := range slices.Backward(changing) {
		w.op(wasm.OpLocalSet, w.localOf(phi))
	}
	switch {
	case !w.isJump(from, to):
		w.tree(to)
	case ir.LeadsBack(from, to) && w.nextLocal != 0:
		w.int(to.ID)
		w.op(wasm.OpLocalSet, w.nextLocal)
		w.op(wasm.OpBr, w.depthOf(label{isLoop: true}))
	default:
		w.op(wasm.OpBr, w.depthOf(label{to, ir.LeadsBack(from, to)}))
	}
}
