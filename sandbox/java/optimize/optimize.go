// Package optimize makes a program smaller and faster, without changing what it does.
package optimize

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/preinit"
	"github.com/gunheat/gunheat/sandbox/java/reach"
)

// inliningRounds bounds how often the calls that inlining has brought in are looked at in their turn.
const inliningRounds = 4

// Optimizer holds what is known about a program.
type Optimizer struct {
	Loader  *classes.Loader
	Statics *preinit.Evaluator
	// program is nil until all that can run has been found.
	program *reach.Program
	bodies  map[*classes.Method]*ir.Func
	writes  *writeAnalysis
}

// Whole optimises a program's functions in place, each after those that it calls.
func (o *Optimizer) Whole(program *reach.Program) {
	o.program = program
	o.bodies = map[*classes.Method]*ir.Func{}
	for _, f := range program.Funcs {
		o.bodies[f.Method] = f
		o.Simplify(f) // Now that the classes are known, most virtual calls become direct ones.
	}
	groups := program.CalleesFirst()
	o.guessHeat()
	o.writes = findWrites(program, groups)
	for _, group := range groups {
		for _, f := range group.Funcs {
			o.function(f)
			o.writes.refine(f)
		}
	}
	for _, f := range program.Funcs {
		o.finish(f)
	}
}

func (o *Optimizer) function(f *ir.Func) {
	run := func(pass func(*ir.Func) bool) bool {
		changed := pass(f)
		if changed {
			o.Simplify(f)
		}
		return changed
	}
	for round := range inliningRounds {
		// Guesses wait for a round, in which inlining may show a receiver's class for certain.
		guessed := round > 0 && run(o.guessReceivers)
		inlined := run(o.inlineCalls)
		if round > 0 && !guessed && !inlined {
			break
		}
		if round == 0 || inlined {
			run(threadJumps)
			run(o.removeRedundant)
		}
	}
	run(chooseWithoutBranches)
	unrolled := run(unrollLoops)
	replaced := o.replaceObjects(f)
	hoisted := run(o.hoistFromLoops)
	if unrolled || replaced || hoisted {
		run(o.removeRedundant)
	}
}

// finish comes after all inlining, which should not copy the larger loops that it makes.
func (o *Optimizer) finish(f *ir.Func) {
	if strideLoops(f) {
		o.Simplify(f)
		o.removeRedundant(f)
		o.Simplify(f)
	}
	if divideByMultiplying(f) {
		o.Simplify(f)
	}
}
