package emit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// placement says where a value is computed, and for how long it is kept.
type placement struct {
	uses int
	// block is where the value is defined. A phi or a parameter has none.
	block *ir.Block
	// escapes is set if the value is used outside its block, or by a phi.
	escapes bool
	// deferred values are computed where they are used, and so need no local.
	deferred bool
	// position is the index in its block at which the value is computed, and lastUse that of its last
	// use there. An exit comes after all the values.
	position, lastUse int
}

// place plans a function's values, by their IDs.
func place(f *ir.Func) []placement {
	places := make([]placement, f.NumValues)
	for _, block := range f.Blocks {
		for _, v := range block.Values {
			places[v.ID].block = block
		}
	}
	for _, block := range f.Blocks {
		countUses(block, places)
	}
	for _, block := range f.Blocks {
		deferValues(block, places)
	}
	return places
}

func countUses(block *ir.Block, places []placement) {
	use := func(v *ir.Value, in *ir.Block) {
		p := &places[v.ID]
		p.uses++
		p.escapes = p.escapes || p.block != in
	}
	for _, v := range block.Values {
		for _, arg := range v.Args {
			use(arg, block)
		}
		for _, arg := range readTwice(v) {
			use(arg, block)
		}
	}
	for _, phi := range block.Phis {
		for i, arg := range phi.Args {
			use(arg, block.Preds[i])
			places[arg.ID].escapes = true
			if block.Preds[i].Exit == ir.Jump && places[arg.ID].block == block.Preds[i] {
				// Only a plain jump is sure to be taken, so only it can compute the value itself.
				places[arg.ID].lastUse = len(block.Preds[i].Values)
			}
		}
	}
	if block.Control != nil && block.Exit != ir.Try {
		use(block.Control, block)
		if block.Exit == ir.Switch {
			use(block.Control, block)
		}
		if places[block.Control.ID].block == block {
			places[block.Control.ID].lastUse = len(block.Values)
		}
	}
}

// readTwice lists the arguments that a value's code reads more than once.
func readTwice(v *ir.Value) []*ir.Value {
	switch v.Op {
	case ir.BoundsCheck:
		return v.Args[1:2]
	case ir.CastCheck, ir.CallVirtual:
		return v.Args[:1]
	}
	return nil
}

// deferValues moves each value that is used once, in its own block, to that use. Nothing moves past
// a call, where the collector could run, and a load moves past no write.
func deferValues(block *ir.Block, places []placement) {
	nextCall := len(block.Values)
	nextWrite := len(block.Values)
	for i, v := range slices.Backward(block.Values) {
		p := &places[v.ID]
		p.position = i
		barrier := nextWrite
		if v.Op.IsPure() {
			barrier = nextCall
		}
		if p.uses == 1 && !v.Op.HasEffect() && p.lastUse > 0 && p.lastUse <= barrier {
			p.deferred = true
			p.position = p.lastUse
		}
		for _, arg := range v.Args {
			if used := &places[arg.ID]; used.block == block {
				used.lastUse = max(used.lastUse, p.position)
			}
		}
		if v.Op.RunsCode() {
			nextCall = i
		}
		if v.Op.RunsCode() || v.Op.HasEffect() && !v.Op.IsCheck() {
			nextWrite = i
		}
	}
}
