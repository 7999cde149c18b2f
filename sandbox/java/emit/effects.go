package emit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/reach"
)

// effects says what a call of each method can lead to. What it cannot lead to needs no code in the caller.
type effects struct {
	calls                       *reach.Program
	throws, collects, recursive map[*classes.Method]bool
}

func findEffects(program *reach.Program) effects {
	e := effects{
		calls:     program,
		throws:    map[*classes.Method]bool{},
		collects:  map[*classes.Method]bool{},
		recursive: map[*classes.Method]bool{},
	}
	// Functions that lead to each other have the same effects. Recursion can overflow the stack, which throws.
	for _, group := range program.CalleesFirst() {
		throws := group.Recursive
		collects := false
		for _, f := range group.Funcs {
			for v := range f.AllValues() {
				throws = throws || e.canThrow(v)
				collects = collects || e.canCollect(v)
			}
		}
		for _, f := range group.Funcs {
			e.throws[f.Method] = throws
			e.collects[f.Method] = collects
			e.recursive[f.Method] = group.Recursive
		}
	}
	return e
}

func (e effects) canThrow(v *ir.Value) bool {
	if v.Op == ir.Call || v.Op == ir.CallVirtual {
		return e.anyCallee(v, e.throws)
	}
	return v.Op.CanThrow()
}

// canCollect leaves out failed checks: the runtime makes their exceptions without collecting.
func (e effects) canCollect(v *ir.Value) bool {
	if v.Op == ir.Call || v.Op == ir.CallVirtual {
		return e.anyCallee(v, e.collects)
	}
	return v.Op.RunsCode() || v.Op == ir.StackTop
}

func (e effects) anyCallee(call *ir.Value, has map[*classes.Method]bool) bool {
	return slices.ContainsFunc(e.calls.Callees(call), func(callee *classes.Method) bool { return has[callee] })
}
