package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// maxHoistedOffset keeps a load through null within the zeros at the start of memory.
const maxHoistedOffset = 4096

// hoister moves what is the same on every pass of a loop to before the loop. Checks stay where they are, so
// exceptions keep their order. A load may go ahead of its null check, since reading through null gives 0.
type hoister struct {
	f     *ir.Func
	homes []*ir.Block
	// tested has the objects whose class decides a branch somewhere, and cast those that the loop casts.
	// They may not have the field that a load asks for.
	tested, cast map[*ir.Value]bool

	writes  *writeAnalysis
	loop    ir.Loop
	written writeSet
	before  *ir.Block
}

func (o *Optimizer) hoistFromLoops(f *ir.Func) (changed bool) {
	loops := f.Loops()
	if len(loops) == 0 {
		return false
	}
	depths := f.Depths()
	h := &hoister{f: f, homes: homesOf(f), writes: o.writes, tested: map[*ir.Value]bool{}}
	for v := range f.AllValues() {
		if v.Op == ir.InstanceOf || v.Op == ir.ClassOf {
			h.tested[v.Args[0]] = true
		}
	}
	dominators := f.Dominators()
	for _, loop := range slices.Backward(loops) {
		if f.HeatAt(depths[loop.Header.ID]) >= ir.Busy && h.begin(loop) {
			changed = h.hoist(dominators) || changed
		}
	}
	return changed
}

// begin reports whether just one block leads into the loop, and can take more values.
func (h *hoister) begin(loop ir.Loop) bool {
	entries := slices.DeleteFunc(slices.Clone(loop.Header.Preds), loop.Has)
	if len(entries) != 1 || entries[0].Exit == ir.Try {
		return false
	}
	h.loop = loop
	h.before = entries[0]
	h.written = h.writes.ofBlocks(loop.Blocks)
	h.cast = map[*ir.Value]bool{}
	for _, block := range loop.Blocks {
		for _, v := range block.Values {
			if v.Op == ir.CastCheck {
				h.cast[v.Args[0]] = true
			}
		}
	}
	return true
}

// hoist takes values only from the blocks that every pass goes through.
func (h *hoister) hoist(dominators *ir.Dominators) (changed bool) {
	for _, block := range h.loop.Blocks {
		passesThrough := func(pred *ir.Block) bool { return pred == h.before || dominators.Dominates(block, pred) }
		if !all(h.loop.Header.Preds, passesThrough) {
			continue
		}
		var kept []*ir.Value
		for _, v := range block.Values {
			if !all(v.Args, h.isOutside) || !h.canMove(v) {
				kept = append(kept, v)
				continue
			}
			if v.Op == ir.ArrayLoad {
				h.guardElement(v)
			}
			h.put(v)
			changed = true
		}
		block.Values = kept
	}
	return changed
}

func (h *hoister) isOutside(v *ir.Value) bool {
	return h.homes[v.ID] == nil || !h.loop.Has(h.homes[v.ID])
}

func (h *hoister) canMove(v *ir.Value) bool {
	switch v.Op {
	case ir.GetStatic:
		return !h.written.has(h.writes.bitOf(v.Operands))
	case ir.GetField:
		unchanged := !h.written.has(h.writes.bitOf(v.Operands))
		return unchanged && h.hasItsType(v.Args[0]) && v.Field.Offset() < maxHoistedOffset
	case ir.ArrayLoad:
		return !h.written.has(h.writes.bitOf(v.Operands)) && h.hasItsType(v.Args[0])
	case ir.ArrayLength:
		return h.hasItsType(v.Args[0])
	case ir.Div, ir.Rem:
		return v.Type == ir.Float || v.Type == ir.Double // Others can trap.
	case ir.Reinterpret:
		return false // An address would not keep its object alive.
	}
	// A comparison is best left beside its branch.
	return v.Op.IsArithmetic() && !v.Op.IsComparison()
}

func (h *hoister) hasItsType(object *ir.Value) bool { return !h.tested[object] && !h.cast[object] }

// guardElement makes a load that has gone ahead of its bounds check read through null, if that check will fail.
func (h *hoister) guardElement(load *ir.Value) {
	array, index := load.Args[0], load.Args[1]
	zero := h.f.Number(ir.Int, 0)
	below := h.add(ir.Lt, ir.Int, index, h.add(ir.ArrayLength, ir.Int, array))
	inBounds := h.add(ir.And, ir.Int, below, h.add(ir.Ge, ir.Int, index, zero))
	load.Args[0] = h.add(ir.Select, ir.Reference, array, h.f.Number(ir.Reference, 0), inBounds)
	load.Args[1] = h.add(ir.Select, ir.Int, index, zero, inBounds)
}

func (h *hoister) add(op ir.Op, kind ir.Type, args ...*ir.Value) *ir.Value {
	v := h.f.NewValue(op, kind, args...)
	h.put(v)
	return v
}

func (h *hoister) put(v *ir.Value) {
	h.homes = append(h.homes, make([]*ir.Block, h.f.NumValues-len(h.homes))...)
	h.homes[v.ID] = h.before
	h.before.Values = append(h.before.Values, v)
}
