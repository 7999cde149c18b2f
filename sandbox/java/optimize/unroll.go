package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

const (
	maxPasses       = 16
	maxUnrolledSize = 200
)

// unrollLoops writes out each busy loop that has a few passes, known beforehand, and no branch in its body.
// The indices of its arrays then become constant offsets.
func unrollLoops(f *ir.Func) (changed bool) {
	depths := f.Depths()
	for _, loop := range f.Loops() {
		if !isPlain(loop) || f.HeatAt(depths[loop.Header.ID]) < ir.Hot {
			continue
		}
		header, body := loop.Header, loop.Blocks[1]
		passes := countPasses(header, body)
		if passes > 0 && passes*(len(header.Values)+len(body.Values)) <= maxUnrolledSize {
			unroll(f, header, body, passes)
			changed = true
		}
	}
	return changed
}

// isPlain reports whether a loop is just a header that tests and a body, and has one edge that leads in.
func isPlain(loop ir.Loop) bool {
	return len(loop.Blocks) == 2 && len(loop.Header.Preds) == 2 &&
		loop.Header.Exit == ir.Branch && loop.Blocks[1].Exit == ir.Jump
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
	c := copier{}
	for _, phi := range header.Phis {
		c[phi] = phi.Args[1-back]
	}
	var values []*ir.Value
	for range passes {
		for _, v := range slices.Concat(header.Values, body.Values) {
			values = append(values, c.copy(f, v))
		}
		c.advance(header, back)
	}
	for _, phi := range header.Phis {
		phi.ReplaceWith(c[phi])
	}
	header.Values = append(values, header.Values...)
	header.KeepOnly(1 - slices.Index(header.Succs, body))
}

// copier holds the latest copy of each of a loop's values.
type copier map[*ir.Value]*ir.Value

func (c copier) current(v *ir.Value) *ir.Value {
	if c[v] != nil {
		return c[v]
	}
	return v
}

func (c copier) copy(f *ir.Func, v *ir.Value) *ir.Value {
	copied := copyOf(f, v)
	copied.Args = mapAll(v.Args, c.current)
	c[v] = copied
	return copied
}

// advance gives the header's phis, all at once, the values that come by the edge at an index.
func (c copier) advance(header *ir.Block, edge int) {
	next := mapAll(header.Phis, func(phi *ir.Value) *ir.Value { return c.current(phi.Args[edge]) })
	for i, phi := range header.Phis {
		c[phi] = next[i]
	}
}
