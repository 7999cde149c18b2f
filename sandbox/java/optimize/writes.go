package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/reach"
)

// writeSet has a bit for each kind of place that some code can change. The first word is for the elements
// of arrays, by their type. Fields share the other bits, so a set may seem to have more than it does.
type writeSet [16]uint64

const wordBits = 64

var (
	everything  = writeSet(slices.Repeat([]uint64{^uint64(0)}, len(writeSet{})))
	allElements = writeSet{^uint64(0)}
)

func (s *writeSet) add(bit int) { s[bit/wordBits] |= 1 << (bit % wordBits) }

func (s *writeSet) has(bit int) bool { return s[bit/wordBits]&(1<<(bit%wordBits)) != 0 }

func (s *writeSet) addAll(other *writeSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// writeAnalysis knows what a call of each method can have changed when it returns. What it changes on the way
// to throwing does not count, since a handler is taken to change everything.
type writeAnalysis struct {
	program *reach.Program
	fields  map[*classes.Field]int
	methods map[*classes.Method]*writeSet
}

func findWrites(program *reach.Program, groups []reach.Group) *writeAnalysis {
	a := &writeAnalysis{program: program, fields: map[*classes.Field]int{}, methods: map[*classes.Method]*writeSet{}}
	returning := map[*ir.Func][]*ir.Block{}
	for _, f := range program.Funcs {
		a.methods[f.Method] = &writeSet{}
		returning[f] = blocksThatReturn(f)
	}
	for changed := true; changed; {
		changed = false
		for _, group := range groups {
			for _, f := range group.Funcs {
				known := a.methods[f.Method]
				if *known != everything {
					set := a.ofFunction(f, returning[f])
					changed = changed || set != *known
					*known = set
				}
			}
		}
	}
	return a
}

// refine looks at a function again. Once its constructors are inlined, their stores are seen to be to new objects.
func (a *writeAnalysis) refine(f *ir.Func) {
	for i, word := range a.ofFunction(f, blocksThatReturn(f)) {
		a.methods[f.Method][i] &= word
	}
}

func (a *writeAnalysis) ofFunction(f *ir.Func, blocks []*ir.Block) (set writeSet) {
	switch f.Method.Class.Name {
	case "gunheat/runtime/ArrayCopy":
		return allElements
	case "gunheat/runtime/Heap":
		// Apart from these, it writes only to new objects and to what no program can read.
		for _, field := range f.Method.Class.Fields {
			set.add(a.fieldBit(field))
		}
		return set
	}
	return a.ofBlocks(blocks)
}

// blocksThatReturn lists the blocks from which the function can go on to return.
func blocksThatReturn(f *ir.Func) (blocks []*ir.Block) {
	listed := make([]bool, f.NumBlocks)
	for _, block := range f.Blocks {
		if block.Exit == ir.Return {
			listed[block.ID] = true
			blocks = append(blocks, block)
		}
	}
	for i := 0; i < len(blocks); i++ {
		for _, pred := range blocks[i].Preds {
			if !listed[pred.ID] {
				listed[pred.ID] = true
				blocks = append(blocks, pred)
			}
		}
	}
	return blocks
}

// ofBlocks returns what some blocks can change, other than in the objects that they make themselves.
func (a *writeAnalysis) ofBlocks(blocks []*ir.Block) (set writeSet) {
	var made []*ir.Value
	var stores []*ir.Value
	for _, block := range blocks {
		for _, v := range block.Values {
			switch {
			case isAllocation(v):
				made = append(made, v)
			case (v.Op == ir.PutField || v.Op == ir.ArrayStore) && isAllocation(v.Args[0]):
				stores = append(stores, v)
			default:
				a.addWrites(&set, v)
			}
		}
	}
	byID := func(a, b *ir.Value) int { return a.ID - b.ID }
	slices.SortFunc(made, byID)
	for _, store := range stores {
		_, isNew := slices.BinarySearchFunc(made, store.Args[0], byID)
		if !isNew {
			a.addWrites(&set, store)
		}
	}
	return set
}

func isAllocation(v *ir.Value) bool { return v.Op == ir.New || v.Op == ir.NewArray }

func (a *writeAnalysis) addWrites(set *writeSet, v *ir.Value) {
	switch v.Op {
	case ir.PutField, ir.PutStatic, ir.ArrayStore:
		set.add(a.bitOf(v.Operands))
	case ir.Store, ir.CopyMemory, ir.FillMemory, ir.Caught:
		*set = everything
	case ir.Initialize:
		a.addCall(set, a.program.Initializer(v.Class).Run)
	case ir.Call, ir.CallVirtual:
		for _, method := range a.program.Callees(v) {
			a.addCall(set, method)
		}
	}
}

func (a *writeAnalysis) addCall(set *writeSet, method *classes.Method) {
	if known := a.methods[method]; known != nil {
		set.addAll(known)
	} else {
		*set = everything // It is the host's.
	}
}

// bitOf takes the operands of a load or a store.
func (a *writeAnalysis) bitOf(place ir.Operands) int {
	if place.Field != nil {
		return a.fieldBit(place.Field)
	}
	if place.Element == classfile.Boolean {
		place.Element = classfile.Byte // The same instructions reach both.
	}
	return int(place.Element) % wordBits
}

func (a *writeAnalysis) fieldBit(field *classes.Field) int {
	if a.fields[field] == 0 {
		a.fields[field] = wordBits + len(a.fields)%(wordBits*(len(writeSet{})-1))
	}
	return a.fields[field]
}
