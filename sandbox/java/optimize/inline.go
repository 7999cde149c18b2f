package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// Sizes are those of ir.Func.Size. Inlining saves a call, but the module takes longer to compile.
const (
	// A method this small takes about as much room as a call of it.
	tinySize = 8
	// smallSize applies in the program's own classes, and in the library's loops.
	smallSize = 20
	busySize  = 25
	hotSize   = 45
	// loopSize applies where a hot call is in a loop of its own function, from which the copy's loads can be hoisted.
	loopSize = 80
	// Nothing but tiny methods is inlined into a function that has grown beyond this.
	maxCallerSize = 1000
)

// slowLibrary has the beginnings of the names of classes whose work is too slow for a call to matter.
var slowLibrary = []string{"java/lang/AbstractStringBuilder", "java/lang/StringBu", "java/io/", "java/text/"}

// inlineCalls copies small methods into a function, and reports whether there were any.
func (o *Optimizer) inlineCalls(f *ir.Func) bool {
	chosen := o.chooseCalls(f)
	for _, block := range slices.Clone(f.Blocks) {
		// Going backwards leaves the values still to be looked at in the same block.
		for i := len(block.Values) - 1; i >= 0; i-- {
			if call := block.Values[i]; chosen[call] {
				inline(f, block, i, o.bodies[call.Method])
			}
		}
	}
	return len(chosen) > 0
}

// chooseCalls lets the deepest loops have the first claim on the room that the function has left.
func (o *Optimizer) chooseCalls(f *ir.Func) map[*ir.Value]bool {
	chosen := map[*ir.Value]bool{}
	depths := f.Depths()
	size := f.Size()
	deepestFirst := func(a, b *ir.Block) int { return depths[b.ID] - depths[a.ID] }
	for _, block := range slices.SortedStableFunc(slices.Values(f.Blocks), deepestFirst) {
		for _, call := range block.Values {
			callee := o.bodies[call.Method]
			if call.Op != ir.Call || callee == nil || callee == f || call.Method.Rare {
				continue
			}
			limit := inliningLimit(f, depths[block.ID])
			if size > maxCallerSize || limit > tinySize && isAmong(call.Method.Class, slowLibrary) {
				limit = tinySize
			}
			if fits(callee, limit) {
				size += callee.Size()
				chosen[call] = true
			}
		}
	}
	return chosen
}

func inliningLimit(f *ir.Func, depth int) int {
	heat := f.HeatAt(depth)
	switch {
	case heat >= ir.Hot && depth > 0:
		return loopSize
	case heat >= ir.Hot:
		return hotSize
	case heat == ir.Busy:
		return busySize
	case heat != ir.Cold && (depth > 0 || f.Method.Class.User):
		return smallSize
	}
	return tinySize
}

// fits reports whether a function is small enough to inline. One that catches exceptions never is,
// nor one that looks at its own frame or calls itself.
func fits(callee *ir.Func, limit int) bool {
	if len(callee.Blocks) > limit || callee.Size() > limit {
		return false
	}
	// Making an object changes the collector's counts unseen, so a caller must not get to reuse a load of them.
	if callee.Method.Class.Name == "gunheat/runtime/Collector" {
		return false
	}
	for v := range callee.AllValues() {
		if v.Op == ir.Caught || v.Op == ir.StackTop || v.Op == ir.Call && v.Method == callee.Method {
			return false
		}
	}
	return true
}

// inliner copies one function's body to the place of a call.
type inliner struct {
	f    *ir.Func
	call *ir.Value
	// values and blocks hold the copies, by the IDs of the originals.
	values []*ir.Value
	blocks []*ir.Block
	sites  map[*ir.Site]*ir.Site
}

// inline replaces the call at an index of a block. What came after the call moves to a new block.
func inline(f *ir.Func, block *ir.Block, index int, callee *ir.Func) {
	call := block.Values[index]
	after := splitBlock(f, block, index+1)
	block.Values = block.Values[:index]

	in := &inliner{
		f: f, call: call, sites: map[*ir.Site]*ir.Site{},
		values: make([]*ir.Value, callee.NumValues), blocks: make([]*ir.Block, callee.NumBlocks),
	}
	in.copyBody(callee)
	block.End(ir.Jump, nil, in.blocks[0])

	result := f.NewValue(ir.Phi, call.Type)
	for _, copied := range in.blocks {
		if copied.Exit == ir.Return {
			result.Args = append(result.Args, copied.Control)
			copied.End(ir.Jump, nil, after)
		}
	}
	replaceCall(f, call, result, in.blocks, after)
}

// replaceCall completes a change from a call to some blocks. They lead to another, where a phi has the result.
func replaceCall(f *ir.Func, call, result *ir.Value, blocks []*ir.Block, after *ir.Block) {
	if call.Type != ir.Void {
		after.Phis = append(after.Phis, result)
	}
	if after.Exit == ir.Try && after.Control == call {
		for _, block := range blocks {
			leadToLanding(f, block, after)
		}
	}
	call.ReplaceWith(result)
}

// splitBlock moves a block's values from an index on, and its exit, to a new block.
func splitBlock(f *ir.Func, block *ir.Block, index int) *ir.Block {
	rest := f.NewBlock()
	rest.Values = slices.Clone(block.Values[index:])
	block.Values = block.Values[:index]
	rest.TakeExitOf(block)
	return rest
}

func (in *inliner) copyBody(callee *ir.Func) {
	for i, param := range callee.Params {
		in.values[param.ID] = in.call.Args[i]
	}
	for _, block := range callee.Blocks {
		in.blocks[block.ID] = in.f.NewBlock()
	}
	for _, block := range callee.Blocks {
		copied := in.blocks[block.ID]
		copied.Phis = mapAll(block.Phis, in.copyValue)
		copied.Values = mapAll(block.Values, in.copyValue)
		copied.Exit = block.Exit
		copied.Cases = block.Cases
		copied.Succs = mapAll(block.Succs, in.blockFor)
		copied.Preds = mapAll(block.Preds, in.blockFor)
		if block.Control != nil {
			copied.Control = in.copyValue(block.Control)
		}
	}
}

func (in *inliner) blockFor(original *ir.Block) *ir.Block { return in.blocks[original.ID] }

func (in *inliner) copyValue(original *ir.Value) *ir.Value {
	if original.IsConstant() {
		return in.f.Constant(original.Type, original.AsConstant())
	}
	if in.values[original.ID] == nil {
		copied := in.f.NewValue(original.Op, original.Type)
		in.values[original.ID] = copied
		copied.Operands = original.Operands
		copied.Args = mapAll(original.Args, in.copyValue)
		if original.Site != nil {
			copied.Site = in.copySite(original.Site)
		}
	}
	return in.values[original.ID]
}

// copySite puts the place of the call at the end of a site's chain of callers.
func (in *inliner) copySite(original *ir.Site) *ir.Site {
	if original == nil {
		return in.call.Site
	}
	if in.sites[original] == nil {
		in.sites[original] = &ir.Site{
			Method: original.Method,
			Line:   original.Line,
			Caller: in.copySite(original.Caller),
		}
	}
	return in.sites[original]
}

// leadToLanding gives each value of a block that can throw the same handler as the Try that ends another.
func leadToLanding(f *ir.Func, block, try *ir.Block) {
	landing := try.Succs[1]
	edge := slices.Index(landing.Preds, try)
	for i := len(block.Values) - 1; i >= 0; i-- {
		v := block.Values[i]
		if !v.Op.CanThrow() {
			continue
		}
		block.End(ir.Try, v, splitBlock(f, block, i+1), landing)
		for _, phi := range landing.Phis {
			phi.Args = append(phi.Args, phi.Args[edge])
		}
	}
}

func mapAll[T any](items []T, change func(T) T) []T {
	changed := make([]T, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
