package emit

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

const (
	// maxInlineBytes is the size of the largest object that is made without a call.
	maxInlineBytes = 128
	// A function that has this many is most likely filling a table, so outside its loops any more get calls.
	manyInline = 16
)

// findInlineSizes chooses the objects that a function makes without a call, and gives their sizes.
func findInlineSizes(f *ir.Func, depths []int) map[*ir.Value]int {
	sizes := map[*ir.Value]int{}
	for _, block := range f.Blocks {
		if f.HeatAt(depths[block.ID]) < ir.Busy {
			continue
		}
		for _, v := range block.Values {
			size := fixedSize(v)
			if size > 0 && size <= maxInlineBytes && (len(sizes) < manyInline || depths[block.ID] > 0) {
				sizes[v] = size
			}
		}
	}
	return sizes
}

// fixedSize returns the size of the object that v makes, or 0 if it makes none or the size varies.
func fixedSize(v *ir.Value) int {
	if v.Op == ir.New {
		return v.Class.InstanceBytes()
	}
	if v.Op != ir.NewArray || v.Args[0].Op != ir.Const || v.Args[0].Bits < 0 {
		return 0
	}
	return classes.AlignUp(classes.ElementsOffset+int(v.Args[0].Bits)*v.Class.Element.Type.Bytes(), classes.Alignment)
}

// freeList is the address at which the runtime keeps the first free cell of a size.
func (w *writer) freeList(size int) int { return w.layout.Constant("FREE_CELLS") + size }

// allocateInline does what Heap.newObject does, and calls the runtime only when a page has been used up.
func (w *writer) allocateInline(v *ir.Value, size int) {
	cell := w.localOf(v)
	w.loadFrom(w.zero, w.freeList(size), ir.Int)
	w.op(wasm.OpLocalTee, cell)
	w.seldomIfZero(func() {
		w.saveAtCall(v)
		w.op(wasm.OpLocalGet, w.topLocal)
		w.int(size)
		w.op(wasm.OpCall, w.indices[w.runtime.Refill])
		w.op(wasm.OpLocalSet, cell)
		w.failHereIfPending(v)
	})
	w.pushBase(w.zero, w.freeList(size), ir.Int)
	w.loadFrom(v, w.layout.Constant("NEXT_FREE"), ir.Int)
	w.store(ir.Int, w.freeList(size))

	words := make([]int64, size/ir.Long.Bytes())
	words[0] = int64(w.layout.ClassAddress(v.Class))
	if v.Op == ir.NewArray {
		words[classes.LengthOffset/ir.Long.Bytes()] = v.Args[0].Bits
	}
	for i, word := range words {
		w.op(wasm.OpLocalGet, cell)
		w.number(ir.Long, word)
		w.store(ir.Long, i*ir.Long.Bytes())
	}
}

func (w *writer) allocateByCall(v *ir.Value) {
	w.op(wasm.OpLocalGet, w.topLocal)
	w.int(w.layout.ClassAddress(v.Class))
	if v.Op == ir.New {
		w.int(v.Class.InstanceBytes())
		w.op(wasm.OpCall, w.indices[w.runtime.NewObject])
		return
	}
	w.push(v.Args...)
	w.int(shiftOf(v.Class.Element.Type))
	w.op(wasm.OpCall, w.indices[w.runtime.NewArray])
}
