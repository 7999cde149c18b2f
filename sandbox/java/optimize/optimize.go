// Package optimize makes a program smaller and faster, without changing what it does.
package optimize

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/preinit"
	"github.com/gunheat/gunheat/sandbox/java/reach"
)

// Optimizer holds what is known about a program.
type Optimizer struct {
	Loader  *classes.Loader
	Statics *preinit.Evaluator
	// program is nil until all that can run has been found.
	program *reach.Program
	bodies  map[*classes.Method]*ir.Func
}

// Whole optimises a program's functions in place, each after those that it calls.
func (o *Optimizer) Whole(program *reach.Program) {
	o.program = program
	o.bodies = map[*classes.Method]*ir.Func{}
	for _, f := range program.Funcs {
		o.bodies[f.Method] = f
		o.Simplify(f) // Now that the classes are known, most virtual calls become direct ones.
	}
	for _, group := range program.CalleesFirst() {
		for _, f := range group.Funcs {
			if o.inlineCalls(f) {
				o.Simplify(f)
			}
			if removeRedundant(f) {
				o.Simplify(f)
			}
		}
	}
}
