package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// threadJumps leads a path past a branch whose outcome that path decides. Inlining a method that
// returns true or false leaves such branches.
func threadJumps(f *ir.Func) (changed bool) {
	usedOutside := findUsedOutside(f)
	isLocal := func(v *ir.Value) bool { return !usedOutside[v.ID] && (v.Op == ir.Phi || v.Op.IsComparison()) }
	for _, block := range slices.DeleteFunc(slices.Clone(f.Blocks), isLoopHeader) {
		onlyDecides := block.Exit == ir.Branch && len(block.Phis) == 1 && all(block.Phis, isLocal) &&
			all(block.Values, isLocal)
		if !onlyDecides {
			continue
		}
		for _, pred := range slices.Clone(block.Preds) {
			edge := slices.Index(block.Preds, pred)
			control, known := evaluate(block.Control, block.Phis[0], block.Phis[0].Args[edge])
			if known && pred.Exit != ir.Switch && !slices.Contains(block.Preds[edge+1:], pred) {
				bypass(f, pred, block, block.Succs[block.Taken(control.Bits)])
				changed = true
			}
		}
	}
	return changed
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func isLoopHeader(block *ir.Block) bool {
	return slices.ContainsFunc(block.Preds, func(pred *ir.Block) bool { return ir.LeadsBack(pred, block) })
}

// findUsedOutside tells, by ID, which values a phi or another block uses.
func findUsedOutside(f *ir.Func) []bool {
	homes := homesOf(f)
	used := make([]bool, f.NumValues)
	for _, block := range f.Blocks {
		use := func(v *ir.Value) { used[v.ID] = used[v.ID] || homes[v.ID] != block }
		for _, phi := range block.Phis {
			for _, arg := range phi.Args {
				used[arg.ID] = true
			}
		}
		for _, v := range block.Values {
			for _, arg := range v.Args {
				use(arg)
			}
		}
		if block.Control != nil {
			use(block.Control)
		}
	}
	return used
}

// homesOf gives each value's block, by its ID. Constants and parameters have none.
func homesOf(f *ir.Func) []*ir.Block {
	homes := make([]*ir.Block, f.NumValues)
	for _, block := range f.Blocks {
		for _, phi := range block.Phis {
			homes[phi.ID] = block
		}
		for _, v := range block.Values {
			homes[v.ID] = block
		}
	}
	return homes
}

// evaluate computes a comparison of constants and a phi, given the phi's value.
func evaluate(v, phi, given *ir.Value) (result classes.Constant, known bool) {
	if v == phi {
		v = given
	} else if v.Op.IsComparison() {
		first, firstKnown := evaluate(v.Args[0], phi, given)
		if !firstKnown || !v.Args[1].IsConstant() {
			return result, false
		}
		result.Bits, known = ir.Fold(v, first, v.Args[1].AsConstant())
		return result, known
	}
	return v.AsConstant(), v.IsConstant()
}

// bypass leads a predecessor of a block to one of its successors, through a new block.
func bypass(f *ir.Func, pred, block, target *ir.Block) {
	detour := f.NewBlock()
	edge := slices.Index(target.Preds, block)
	for _, phi := range target.Phis {
		phi.Args = append(phi.Args, phi.Args[edge])
	}
	detour.End(ir.Jump, nil, target)
	pred.Redirect(block, detour)
}

const (
	// An arm of at most this many cheap values is computed whether or not it is taken.
	maxArmValues = 2
	maxSelects   = 2
)

// chooseWithoutBranches turns a branch that only chooses between values into a Select. Besides the jump,
// that spares a meeting of paths, at which wazero forgets what it has checked.
//
// A choice that goes straight into a loop's next pass, such as a bound of a binary search or a running maximum,
// stays a branch. The processor then guesses and goes on, where it would have to wait for a Select.
func chooseWithoutBranches(f *ir.Func) (changed bool) {
	carried := findCarried(f)
	isCarried := func(phi *ir.Value) bool { return carried[phi] }
	for _, block := range f.Blocks {
		if block.Exit != ir.Branch {
			continue
		}
		ifTrue, join := armOf(block, 0)
		ifFalse, otherJoin := armOf(block, 1)
		if join != otherJoin || ifTrue == ifFalse || len(join.Phis) > maxSelects || ir.LeadsBack(block, join) {
			continue
		}
		if slices.ContainsFunc(join.Phis, isCarried) {
			continue
		}
		for _, arm := range []*ir.Block{ifTrue, ifFalse} {
			if arm != block {
				block.Values = append(block.Values, arm.Values...)
				arm.Values = nil
			}
		}
		trueEdge := slices.Index(join.Preds, ifTrue)
		falseEdge := slices.Index(join.Preds, ifFalse)
		for _, phi := range join.Phis {
			choice := f.NewValue(ir.Select, phi.Type, phi.Args[trueEdge], phi.Args[falseEdge], block.Control)
			block.Values = append(block.Values, choice)
			phi.Args[trueEdge] = choice
		}
		block.KeepOnly(0)
		changed = true
	}
	return changed
}

// findCarried returns the values that one pass of a loop hands to the next.
func findCarried(f *ir.Func) map[*ir.Value]bool {
	carried := map[*ir.Value]bool{}
	for _, block := range f.Blocks {
		for edge, pred := range block.Preds {
			if !ir.LeadsBack(pred, block) {
				continue
			}
			for _, phi := range block.Phis {
				carried[phi.Args[edge]] = true
			}
		}
	}
	return carried
}

// armOf follows one side of a branch past a block that is cheap, if there is one. It returns the edge that it ends on.
func armOf(block *ir.Block, side int) (from, to *ir.Block) {
	arm := block.Succs[side]
	if len(arm.Preds) == 1 && arm.Exit == ir.Jump && len(arm.Values) <= maxArmValues && all(arm.Values, isCheap) {
		return arm, arm.Succs[0]
	}
	return block, arm
}

// isCheap reports whether v is quick arithmetic, which cannot trap.
func isCheap(v *ir.Value) bool {
	return v.Op.IsArithmetic() && v.Op != ir.Div && v.Op != ir.Rem && v.Op != ir.Sqrt && v.Op != ir.Reinterpret
}
