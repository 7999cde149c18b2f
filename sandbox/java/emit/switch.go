package emit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

const (
	// Up to maxComparedCases are compared one by one.
	maxComparedCases = 3
	// A table may have this many entries for each case, and maxTableEntries in all.
	entriesPerCase  = 4
	maxTableEntries = 4096
)

// arm is a case of a switch, and the index of its target.
type arm struct{ value, target int }

// switchOn opens a block for each distinct successor, with that successor's edge after its end.
func (w *writer) switchOn(block *ir.Block) {
	targets := []*ir.Block{block.Succs[len(block.Cases)]} // The default is target 0.
	arms := make([]arm, len(block.Cases))
	for i, value := range block.Cases {
		if !slices.Contains(targets, block.Succs[i]) {
			targets = append(targets, block.Succs[i])
		}
		arms[i] = arm{int(value), slices.Index(targets, block.Succs[i])}
	}
	for range targets {
		w.open(wasm.OpBlock, label{})
	}
	w.choose(block.Control, arms, 0)
	for _, target := range targets {
		w.close()
		w.edge(block, target)
	}
}

// choose branches to the target of some arms that are in order, from so many labels further in.
func (w *writer) choose(value *ir.Value, arms []arm, depth int) {
	if len(arms) <= maxComparedCases {
		for _, a := range arms {
			w.push(value)
			w.int(a.value)
			w.op(i32Eq)
			w.op(wasm.OpBrIf, depth+a.target)
		}
		w.op(wasm.OpBr, depth)
		return
	}
	first := arms[0].value
	if span := arms[len(arms)-1].value - first + 1; span <= min(entriesPerCase*len(arms), maxTableEntries) {
		table := slices.Repeat([]int{depth}, span+1) // The last entry is for all other values.
		for _, a := range arms {
			table[a.value-first] += a.target
		}
		w.push(value)
		w.int(first)
		w.op(i32Sub)
		w.op(wasm.OpBrTable, append([]int{span}, table...)...)
		return
	}
	half := len(arms) / 2
	w.push(value)
	w.int(arms[half].value)
	w.op(i32LtS)
	w.open(wasm.OpIf, label{})
	w.choose(value, arms[:half], depth+1)
	w.close()
	w.choose(value, arms[half:], depth)
}
