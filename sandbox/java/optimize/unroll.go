package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

const (
	maxPasses       = 12
	maxUnrolledSize = 200
)

// unrollLoops writes out each busy loop that has a few passes, known beforehand, and no branch in its body.
// The indices of its arrays then become constant offsets.
func unrollLoops(f *ir.Func) (changed bool) {
	depths := f.Depths()
	for _, loop := range f.Loops() {
		header := loop.Header
		if len(loop.Blocks) != 2 || len(header.Preds) != 2 || header.Exit != ir.Branch {
			continue
		}
		body := loop.Blocks[1]
		if body.Exit != ir.Jump || heatAt(f, depths[header.ID]) < hot {
			continue
		}
		passes := countPasses(header, body)
		if passes > 0 && passes*(len(header.Values)+len(body.Values)) <= maxUnrolledSize {
			unroll(f, header, body, passes)
			changed = true
		}
	}
	return changed
}

// countPasses returns 0 unless the loop counts from one constant to another, in few enough constant steps.
func countPasses(header, body *ir.Block) int {
	back := slices.Index(header.Preds, body)
	for _, counter := range header.Phis {
		start, next := counter.Args[1-back], counter.Args[back]
		if start.Op != ir.Const || next.Op != ir.Add || next.Args[0] != counter || next.Args[1].Op != ir.Const {
			continue
		}
		count := &ir.Value{Op: ir.Const, Operands: start.Operands}
		for passes := range maxPasses + 1 {
			control, known := evaluate(header.Control, counter, count)
			if !known {
				break
			}
			if header.Succs[header.Taken(control.Bits)] != body {
				return passes
			}
			count.Bits, _ = ir.Fold(next, classes.Constant{Bits: count.Bits}, next.Args[1].AsConstant())
		}
	}
	return 0
}

// unroll puts all the passes into the header, before the header's own values, which run once more.
func unroll(f *ir.Func, header, body *ir.Block, passes int) {
	back := slices.Index(header.Preds, body)
	copies := map[*ir.Value]*ir.Value{}
	current := func(v *ir.Value) *ir.Value {
		if copies[v] != nil {
			return copies[v]
		}
		return v
	}
	for _, phi := range header.Phis {
		copies[phi] = phi.Args[1-back]
	}
	var values []*ir.Value
	for range passes {
		for _, v := range slices.Concat(header.Values, body.Values) {
			copied := copyOf(f, v)
			copied.Args = mapAll(v.Args, current)
			copies[v] = copied
			values = append(values, copied)
		}
		next := mapAll(header.Phis, func(phi *ir.Value) *ir.Value { return current(phi.Args[back]) })
		for i, phi := range header.Phis {
			copies[phi] = next[i]
		}
	}
	for _, phi := range header.Phis {
		phi.ReplaceWith(copies[phi])
	}
	header.Values = append(values, header.Values...)
	header.KeepOnly(1 - slices.Index(header.Succs, body))
}
