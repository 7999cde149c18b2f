package optimize

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// Simplify folds constants, decides the branches and checks that it can, and removes what nothing uses.
func (o *Optimizer) Simplify(f *ir.Func) {
	for changed := true; changed; {
		f.Tidy()
		changed = false
		// A loop that has just been cut off is left alone. A value there could come to be replaced with itself.
		reached := make([]bool, f.NumBlocks)
		reached[0] = true
		for _, block := range f.Blocks {
			if !reached[block.ID] {
				continue
			}
			changed = o.simplifyBlock(f, block) || changed
			for _, succ := range block.Succs {
				reached[succ.ID] = true
			}
		}
	}
	f.RemoveUnused()
}

func (o *Optimizer) simplifyBlock(f *ir.Func, block *ir.Block) (changed bool) {
	for _, phi := range block.Phis {
		phi.UpdateArgs()
		if only := onlyArgument(phi); only != nil {
			phi.ReplaceWith(only)
			changed = true
		}
	}
	for _, v := range block.Values {
		v.UpdateArgs()
		if v.Op == ir.CallVirtual {
			o.devirtualize(v)
		}
		if simpler := o.simpler(f, v); simpler != nil {
			v.ReplaceWith(simpler)
		} else if o.cannotFail(f, v) {
			v.Remove()
		}
		changed = changed || v.Removed()
	}
	if block.Exit == ir.Branch || block.Exit == ir.Switch {
		if control := block.Control.Current(); control.Op == ir.Const {
			block.KeepOnly(block.Taken(control.Bits))
			changed = true
		}
	}
	return changed
}

// onlyArgument returns a phi's one argument other than itself, or nil if it has several.
func onlyArgument(phi *ir.Value) (only *ir.Value) {
	for _, arg := range phi.Args {
		if arg == phi || arg == only {
			continue
		}
		if only != nil {
			return nil
		}
		only = arg
	}
	return only
}

// devirtualize turns a virtual call into a direct one, if only one method can answer it.
func (o *Optimizer) devirtualize(call *ir.Value) {
	var target *classes.Method
	if class := call.Args[0].ExactClass(); class != nil && class.IsSubtypeOf(call.Class) {
		target = class.Select(call.Method)
	} else if o.program != nil && len(o.program.Targets(call.Selector())) == 1 {
		target = o.program.Targets(call.Selector())[0]
	}
	if target != nil {
		call.Op = ir.Call
		call.Operands = ir.Operands{Method: target}
	}
}

// simpler returns a constant or an earlier value that equals v, or nil.
func (o *Optimizer) simpler(f *ir.Func, v *ir.Value) *ir.Value {
	if v.Op.IsArithmetic() {
		return simplerArithmetic(f, v)
	}
	switch v.Op {
	case ir.Select:
		return simplerSelect(f, v)
	case ir.GetStatic:
		if value, fixed := o.Statics.Fixed(v.Field); fixed {
			return f.Constant(v.Type, value)
		}
	case ir.ArrayLength:
		if array := v.Args[0]; array.Op == ir.NewArray {
			return array.Args[0]
		} else if array.Op == ir.Object {
			return f.Number(ir.Int, int64(len(array.Object.Elements)))
		}
	case ir.ClassOf:
		if class := v.Args[0].ExactClass(); class != nil {
			return f.Constant(ir.Reference, classes.Constant{Object: o.Loader.Mirror(class)})
		}
	case ir.InstanceOf:
		if class := v.Args[0].ExactClass(); class != nil {
			return f.Number(ir.Int, ir.Truth(class.IsSubtypeOf(v.Class)))
		}
		if v.Class == nil || v.Args[0].IsZero() || o.program != nil && len(o.program.Instances(v.Class)) == 0 {
			return f.Number(ir.Int, 0)
		}
	}
	return nil
}

// cannotFail reports whether v is a check that always passes.
func (o *Optimizer) cannotFail(f *ir.Func, v *ir.Value) bool {
	switch v.Op {
	case ir.NullCheck:
		return isNeverNull(f, v.Args[0])
	case ir.ZeroCheck:
		return v.Args[0].Op == ir.Const && !v.Args[0].IsZero()
	case ir.BoundsCheck:
		index, length := v.Args[1], v.Args[2]
		return index.Op == ir.Const && length.Op == ir.Const && index.Bits >= 0 && index.Bits < length.Bits
	case ir.CastCheck:
		class := v.Args[0].ExactClass()
		return v.Args[0].IsZero() || class != nil && class.IsSubtypeOf(v.Class)
	case ir.Initialize:
		return v.Class == f.Method.Class || o.Statics.Done(v.Class)
	}
	return false
}

func isNeverNull(f *ir.Func, v *ir.Value) bool {
	switch v.Op {
	case ir.Object, ir.New, ir.NewArray, ir.ClassOf, ir.Caught:
		return true
	case ir.Param:
		return v.Bits == 0 && !f.Method.IsStatic()
	}
	return false
}
