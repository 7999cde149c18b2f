package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

const (
	// maxReplacedElements is the length of the longest array that becomes variables, or a table in the data.
	maxReplacedElements = 16
	// replacingRounds bounds how deeply the replaced objects can be nested.
	replacingRounds = 8
	// maxNewPhis bounds the work in one function, where each field can need a phi in every block.
	maxNewPhis = 100_000
)

// use is a value that has an object as an argument, and its block.
type use struct {
	*ir.Value
	block *ir.Block
}

// replaceObjects does without each new object that the function only reads and writes, and never lets escape.
// Its fields become variables. It leaves the function simplified.
func (o *Optimizer) replaceObjects(f *ir.Func) (changed bool) {
	maxValues := f.NumValues + maxNewPhis
	// An object may have escaped only into another that is now gone.
	for round := 0; round < replacingRounds && replaceOutermost(f, maxValues); round++ {
		o.Simplify(f)
		changed = true
	}
	return changed
}

func replaceOutermost(f *ir.Func, maxValues int) (changed bool) {
	uses := map[*ir.Value][]use{}
	escapes := map[*ir.Value]bool{}
	var made []use
	for _, block := range f.Blocks {
		for _, v := range slices.Concat(block.Phis, block.Values) {
			if v.Op == ir.New || v.Op == ir.NewArray && isShort(v.Args[0]) {
				made = append(made, use{v, block})
			}
			for i, arg := range v.Args {
				if !isAllocation(arg) {
					continue
				}
				uses[arg] = append(uses[arg], use{v, block})
				escapes[arg] = escapes[arg] || i > 0 || !isAccess(v) && v.Op != ir.BoundsCheck
			}
		}
		if block.Exit == ir.Return {
			escapes[block.Control] = true
		}
	}
	for _, object := range made {
		switch {
		case escapes[object.Value]:
		case f.NumValues+len(uses[object.Value])*len(f.Blocks) > maxValues:
		case all(uses[object.Value], isAtFixedPlace):
			replaceWithVariables(f, object, uses[object.Value])
			changed = true
		default:
			changed = replaceWithTable(f, object, uses[object.Value]) || changed
		}
	}
	return changed
}

func isShort(length *ir.Value) bool {
	return length.Op == ir.Const && length.Bits >= 0 && length.Bits <= maxReplacedElements
}

func isAccess(v *ir.Value) bool {
	return v.Op == ir.GetField || v.Op == ir.PutField || v.Op == ir.ArrayLoad || v.Op == ir.ArrayStore
}

// isAtFixedPlace is false for a bounds check. Any that remains can fail, or has an index that varies.
func isAtFixedPlace(u use) bool {
	return u.Field != nil || isAccess(u.Value) && u.Args[1].Op == ir.Const
}

// replaceWithTable puts an array into the data, if it is filled with numbers at once and then only read.
func replaceWithTable(f *ir.Func, array use, uses []use) bool {
	table := &classes.Object{Class: array.Class, Elements: make([]classes.Constant, array.Args[0].Bits)}
	filled := 0
	for ; filled < len(uses) && uses[filled].Op == ir.ArrayStore; filled++ {
		store := uses[filled]
		index, value := store.Args[1], store.Args[2]
		if store.block != array.block || index.Op != ir.Const || value.Op != ir.Const ||
			index.Bits < 0 || index.Bits >= array.Args[0].Bits {
			return false
		}
		table.Elements[index.Bits].Bits = ir.Narrow(store.Element, value.Bits)
	}
	if slices.ContainsFunc(uses[filled:], func(u use) bool { return u.Op == ir.ArrayStore }) {
		return false
	}
	for _, store := range uses[:filled] {
		store.Remove()
	}
	array.ReplaceWith(f.Constant(ir.Reference, classes.Constant{Object: table}))
	return true
}

// place is a field or an element.
type place struct {
	field *classes.Field
	index int64
}

func placeOf(access *ir.Value) place {
	if access.Field != nil {
		return place{field: access.Field}
	}
	return place{index: access.Args[1].Bits}
}

type placeInBlock struct {
	place
	block *ir.Block
}

// variables finds the value that each place of one object has, and makes phis where paths meet.
type variables struct {
	f *ir.Func
	// home is the block in which the object is made.
	home *ir.Block
	// stored has the last store in each block, and atStart the values that have been found for a block's start.
	stored, atStart map[placeInBlock]*ir.Value
}

// replaceWithVariables takes the uses in the order in which they are in the function.
func replaceWithVariables(f *ir.Func, object use, uses []use) {
	s := &variables{
		f: f, home: object.block,
		stored: map[placeInBlock]*ir.Value{}, atStart: map[placeInBlock]*ir.Value{},
	}
	var waiting []use
	for _, u := range uses {
		key := placeInBlock{placeOf(u.Value), u.block}
		switch {
		case u.Op.HasEffect():
			s.stored[key] = storedValue(f, u.Value)
		case s.stored[key] != nil:
			u.ReplaceWith(s.stored[key])
		default:
			waiting = append(waiting, u)
		}
	}
	for _, load := range waiting {
		load.ReplaceWith(s.valueAtStart(placeInBlock{placeOf(load.Value), load.block}, load.Type))
	}
	object.Remove()
}

// storedValue removes a store, and returns what a load would read back. A store that narrows becomes that step.
func storedValue(f *ir.Func, store *ir.Value) *ir.Value {
	value := store.Args[len(store.Args)-1]
	kind := store.Element
	if store.Field != nil {
		kind = store.Field.Type
	}
	switch kind {
	case classfile.Boolean, classfile.Byte:
		store.Op = ir.ExtendByte
		store.Args = []*ir.Value{value}
	case classfile.Short:
		store.Op = ir.ExtendShort
		store.Args = []*ir.Value{value}
	case classfile.Char:
		store.Op = ir.And
		store.Args = []*ir.Value{value, f.Number(ir.Int, 0xFFFF)}
	default:
		store.Remove()
		return value
	}
	store.Type = ir.Int
	store.Operands = ir.Operands{}
	return store
}

func (s *variables) valueAtStart(key placeInBlock, kind ir.Type) *ir.Value {
	if key.block == s.home {
		return s.f.Number(kind, 0)
	}
	if s.atStart[key] != nil {
		return s.atStart[key]
	}
	// Simplify removes the phis that turn out to have only one argument.
	phi := s.f.NewValue(ir.Phi, kind)
	s.atStart[key] = phi
	key.block.Phis = append(key.block.Phis, phi)
	for _, pred := range key.block.Preds {
		value := s.stored[placeInBlock{key.place, pred}]
		if value == nil {
			value = s.valueAtStart(placeInBlock{key.place, pred}, kind)
		}
		phi.Args = append(phi.Args, value)
	}
	return phi
}
