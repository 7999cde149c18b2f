// Package preinit runs static initialisers during the translation, where no program could tell the
// difference. A class that is initialised in this way needs no check before each use, its constants
// can be folded, and its tables become data. Any other is initialised when it is first used, as in Java.
package preinit

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// An initialiser that takes more steps or makes more data than this is left for the program to run.
// The limits for a whole program bound the translation's time and the module's size.
const (
	maxStepsInClass   = 200_000
	maxStepsInProgram = 3_000_000
	maxBytesInClass   = 128 << 10
	maxBytesInProgram = 2 << 20
	maxCallDepth      = 100
)

// Evaluator initialises the classes of one program.
type Evaluator struct {
	loader *classes.Loader
	lift   func(*classes.Method) *ir.Func
	bodies map[*classes.Method]*ir.Func
	// done holds false for a class that is being initialised, or that cannot be.
	done    map[*classes.Class]bool
	statics map[*classes.Field]classes.Constant
	steps   int
	bytes   int
}

// New makes an evaluator that gets methods' bodies from lift.
func New(loader *classes.Loader, lift func(*classes.Method) *ir.Func) *Evaluator {
	return &Evaluator{
		loader:  loader,
		lift:    lift,
		bodies:  map[*classes.Method]*ir.Func{},
		done:    map[*classes.Class]bool{},
		statics: map[*classes.Field]classes.Constant{},
	}
}

// Done reports whether a class is initialised before the program starts. It tries that the first time.
func (e *Evaluator) Done(class *classes.Class) bool {
	if done, tried := e.done[class]; tried {
		return done
	}
	initializer := class.StaticInitializer()
	for _, first := range class.InitializedFirst() {
		if !e.Done(first) {
			return false
		}
	}
	if done, tried := e.done[class]; tried {
		return done // A supertype's initialiser has used it.
	}
	e.done[class] = false
	e.done[class] = initializer == nil || e.try(initializer)
	return e.done[class]
}

// Static returns the value that a static field has when the program starts.
func (e *Evaluator) Static(field *classes.Field) classes.Constant {
	if value, ok := e.statics[field]; ok {
		return value
	}
	value, kind := e.loader.Literal(field.Constant)
	if kind != field.Type.OnStack() {
		return classes.Constant{}
	}
	return value
}

// Fixed returns the value of a static field, if that is known and never changes.
func (e *Evaluator) Fixed(field *classes.Field) (classes.Constant, bool) {
	fixed := field.Flags.Has(classfile.Final) && (field.Constant != nil || e.Done(field.Class))
	return e.Static(field), fixed
}

// try runs an initialiser, and keeps the static fields that it has set unless it gives up.
func (e *Evaluator) try(initializer *classes.Method) (succeeded bool) {
	r := &run{Evaluator: e, class: initializer.Class, written: map[*classes.Field]classes.Constant{}}
	defer func() {
		e.steps += r.stepsTaken
		if cause := recover(); cause != nil && cause != (giveUp{}) {
			panic(cause)
		}
	}()
	r.call(initializer, nil)
	for field, value := range r.written {
		e.statics[field] = value
	}
	e.bytes += r.bytesMade
	return true
}

func (e *Evaluator) body(method *classes.Method) *ir.Func {
	if e.bodies[method] == nil {
		e.bodies[method] = e.lift(method)
	}
	return e.bodies[method]
}
