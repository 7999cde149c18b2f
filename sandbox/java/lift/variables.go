package lift

import "github.com/gunheat/gunheat/sandbox/java/ir"

// variable is one of the JVM's locals, or a place on its stack, while it holds one type. Valid code
// never reads a local as another type than it last wrote, so no types need to be inferred.
type variable struct {
	index int
	kind  ir.Type
}

func stackVariable(depth int, kind ir.Type) variable { return variable{-1 - depth, kind} }

type definition struct {
	block *ir.Block
	variable
}

// variables finds the value that each read of a variable sees, much as in "Simple and Efficient
// Construction of Static Single Assignment Form" by Braun and others. A read with no write before it
// in its block becomes a phi. Most of those turn out to be needless, and the simplifier removes them.
type variables struct {
	function *ir.Func
	values   map[definition]*ir.Value
	// continues gives, for a block that only follows a value that can throw, the block of that value.
	continues map[*ir.Block]*ir.Block
	openPhis  []openPhi
}

// openPhi is a phi that has no arguments yet, as not all paths to its block are known.
type openPhi struct {
	definition
	phi *ir.Value
}

func newVariables(f *ir.Func) variables {
	return variables{function: f, values: map[definition]*ir.Value{}, continues: map[*ir.Block]*ir.Block{}}
}

func (vs *variables) write(block *ir.Block, v variable, value *ir.Value) {
	vs.values[definition{block, v}] = value
}

func (vs *variables) read(block *ir.Block, v variable) *ir.Value {
	value := vs.values[definition{block, v}]
	switch {
	case value != nil:
		return value
	case vs.continues[block] != nil:
		value = vs.read(vs.continues[block], v)
	case block == vs.function.Blocks[0]:
		value = vs.function.Number(v.kind, 0) // No path that really runs reads it.
	default:
		value = vs.function.NewValue(ir.Phi, v.kind)
		block.Phis = append(block.Phis, value)
		vs.openPhis = append(vs.openPhis, openPhi{definition{block, v}, value})
	}
	vs.write(block, v, value)
	return value
}

// completePhis runs once every block has been lifted. Its own reads may open more phis.
func (vs *variables) completePhis() {
	for i := 0; i < len(vs.openPhis); i++ {
		open := vs.openPhis[i]
		for _, pred := range open.block.Preds {
			open.phi.Args = append(open.phi.Args, vs.read(pred, open.variable))
		}
	}
}
