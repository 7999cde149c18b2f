package emit

import (
	"math/bits"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// maxFoldedIndex bounds the part of an index that becomes a constant offset.
const maxFoldedIndex = 1 << 10

// lowering turns each access to a field, a static field or an element into a Load or a Store at a constant
// offset from a base. The base of all that has a fixed address is 0. It also sets the collector's cards.
type lowering struct {
	*module
	f          *ir.Func
	dominators *ir.Dominators
	regions    []*ir.Block
	// elements holds the bases that have been computed, so that a[i] and a[i+1] share one.
	elements map[element]placedValue

	block *ir.Block
	// youngest is the object that was made last, unless the collector can have run since.
	youngest *ir.Value
}

type element struct {
	array, index *ir.Value
	shift        int
	region       *ir.Block
}

type placedValue struct {
	value *ir.Value
	block *ir.Block
}

func (m *module) lower(f *ir.Func) {
	l := &lowering{
		module: m, f: f, dominators: f.Dominators(), regions: findRegions(f), elements: map[element]placedValue{},
	}
	youngestAtEnd := make([]*ir.Value, f.NumBlocks)
	for _, block := range f.Blocks {
		l.block = block
		l.youngest = nil
		if l.regions[block.ID] != block {
			l.youngest = youngestAtEnd[block.Preds[0].ID]
		}
		values := block.Values
		block.Values = make([]*ir.Value, 0, len(values))
		for _, v := range values {
			l.value(v)
			block.Values = append(block.Values, v)
		}
		youngestAtEnd[block.ID] = l.youngest
	}
	f.RemoveUnused()
}

func (l *lowering) value(v *ir.Value) {
	switch v.Op {
	case ir.New, ir.NewArray:
		l.youngest = v
	case ir.ClassOf:
		v.Type = ir.Int // No Class object is ever collected, so it need not be saved.
		l.access(v, ir.Reference, v.Args[0], 0)
	case ir.ArrayLength:
		l.access(v, ir.Int, v.Args[0], classes.LengthOffset)
	case ir.GetField:
		l.access(v, v.Field.Type, v.Args[0], v.Field.Offset())
	case ir.PutField:
		if l.needsCard(v.Args[0], v.Args[1]) {
			l.setCard(v.Args[0], v.Args[0])
		}
		l.access(v, v.Field.Type, v.Args[0], v.Field.Offset(), v.Args[1])
	case ir.GetStatic, ir.PutStatic:
		l.access(v, v.Field.Type, l.int(0), l.layout.StaticAddress(v.Field), v.Args...)
	case ir.ArrayLoad, ir.ArrayStore:
		l.element(v)
	case ir.Load, ir.Store:
		base, offset := l.splitAddress(v.Args[0])
		l.access(v, v.Element, base, offset, v.Args[1:]...)
	default:
		if l.canCollect(v) {
			l.youngest = nil
		}
	}
}

// access makes v a Load or a Store. What a Store stores comes first in rest.
func (l *lowering) access(v *ir.Value, element classfile.Type, base *ir.Value, offset int, rest ...*ir.Value) {
	if base.Op == ir.Object && offset < maxProbe {
		offset += l.layout.Address(base.Object)
		base = l.int(0)
	}
	if v.Op.HasEffect() {
		v.Op = ir.Store
	} else {
		v.Op = ir.Load
	}
	v.Args = append([]*ir.Value{base}, rest...)
	v.Operands = ir.Operands{Element: element, Bits: int64(offset)}
}

func (l *lowering) element(v *ir.Value) {
	array, stored := v.Args[0], v.Args[2:]
	index, constant := splitConstant(v.Args[1], maxFoldedIndex)
	offset := classes.ElementsOffset + constant*v.Element.Bytes()
	base := array
	if index != nil {
		base = l.elementBase(element{array, index, shiftOf(v.Element), l.regions[l.block.ID]})
	}
	if v.Op == ir.ArrayStore && l.needsCard(array, stored[0]) {
		l.setCard(array, l.add(ir.Add, base, l.int(offset)))
	}
	if index != nil {
		stored = append(stored, array) // An address would not keep the array alive.
	}
	l.access(v, v.Element, base, offset, stored...)
}

func shiftOf(element classfile.Type) int { return bits.TrailingZeros(uint(element.Bytes())) }

func (l *lowering) elementBase(e element) *ir.Value {
	earlier, found := l.elements[e]
	if found && l.dominators.Dominates(earlier.block, l.block) {
		return earlier.value
	}
	scaled := e.index
	if e.shift > 0 {
		scaled = l.add(ir.Shl, e.index, l.int(e.shift))
	}
	base := l.add(ir.Add, e.array, scaled)
	l.elements[e] = placedValue{base, l.block}
	return base
}

// splitAddress is for the runtime's own accesses, in which nothing negative is ever added to a constant.
func (l *lowering) splitAddress(address *ir.Value) (base *ir.Value, offset int) {
	base, offset = splitConstant(address, l.layout.DataStart)
	if base == nil {
		return l.int(0), offset
	}
	if base.Op == ir.Reinterpret && base.Args[0].Type == ir.Reference {
		return base.Args[0], offset
	}
	return base, offset
}

// splitConstant writes an int as the sum of a value, which may be nil, and a constant from 0 up to a limit.
func splitConstant(v *ir.Value, limit int) (rest *ir.Value, constant int) {
	fits := func(part *ir.Value) bool { return part.Op == ir.Const && part.Bits >= 0 && part.Bits < int64(limit) }
	switch {
	case fits(v):
		return nil, int(v.Bits)
	case v.Op == ir.Add && fits(v.Args[1]):
		return v.Args[0], int(v.Args[1].Bits)
	case v.Op == ir.Add && fits(v.Args[0]):
		return v.Args[1], int(v.Args[0].Bits)
	}
	return v, 0
}

// needsCard reports whether a store can make an old object of the heap point to a young one.
func (l *lowering) needsCard(object, stored *ir.Value) bool {
	return stored.Type == ir.Reference && !stored.IsConstant() && !object.IsConstant() && object != l.youngest
}

// setCard takes no branch. For a young object it sets card 0 instead, which the collector never looks at.
func (l *lowering) setCard(object, address *ir.Value) {
	const signBit = 31
	hash := l.add(ir.Load, object)
	hash.Operands = ir.Operands{Element: ir.Int, Bits: int64(l.layout.Constant("HASH"))}
	onesIfOld := l.add(ir.Shr, hash, l.int(signBit))
	card := l.add(ir.And, l.add(ir.UShr, address, l.int(l.layout.Constant("CARD_SHIFT"))), onesIfOld)
	store := l.add(ir.Store, card, l.int(1))
	store.Type = ir.Void
	store.Operands = ir.Operands{Element: classfile.Byte, Bits: int64(l.layout.Constant("CARDS"))}
}

func (l *lowering) int(n int) *ir.Value { return l.f.Number(ir.Int, int64(n)) }

func (l *lowering) add(op ir.Op, args ...*ir.Value) *ir.Value {
	v := l.f.NewValue(op, ir.Int, args...)
	l.block.Values = append(l.block.Values, v)
	return v
}
