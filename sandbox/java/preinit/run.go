package preinit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// giveUp is the panic that ends a run. A run gives up on anything that throws, that changes more than
// the class's own objects and fields, or whose result could depend on when it runs.
type giveUp struct{}

func require(condition bool) {
	if !condition {
		panic(giveUp{})
	}
}

// run interprets one class's static initialiser.
type run struct {
	*Evaluator
	class      *classes.Class
	written    map[*classes.Field]classes.Constant
	stepsTaken int
	bytesMade  int
	depth      int
}

// frame holds the values of one call, by their IDs.
type frame []classes.Constant

func (f frame) get(v *ir.Value) classes.Constant {
	if v.IsConstant() {
		return v.AsConstant()
	}
	return f[v.ID]
}

func (r *run) spend(steps int) {
	r.stepsTaken += steps
	require(r.stepsTaken < maxStepsInClass && r.steps+r.stepsTaken < maxStepsInProgram)
}

func (r *run) call(method *classes.Method, args []classes.Constant) classes.Constant {
	if result, ok := r.callRuntime(method, args); ok {
		return result
	}
	require(method.Code != nil && r.depth < maxCallDepth)
	r.depth++
	defer func() { r.depth-- }()

	body := r.body(method)
	r.spend(body.NumValues / 16)
	values := make(frame, body.NumValues)
	for i, param := range body.Params {
		values[param.ID] = args[i]
	}
	for block := body.Blocks[0]; ; {
		r.spend(1 + len(block.Values))
		for _, v := range block.Values {
			values[v.ID] = r.evaluate(v, values)
		}
		if block.Exit == ir.Return {
			if block.Control == nil {
				return classes.Constant{}
			}
			return values.get(block.Control)
		}
		block = follow(block, values)
	}
}

// follow takes a block's exit, and gives the next block's phis their values.
func follow(block *ir.Block, values frame) *ir.Block {
	require(block.Exit != ir.Unreachable)
	next := block.Succs[0]
	if block.Exit == ir.Branch || block.Exit == ir.Switch {
		next = block.Succs[block.Taken(values.get(block.Control).Bits)]
	}
	edge := slices.Index(next.Preds, block)
	incoming := make([]classes.Constant, len(next.Phis))
	for i, phi := range next.Phis {
		incoming[i] = values.get(phi.Args[edge])
	}
	for i, phi := range next.Phis {
		values[phi.ID] = incoming[i]
	}
	return next
}

func (r *run) evaluate(v *ir.Value, values frame) classes.Constant {
	// Ops with fewer than two arguments find zeros in their place.
	args := make([]classes.Constant, max(len(v.Args), 2))
	for i, arg := range v.Args {
		args[i] = values.get(arg)
	}
	first, second := args[0], args[1]
	switch v.Op {
	case ir.Select:
		if args[2].Bits != 0 {
			return first
		}
		return second
	case ir.NullCheck:
		require(first.Object != nil)
	case ir.BoundsCheck:
		require(second.Bits >= 0 && second.Bits < args[2].Bits)
	case ir.ZeroCheck:
		require(first.Bits != 0)
	case ir.CastCheck:
		require(first.Object == nil || first.Object.Class.IsSubtypeOf(v.Class))
	case ir.InstanceOf:
		return number(ir.Truth(first.Object != nil && first.Object.Class.IsSubtypeOf(v.Class)))
	case ir.Initialize:
		require(r.isInitialized(v.Class))
	case ir.Call:
		return r.call(v.Method, args)
	case ir.CallVirtual:
		return r.call(first.Object.Class.Select(v.Method), args)
	default:
		if !v.Op.IsArithmetic() {
			return r.access(v, args)
		}
		result, ok := ir.Fold(v, first, second)
		require(ok)
		return number(result)
	}
	return classes.Constant{}
}

// isInitialized allows for a class that has no initialiser of its own, and extends the one being initialised.
func (r *run) isInitialized(class *classes.Class) bool {
	if class == r.class {
		return true
	}
	if class.StaticInitializer() != nil {
		return r.Done(class)
	}
	return !slices.ContainsFunc(
		class.InitializedFirst(),
		func(first *classes.Class) bool { return !r.isInitialized(first) },
	)
}

func number(bits int64) classes.Constant { return classes.Constant{Bits: bits} }

func narrow(kind classfile.Type, value classes.Constant) classes.Constant {
	value.Bits = ir.Narrow(kind, value.Bits)
	return value
}
