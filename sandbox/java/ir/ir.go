// Package ir is the form in which the translator holds a method: a graph of blocks, whose values are
// each assigned once (static single assignment, or SSA). Java's implicit checks are values of their own.
package ir

import (
	"iter"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Type is one of the types below.
type Type = classfile.Type

// The types of values.
const (
	Void      = classfile.Void
	Int       = classfile.Int
	Long      = classfile.Long
	Float     = classfile.Float
	Double    = classfile.Double
	Reference = classfile.Reference
)

// Site is a place in the source, for stack traces.
type Site struct {
	Method *classes.Method
	Line   int
	// Caller is set if Method has been inlined there.
	Caller *Site
}

// Operands are the parts of a value that are not other values. Its op says which it uses.
type Operands struct {
	Bits int64
	// Element is the type in memory, which may be narrower than the value's.
	Element classfile.Type
	Class   *classes.Class
	Field   *classes.Field
	Method  *classes.Method
	Object  *classes.Object
	// Guessed is set on a virtual call that runs only if its receiver is not of the class that was expected.
	Guessed bool
}

// Value is one operation, and its result.
type Value struct {
	// ID is below its function's NumValues.
	ID   int
	Op   Op
	Type Type
	Args []*Value
	Operands
	Site *Site

	replacement *Value
	removed     bool
}

// Exit is how a block ends.
type Exit byte

// The exits.
const (
	// Unreachable follows a Throw.
	Unreachable Exit = iota
	Jump
	// Branch goes to Succs[0] if Control is not zero, and otherwise to Succs[1].
	Branch
	// Switch goes to the successor at the index of Control in Cases, and otherwise to the last.
	Switch
	// Return gives Control, which is nil in a void method.
	Return
	// Try goes to Succs[1] if Control, the block's last value, throws, and otherwise to Succs[0].
	// An exception from any other value leaves the function.
	Try
)

// Block is a run of values that is entered only at its start.
type Block struct {
	// ID is below its function's NumBlocks.
	ID      int
	Phis    []*Value
	Values  []*Value
	Exit    Exit
	Control *Value
	Cases   []int32
	Succs   []*Block
	Preds   []*Block
}

// Func is a method's body.
type Func struct {
	Method *classes.Method
	Params []*Value
	// Blocks begins with the entry, which nothing jumps to. After Tidy, they are in reverse postorder.
	Blocks    []*Block
	NumValues int
	NumBlocks int
	// Heat guesses how often the function runs: it is the number of loops that its calls are in.
	Heat int

	constants map[typedConstant]*Value
}

type typedConstant struct {
	classes.Constant
	kind Type
}

// NewFunc makes a function with its parameters and an empty entry.
func NewFunc(method *classes.Method) *Func {
	f := &Func{Method: method, constants: map[typedConstant]*Value{}}
	for i, kind := range method.Params {
		param := f.NewValue(Param, kind.OnStack())
		param.Bits = int64(i)
		f.Params = append(f.Params, param)
	}
	f.NewBlock()
	return f
}

// NewValue makes a value that is in no block yet.
func (f *Func) NewValue(op Op, kind Type, args ...*Value) *Value {
	f.NumValues++
	return &Value{ID: f.NumValues - 1, Op: op, Type: kind, Args: args}
}

// NewBlock adds an empty block.
func (f *Func) NewBlock() *Block {
	block := &Block{ID: f.NumBlocks}
	f.NumBlocks++
	f.Blocks = append(f.Blocks, block)
	return block
}

// Constant returns the function's one value for a constant.
func (f *Func) Constant(kind Type, constant classes.Constant) *Value {
	key := typedConstant{constant, kind}
	if f.constants[key] == nil {
		v := f.NewValue(Const, kind)
		v.Bits = constant.Bits
		v.Object = constant.Object
		if v.Object != nil {
			v.Op = Object
		}
		f.constants[key] = v
	}
	return f.constants[key]
}

// Number is Constant for a number's bits, or for null.
func (f *Func) Number(kind Type, bits int64) *Value {
	return f.Constant(kind, classes.Constant{Bits: bits})
}

// AllValues goes through the values of every block, phis aside.
func (f *Func) AllValues() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, block := range f.Blocks {
			for _, v := range block.Values {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Size counts the values in the function's blocks, and the blocks.
func (f *Func) Size() (size int) {
	for _, block := range f.Blocks {
		size += 1 + len(block.Values)
	}
	return size
}

// IsConstant reports whether the value is a number, null or an object of the module's data.
func (v *Value) IsConstant() bool { return v.Op == Const || v.Op == Object }

// AsConstant returns what a constant value holds.
func (v *Value) AsConstant() classes.Constant {
	return classes.Constant{Bits: v.Bits, Object: v.Object}
}

// IsZero reports whether the value is null, or a constant with no bit set.
func (v *Value) IsZero() bool { return v.Op == Const && v.Bits == 0 }

// ComparesFloats reports whether the value is a comparison of floats or doubles.
func (v *Value) ComparesFloats() bool {
	return v.Op.IsComparison() && (v.Args[0].Type == Float || v.Args[0].Type == Double)
}

// ExactClass returns the class of the object that the value gives, if that is certain, and otherwise nil.
func (v *Value) ExactClass() *classes.Class {
	switch v.Op {
	case Object:
		return v.Object.Class
	case New, NewArray:
		return v.Class
	}
	return nil
}

// Selector returns what a virtual call asks for.
func (v *Value) Selector() classes.Selector {
	return classes.Selector{Class: v.Class, Method: v.Method}
}

// ReplaceWith makes the value's users use another, and removes it. Tidy completes the change.
func (v *Value) ReplaceWith(other *Value) {
	v.replacement = other
	v.removed = true
}

// Remove takes out a value that nothing uses. Tidy completes the change.
func (v *Value) Remove() { v.removed = true }

// Removed reports whether the value has been removed or replaced.
func (v *Value) Removed() bool { return v.removed }

// Current returns the value itself, or what has replaced it.
func (v *Value) Current() *Value {
	current := v
	for current.replacement != nil {
		current = current.replacement
	}
	if current != v {
		v.replacement = current
	}
	return current
}

// UpdateArgs brings the value's arguments up to date.
func (v *Value) UpdateArgs() {
	for i, arg := range v.Args {
		v.Args[i] = arg.Current()
	}
}

// End gives a block its exit, and adds it to its successors' predecessors.
func (b *Block) End(exit Exit, control *Value, succs ...*Block) {
	b.Exit = exit
	b.Control = control
	b.Succs = succs
	for _, succ := range succs {
		succ.Preds = append(succ.Preds, b)
	}
}

// Taken returns the index of the successor that a Branch or a Switch goes to, given its control's value.
func (b *Block) Taken(control int64) int {
	if b.Exit == Branch {
		return int(Truth(control == 0))
	}
	if index := slices.Index(b.Cases, int32(control)); index >= 0 {
		return index
	}
	return len(b.Cases)
}

// KeepOnly turns the exit into a jump to one of the successors.
func (b *Block) KeepOnly(index int) {
	for i, succ := range b.Succs {
		if i != index {
			succ.removePred(b)
		}
	}
	b.Exit = Jump
	b.Control = nil
	b.Cases = nil
	b.Succs = []*Block{b.Succs[index]}
}

// TakeExitOf moves another block's exit to this one.
func (b *Block) TakeExitOf(other *Block) {
	b.Exit = other.Exit
	b.Control = other.Control
	b.Cases = other.Cases
	b.Succs = other.Succs
	other.End(Unreachable, nil)
	for _, succ := range b.Succs {
		succ.Preds[slices.Index(succ.Preds, other)] = b
	}
}

// Redirect turns the edge to a successor into one to a block without phis.
func (b *Block) Redirect(from, to *Block) {
	from.removePred(b)
	b.Succs[slices.Index(b.Succs, from)] = to
	to.Preds = append(to.Preds, b)
}

func (b *Block) removePred(pred *Block) {
	index := slices.Index(b.Preds, pred)
	b.Preds = slices.Delete(b.Preds, index, index+1)
	for _, phi := range b.Phis {
		phi.Args = slices.Delete(phi.Args, index, index+1)
	}
}
