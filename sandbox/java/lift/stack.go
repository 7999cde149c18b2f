package lift

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

func (b *builder) push(v *ir.Value) {
	if v.Type != ir.Void {
		b.stack = append(b.stack, v)
	}
}

func (b *builder) pop(kind ir.Type) *ir.Value {
	last := len(b.stack) - 1
	if last < 0 || b.stack[last].Type != kind.OnStack() {
		panic(b.damaged("an instruction finds the wrong type on the stack"))
	}
	v := b.stack[last]
	b.stack = b.stack[:last]
	return v
}

// popAll takes values of the given types, and returns them in the order in which they were pushed.
func (b *builder) popAll(kinds ...ir.Type) []*ir.Value {
	values := make([]*ir.Value, len(kinds))
	for i, kind := range slices.Backward(kinds) {
		values[i] = b.pop(kind)
	}
	return values
}

// popWords takes the values that fill so many words, of which a long or a double takes two.
func (b *builder) popWords(words int) []*ir.Value {
	first := len(b.stack)
	for words > 0 && first > 0 {
		first--
		words -= b.stack[first].Type.Words()
	}
	if words != 0 {
		panic(b.damaged("an instruction finds too little on the stack"))
	}
	values := slices.Clone(b.stack[first:])
	b.stack = b.stack[:first]
	return values
}

func (b *builder) stackTypes() []ir.Type {
	kinds := make([]ir.Type, len(b.stack))
	for i, v := range b.stack {
		kinds[i] = v.Type
	}
	return kinds
}
