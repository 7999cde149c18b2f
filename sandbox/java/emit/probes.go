package emit

import (
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// wazero checks every access against the size of memory, unless it has checked the same base with an end
// at least as high. So the first access through a base is preceded by a probe: a load of the highest byte
// that will be needed, whose result is dropped. wazero keeps the probe's check, and leaves out the load.
// It forgets where paths meet, so this is done anew in each region: a tree of blocks that no other path joins.

// maxProbe bounds how far past an object a probe may read. The runtime leaves that much unused at the end of memory.
const maxProbe = 8192

// findRegions gives the first block of each block's region, by its ID.
func findRegions(f *ir.Func) []*ir.Block {
	regions := make([]*ir.Block, f.NumBlocks)
	for _, block := range f.Blocks {
		regions[block.ID] = block
		if len(block.Preds) == 1 {
			regions[block.ID] = regions[block.Preds[0].ID]
		}
	}
	return regions
}

type regionBase struct {
	region *ir.Block
	base   *ir.Value
}

// extent sums up the accesses through a base in a region.
type extent struct{ count, end int }

// probes knows which bases need a probe, and which have had theirs.
type probes struct {
	regions []*ir.Block
	extents map[regionBase]extent
	// zero is the base of all that has a fixed address, and zeroLocal a local that holds it.
	// frame stands for the address of the function's slots.
	zero, frame *ir.Value
	zeroLocal   int
	// probed lists the bases that have been probed on the way here. Those before forgotten no longer count.
	probed    []*ir.Value
	positions map[*ir.Value]int
	forgotten int
}

func (w *writer) planProbes() {
	w.probes = probes{
		regions: findRegions(w.f), extents: map[regionBase]extent{}, positions: map[*ir.Value]int{},
		zero: w.f.Number(ir.Int, 0), frame: &ir.Value{},
	}
	for _, param := range w.f.Params {
		w.noteSave(w.f.Blocks[0], param)
	}
	for _, block := range w.f.Blocks {
		for _, phi := range block.Phis {
			w.noteSave(block, phi)
		}
		for _, v := range block.Values {
			w.noteSave(block, v)
			w.noteAccessesOf(block, v)
		}
	}
}

func (w *writer) noteSave(block *ir.Block, v *ir.Value) {
	if w.roots.eager[v] {
		w.noteAccess(block, w.frame, w.roots.slots[v]*slotBytes, ir.Reference)
	}
	for _, live := range w.roots.atCall[v] {
		w.noteAccess(block, w.frame, w.roots.slots[live]*slotBytes, ir.Reference)
	}
}

func (w *writer) noteAccessesOf(block *ir.Block, v *ir.Value) {
	switch v.Op {
	case ir.Load, ir.Store:
		w.noteAccess(block, v.Args[0], int(v.Bits), v.Element)
	case ir.InstanceOf, ir.CastCheck, ir.CallVirtual:
		w.noteAccess(block, v.Args[0], 0, ir.Reference)
	case ir.Initialize:
		w.noteAccess(block, w.zero, w.startedAddress(v.Class), classfile.Boolean)
	case ir.New, ir.NewArray:
		if size := w.inlineSizes[v]; size > 0 {
			w.noteAccess(block, w.zero, w.freeList(size), ir.Int) // It is read, and then written.
			w.noteAccess(block, w.zero, w.freeList(size), ir.Int)
			w.noteAccess(block, v, 0, ir.Long)
			w.noteAccess(block, v, size-ir.Long.Bytes(), ir.Long)
		}
	}
}

func (w *writer) noteAccess(block *ir.Block, base *ir.Value, offset int, element classfile.Type) {
	end := offset + element.Bytes()
	if end <= maxProbe || base == w.zero {
		key := regionBase{w.regions[block.ID], base}
		w.extents[key] = extent{w.extents[key].count + 1, max(w.extents[key].end, end)}
	}
}

// pushBase pushes the base of an access, after a probe if that will spare checks.
func (w *writer) pushBase(base *ir.Value, offset int, element classfile.Type) {
	extent := w.extents[regionBase{w.regions[w.block.ID], base}]
	if base != w.frame && (extent.count < 2 || base.IsConstant() && base != w.zero) {
		w.push(base)
		return
	}
	local := w.baseLocal(base)
	w.op(wasm.OpLocalGet, local)
	if extent.count < 2 || w.isProbed(base) {
		return
	}
	w.positions[base] = len(w.probed)
	w.probed = append(w.probed, base)
	// After paths have met, wazero takes a local's later readings for another value, unless the local is set again.
	w.op(wasm.OpLocalTee, local)
	if offset+element.Bytes() < extent.end {
		w.load(classfile.Byte, extent.end-1)
		w.op(wasm.OpDrop)
		w.op(wasm.OpLocalGet, local)
	}
}

func (w *writer) baseLocal(base *ir.Value) int {
	switch base {
	case w.frame:
		return frameLocal
	case w.zero:
		if w.zeroLocal == 0 {
			w.zeroLocal = w.newLocal(wasm.I32)
		}
		return w.zeroLocal
	}
	return w.localOf(base)
}

func (p *probes) isProbed(base *ir.Value) bool {
	position := p.positions[base]
	return position >= p.forgotten && position < len(p.probed) && p.probed[position] == base
}

// forgetProbes is called where paths meet.
func (p *probes) forgetProbes() { p.forgotten = len(p.probed) }

// loadFrom reads at an offset from a base.
func (w *writer) loadFrom(base *ir.Value, offset int, element classfile.Type) {
	w.pushBase(base, offset, element)
	w.load(element, offset)
}
