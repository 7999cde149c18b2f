package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// expression identifies values that are sure to give the same result.
type expression struct {
	op   ir.Op
	kind ir.Type
	args [3]*ir.Value
	ir.Operands
}

func expressionOf(v *ir.Value) expression {
	if v.Op == ir.BoundsCheck {
		return boundsCheckOf(v.Args[1], v.Args[2])
	}
	e := expression{op: v.Op, kind: v.Type, Operands: v.Operands}
	copy(e.args[:], v.Args)
	return e
}

func nullCheckOf(object *ir.Value) expression {
	return expression{op: ir.NullCheck, kind: ir.Void, args: [3]*ir.Value{object}}
}

// boundsCheckOf leaves out the array, which matters only to the message.
func boundsCheckOf(index, length *ir.Value) expression {
	return expression{op: ir.BoundsCheck, kind: ir.Void, args: [3]*ir.Value{index, length}}
}

// redundancy walks down the dominator tree, and knows what has been computed and checked on the way.
type redundancy struct {
	f          *ir.Func
	dominators *ir.Dominators
	writes     *writeAnalysis
	known      map[expression]*ir.Value
	// learnt lists the keys of known, so that they can be forgotten on the way back up.
	learnt []expression
	// written has the fields that the function itself writes.
	written map[*classes.Field]bool
	changed bool
}

// removeRedundant removes repeated computations, checks and loads, and reports whether there were any.
func (o *Optimizer) removeRedundant(f *ir.Func) bool {
	r := &redundancy{
		f: f, dominators: f.Dominators(), writes: o.writes,
		known: map[expression]*ir.Value{}, written: map[*classes.Field]bool{},
	}
	for v := range f.AllValues() {
		if v.Op == ir.PutField || v.Op == ir.PutStatic {
			r.written[v.Field] = true
		}
	}
	r.visit(f.Blocks[0], loads{})
	return r.changed
}

func (r *redundancy) visit(block *ir.Block, memory loads) {
	for _, v := range block.Values {
		v.UpdateArgs()
		r.visitValue(v, memory)
		// A check that ends a Try has passed only in the block that follows it.
		if v.Op.IsCheck() && (block.Exit != ir.Try || block.Control != v) {
			r.learnCheck(v)
		}
	}
	for _, child := range r.dominators.Children[block.ID] {
		mark := len(r.learnt)
		if len(child.Preds) == 1 {
			r.learnEdge(block, child)
		}
		r.visit(child, memory.carriedTo(child, block, r.writes))
		for _, e := range r.learnt[mark:] {
			delete(r.known, e)
		}
		r.learnt = r.learnt[:mark]
	}
}

func (r *redundancy) visitValue(v *ir.Value, memory loads) {
	e := expressionOf(v)
	var earlier *ir.Value
	switch {
	case v.Op.IsCheck() || v.Op.IsComparison():
		// Comparing again is quicker than keeping a result, so only one that a branch has decided is replaced.
		earlier = r.known[e]
	case v.Op == ir.Reinterpret && v.Args[0].Type == ir.Reference:
		// Using an earlier address would end the object's life too soon, as an address keeps nothing alive.
	case v.Op.IsPure() || r.readsFinalField(v):
		earlier = r.known[e]
		r.learn(e, v)
	case v.Op == ir.GetField || v.Op == ir.GetStatic || v.Op == ir.ArrayLoad:
		earlier = memory[e]
		memory.remember(e, v)
	}
	if earlier != nil {
		v.ReplaceWith(earlier)
		r.changed = true
	} else if v.Op.HasEffect() {
		memory.apply(v, r.writes)
	}
}

// readsFinalField reports whether v reads a field that cannot change while the function runs.
func (r *redundancy) readsFinalField(v *ir.Value) bool {
	return (v.Op == ir.GetField || v.Op == ir.GetStatic) && v.Field.Flags.Has(classfile.Final) && !r.written[v.Field]
}

func (r *redundancy) learn(e expression, v *ir.Value) {
	if r.known[e] == nil {
		r.known[e] = v
		r.learnt = append(r.learnt, e)
	}
}

func (r *redundancy) learnCheck(check *ir.Value) {
	// A check has no result, so any constant can stand for one that has passed.
	passed := r.f.Number(ir.Int, 0)
	r.learn(expressionOf(check), passed)
	if check.Op == ir.BoundsCheck {
		r.learn(nullCheckOf(check.Args[0]), passed)
	}
}

// learnEdge learns what must be true in a block that only one exit leads to.
func (r *redundancy) learnEdge(from, to *ir.Block) {
	first := from.Succs[0] == to
	switch {
	case from.Exit == ir.Try && first && from.Control.Op.IsCheck():
		r.learnCheck(from.Control)
	case from.Exit == ir.Branch:
		r.learnCondition(from.Control.Current(), first)
		r.learnCounter(from, to)
	}
}

func (r *redundancy) learnCondition(condition *ir.Value, holds bool) {
	if condition.Op.IsComparison() {
		r.learnComparison(condition, holds)
	}
	passed := r.f.Number(ir.Int, 0)
	switch {
	case (condition.Op == ir.Eq || condition.Op == ir.Ne) && condition.Args[1].IsZero():
		tested := condition.Args[0]
		nonZero := holds == (condition.Op == ir.Ne)
		if tested.Type == ir.Int {
			r.learnCondition(tested, nonZero)
		} else if tested.Type == ir.Reference && nonZero {
			r.learn(nullCheckOf(tested), passed)
		}
	case condition.Op == ir.InstanceOf && holds:
		cast := expressionOf(condition)
		cast.op = ir.CastCheck
		cast.kind = ir.Void
		r.learn(cast, passed)
		r.learn(nullCheckOf(condition.Args[0]), passed)
	}
}

// learnComparison learns the result of a comparison, and of its opposite.
func (r *redundancy) learnComparison(comparison *ir.Value, holds bool) {
	e := expressionOf(comparison)
	r.learn(e, r.f.Number(ir.Int, ir.Truth(holds)))
	if !comparison.ComparesFloats() {
		e.op = e.op.Opposite()
		r.learn(e, r.f.Number(ir.Int, ir.Truth(!holds)))
	}
}

// learnCounter finds a loop such as for (i = 0; i < n; i++), in which i is a valid index for a length of n.
func (r *redundancy) learnCounter(header, body *ir.Block) {
	test := header.Control.Current()
	staysIfBelow := test.Op == ir.Lt && body == header.Succs[0] || test.Op == ir.Ge && body == header.Succs[1]
	if !staysIfBelow || !slices.Contains(header.Phis, test.Args[0]) || test.Args[0].Type != ir.Int {
		return
	}
	counter := test.Args[0]
	for i, arg := range counter.Args {
		starts := arg.Op == ir.Const && arg.Bits >= 0
		// Having just been below something, the counter cannot overflow.
		steps := isIncrement(r.f, arg, counter) && r.dominators.Dominates(body, header.Preds[i])
		if !starts && !steps {
			return
		}
	}
	r.learn(boundsCheckOf(counter, test.Args[1]), r.f.Number(ir.Int, 0))
}
