package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// likelyClasses are what a robot's list, iterator, map or point nearly always is.
var likelyClasses = []string{
	"java/util/ArrayList", "java/util/ArrayList$Itr", "java/util/HashMap", "java/util/HashMap$Node",
	"java/awt/geom/Point2D$Double", "java/awt/geom/Rectangle2D$Double", "java/awt/geom/Line2D$Double",
}

// guessReceivers puts a test of the receiver's class before each busy virtual call that has a likely
// target. Where the test passes, the call is a direct one, which can be inlined.
func (o *Optimizer) guessReceivers(f *ir.Func) (changed bool) {
	depths := f.Depths()
	for _, block := range slices.Clone(f.Blocks) {
		if f.HeatAt(depths[block.ID]) < ir.Hot {
			continue
		}
		for i := len(block.Values) - 1; i >= 0; i-- {
			call := block.Values[i]
			if call.Op != ir.CallVirtual || call.Guessed {
				continue
			}
			class := o.likelyClass(call)
			if class != nil {
				o.callDirectlyIf(f, block, i, class)
				changed = true
			}
		}
	}
	return changed
}

// likelyClass returns one of the likely classes, or the first of just two that can receive the call, or nil.
func (o *Optimizer) likelyClass(call *ir.Value) *classes.Class {
	if call.Class.Super == nil && !call.Class.IsInterface() {
		return nil // An Object can be anything.
	}
	receivers := o.program.Instances(call.Class)
	for _, class := range receivers {
		if slices.Contains(likelyClasses, class.Name) {
			return class
		}
	}
	if len(receivers) == 2 && receivers[0].Element == nil {
		return receivers[0]
	}
	return nil
}

// callDirectlyIf replaces the virtual call at an index of a block with a choice between two calls.
func (o *Optimizer) callDirectlyIf(f *ir.Func, block *ir.Block, index int, class *classes.Class) {
	call := block.Values[index]
	after := splitBlock(f, block, index+1)

	classOf := f.NewValue(ir.ClassOf, ir.Reference, call.Args[0])
	mirror := f.Constant(ir.Reference, classes.Constant{Object: o.Loader.Mirror(class)})
	differs := f.NewValue(ir.Ne, ir.Int, classOf, mirror)
	block.Values = append(block.Values[:index], classOf, differs)

	direct := directCall(f, call, class)
	other := copyOf(f, call)
	other.Guessed = true
	if receivers := o.program.Instances(call.Class); len(receivers) == 2 {
		other = directCall(f, call, receivers[1-slices.Index(receivers, class)])
	}
	arms := []*ir.Block{f.NewBlock(), f.NewBlock()}
	block.End(ir.Branch, differs, arms...)
	result := f.NewValue(ir.Phi, call.Type, other, direct)
	for i, arm := range arms {
		arm.Values = []*ir.Value{result.Args[i]}
		arm.End(ir.Jump, nil, after)
	}
	replaceCall(f, call, result, arms, after)
}

func directCall(f *ir.Func, virtual *ir.Value, class *classes.Class) *ir.Value {
	call := copyOf(f, virtual)
	call.Op = ir.Call
	call.Operands = ir.Operands{Method: class.Select(virtual.Method)}
	return call
}

func copyOf(f *ir.Func, v *ir.Value) *ir.Value {
	copied := f.NewValue(v.Op, v.Type, slices.Clone(v.Args)...)
	copied.Operands = v.Operands
	copied.Site = v.Site
	return copied
}
