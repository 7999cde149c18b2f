package optimize

import (
	"maps"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

const (
	// maxRememberedLoads bounds the work of copying them for each block.
	maxRememberedLoads = 64
	// maxBlocksBetween bounds the search for what can change on the way to a block where paths meet.
	maxBlocksBetween = 40
)

// loads holds what some fields and elements are known to contain.
type loads map[expression]*ir.Value

func (l loads) remember(e expression, v *ir.Value) {
	if l[e] == nil && len(l) < maxRememberedLoads {
		l[e] = v
	}
}

// apply forgets the loads that an effect can change, and remembers what a store has stored.
func (l loads) apply(effect *ir.Value, writes *writeAnalysis) {
	var written writeSet
	writes.addWrites(&written, effect)
	isStore := effect.Op == ir.PutField || effect.Op == ir.ArrayStore
	if written != (writeSet{}) {
		maps.DeleteFunc(l, func(e expression, _ *ir.Value) bool {
			if !written.has(writes.bitOf(e.Operands)) {
				return false
			}
			return !isStore || !areDistinct(effect.Args[0], e.args[0])
		})
	}
	load, found := loadFor[effect.Op]
	if !found {
		return
	}
	last := len(effect.Args) - 1
	stored := effect.Args[last]
	// A narrower type would not read back as it was stored.
	if stored.Type == effect.Element || effect.Field != nil && stored.Type == effect.Field.Type {
		e := expression{op: load, kind: stored.Type, Operands: effect.Operands}
		copy(e.args[:], effect.Args[:last])
		l.remember(e, stored)
	}
}

var loadFor = map[ir.Op]ir.Op{ir.PutField: ir.GetField, ir.PutStatic: ir.GetStatic, ir.ArrayStore: ir.ArrayLoad}

// areDistinct reports whether a store's object is sure not to be another, which is nil for a static field.
func areDistinct(stored, other *ir.Value) bool {
	if other == nil {
		return true
	}
	return isAllocation(stored) && other != stored && (isAllocation(other) || other.Op == ir.Param)
}

// carriedTo returns the loads that still hold when a block begins, given those at the end of its dominator.
func (l loads) carriedTo(block, dominator *ir.Block, writes *writeAnalysis) loads {
	if len(block.Preds) == 1 || len(l) == 0 {
		return maps.Clone(l)
	}
	seen := map[*ir.Block]bool{dominator: true}
	var between []*ir.Block
	for open := []*ir.Block{block}; len(open) > 0; open = open[1:] {
		for _, pred := range open[0].Preds {
			if !seen[pred] {
				seen[pred] = true
				between = append(between, pred)
				open = append(open, pred)
			}
		}
		if len(between) > maxBlocksBetween {
			return loads{}
		}
	}
	written := writes.ofBlocks(between)
	carried := maps.Clone(l)
	maps.DeleteFunc(carried, func(e expression, _ *ir.Value) bool { return written.has(writes.bitOf(e.Operands)) })
	return carried
}
