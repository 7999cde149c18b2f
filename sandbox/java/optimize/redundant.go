package optimize

import (
	"maps"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// maxRememberedLoads bounds the work of copying them for each block.
const maxRememberedLoads = 64

// expression identifies values that are sure to give the same result.
type expression struct {
	op   ir.Op
	kind ir.Type
	args [3]*ir.Value
	ir.Operands
}

func expressionOf(v *ir.Value) expression {
	e := expression{op: v.Op, kind: v.Type, Operands: v.Operands}
	copy(e.args[:], v.Args)
	return e
}

func nullCheckOf(object *ir.Value) expression {
	return expression{op: ir.NullCheck, kind: ir.Void, args: [3]*ir.Value{object}}
}

// loads holds what some fields and elements are known to contain.
type loads map[expression]*ir.Value

// redundancy walks down the dominator tree, and knows what has been computed and checked on the way.
type redundancy struct {
	f          *ir.Func
	dominators *ir.Dominators
	known      map[expression]*ir.Value
	// learnt lists the keys of known, so that they can be forgotten on the way back up.
	learnt []expression
	// written has the fields that the function itself writes.
	written map[*classes.Field]bool
	changed bool
}

// removeRedundant removes repeated computations, checks and loads, and reports whether there were any.
func removeRedundant(f *ir.Func) bool {
	r := &redundancy{
		f: f, dominators: f.Dominators(),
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
		inherited := loads{}
		if len(child.Preds) == 1 {
			r.learnEdge(block, child)
			inherited = maps.Clone(memory)
		}
		r.visit(child, inherited)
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
	case v.Op.IsCheck():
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
		memory.apply(v)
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
	}
}

func (r *redundancy) learnCondition(condition *ir.Value, holds bool) {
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

func (l loads) remember(e expression, v *ir.Value) {
	if l[e] == nil && len(l) < maxRememberedLoads {
		l[e] = v
	}
}

// apply forgets the loads that an effect can change.
func (l loads) apply(effect *ir.Value) {
	switch effect.Op {
	case ir.NullCheck, ir.BoundsCheck, ir.ZeroCheck, ir.CastCheck, ir.New, ir.NewArray:
	case ir.PutField, ir.PutStatic:
		maps.DeleteFunc(l, func(e expression, _ *ir.Value) bool { return e.Field == effect.Field })
		stored := effect.Args[len(effect.Args)-1]
		if effect.Op == ir.PutField && stored.Type == effect.Field.Type {
			l.remember(expression{ir.GetField, stored.Type, [3]*ir.Value{effect.Args[0]}, effect.Operands}, stored)
		}
	case ir.ArrayStore:
		maps.DeleteFunc(l, func(e expression, _ *ir.Value) bool { return e.Element == effect.Element })
	default:
		clear(l)
	}
}
