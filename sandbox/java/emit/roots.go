package emit

import (
	"math/big"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// The collector cannot see WebAssembly's locals. So a reference that is still needed after a call that
// can collect is also saved in memory, in a slot of the function's frame. Objects never move, and so
// nothing is read back.
const slotBytes = 4

// roots says which references a function saves, and when.
type roots struct {
	// slots gives each saved value its place in the frame.
	slots map[*ir.Value]int
	// eager values are saved as soon as they are computed.
	eager map[*ir.Value]bool
	// atCall lists the references that each call saves itself. A handler, which clears the frame, saves all.
	atCall map[*ir.Value][]*ir.Value
}

// liveness finds the references that are still needed at each point of a function.
type liveness struct {
	references []*ir.Value
	// numbers gives each reference's index in references, plus 1, by its ID.
	numbers []int
	// atEntry holds a bit for each reference that is live at a block's start, its own phis aside.
	atEntry []big.Int
}

func findLiveness(f *ir.Func) *liveness {
	l := &liveness{numbers: make([]int, f.NumValues), atEntry: make([]big.Int, f.NumBlocks)}
	for changed := true; changed; {
		changed = false
		for _, block := range slices.Backward(f.Blocks) {
			live := l.through(block, func(*ir.Value, *big.Int) {})
			changed = changed || live.Cmp(&l.atEntry[block.ID]) != 0
			l.atEntry[block.ID].Set(live)
		}
	}
	return l
}

// maxCallsThatSave bounds the code that saves one reference.
const maxCallsThatSave = 6

// findRoots has each reference saved by the calls that need it, if those run less often than it is computed.
func (w *writer) findRoots() {
	r := roots{slots: map[*ir.Value]int{}, eager: map[*ir.Value]bool{}, atCall: map[*ir.Value][]*ir.Value{}}
	l := findLiveness(w.f)
	definedAt := make([]int, w.f.NumValues)
	for _, block := range w.f.Blocks {
		for _, v := range slices.Concat(block.Phis, block.Values) {
			definedAt[v.ID] = w.depths[block.ID]
		}
	}
	calls := make([][]*ir.Value, w.f.NumValues)
	for _, block := range w.f.Blocks {
		l.through(block, func(call *ir.Value, after *big.Int) {
			if !w.canCollect(call) {
				return
			}
			depth := w.depths[block.ID]
			if call.Op == ir.Initialize || w.inlineSizes[call] > 0 {
				depth = ir.Cold
			}
			for _, v := range l.list(after) {
				if _, placed := r.slots[v]; !placed {
					r.slots[v] = len(r.slots)
				}
				switch {
				case call.Op == ir.Caught:
					r.atCall[call] = append(r.atCall[call], v)
				case depth >= definedAt[v.ID] || len(calls[v.ID]) == maxCallsThatSave:
					r.eager[v] = true
				default:
					calls[v.ID] = append(calls[v.ID], call)
				}
			}
		})
	}
	for _, v := range l.references {
		for _, call := range calls[v.ID] {
			if !r.eager[v] {
				r.atCall[call] = append(r.atCall[call], v)
			}
		}
	}
	w.roots = r
}

// through walks a block backwards. It shows visit the other references that are live after each
// value, and returns those that are live at the block's start.
func (l *liveness) through(block *ir.Block, visit func(*ir.Value, *big.Int)) *big.Int {
	live := new(big.Int)
	for _, succ := range block.Succs {
		live.Or(live, &l.atEntry[succ.ID])
		edge := slices.Index(succ.Preds, block)
		for _, phi := range succ.Phis {
			l.set(live, phi.Args[edge], 1)
		}
	}
	if block.Exit == ir.Return && block.Control != nil {
		l.set(live, block.Control, 1)
	}
	for _, v := range slices.Backward(block.Values) {
		l.set(live, v, 0)
		visit(v, live)
		for _, arg := range v.Args {
			l.set(live, arg, 1)
		}
	}
	for _, phi := range block.Phis {
		l.set(live, phi, 0)
	}
	return live
}

func (l *liveness) set(live *big.Int, v *ir.Value, bit uint) {
	if v.Type != ir.Reference || v.IsConstant() {
		return // Only references to the heap matter.
	}
	if l.numbers[v.ID] == 0 {
		l.references = append(l.references, v)
		l.numbers[v.ID] = len(l.references)
	}
	live.SetBit(live, l.numbers[v.ID]-1, bit)
}

func (l *liveness) list(live *big.Int) (values []*ir.Value) {
	for i := range live.BitLen() {
		if live.Bit(i) == 1 {
			values = append(values, l.references[i])
		}
	}
	return values
}
