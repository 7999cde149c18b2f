package lift

import (
	"fmt"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

func (b *builder) branch(in *classfile.Instruction, condition *ir.Value) {
	b.end(ir.Branch, condition, in.Target, b.index+1)
}

func (b *builder) switchOn(value *ir.Value, cases []classfile.Case, otherwise int) {
	var targets []int
	for _, c := range cases {
		if c.Target != otherwise {
			b.block.Cases = append(b.block.Cases, c.Value)
			targets = append(targets, c.Target)
		}
	}
	b.end(ir.Switch, value, append(targets, otherwise)...)
}

func (b *builder) returnFromMethod(kind ir.Type) {
	if kind != b.method.Result.OnStack() {
		panic(b.damaged("the wrong type is returned"))
	}
	var result *ir.Value
	if kind != ir.Void {
		result = b.pop(kind)
	}
	b.end(ir.Return, result)
}

// returnFromSubroutine lifts ret, with which old compilers ended a finally block. The local holds the
// index of the instruction after a jsr, so ret is a switch among those whose subroutines use that local.
func (b *builder) returnFromSubroutine(local int) {
	var cases []classfile.Case
	for i, in := range b.code.Instructions {
		if in.Op != classfile.Jsr {
			continue
		}
		first := b.code.Instructions[in.Target]
		if first.Op == classfile.Store && first.Local != local {
			continue
		}
		if s := b.starts[i+1]; s == nil || slices.Equal(s.stack, b.stackTypes()) {
			cases = append(cases, classfile.Case{Value: int32(i + 1), Target: i + 1})
		}
	}
	if len(cases) == 0 {
		panic(b.damaged("a subroutine has nowhere to return to"))
	}
	b.switchOn(b.read(b.block, variable{local, ir.Int}), cases, cases[0].Target)
}

func (b *builder) throw(exception *ir.Value) {
	b.compute(ir.Throw, ir.Void, exception)
	b.end(ir.Unreachable, nil)
}

// missing ends the block with an error that names what the program lacks.
func (b *builder) missing(name string) {
	text := b.Loader.String(name)
	b.add(ir.Missing, ir.Void, ir.Operands{Object: text})
	b.throw(b.callRuntime("Failures", "missing", b.object(text)))
}

// leadToHandlers ends the block after a value that can throw, if any handler covers the instruction.
func (b *builder) leadToHandlers(v *ir.Value) {
	var handlers []classfile.Handler
	for _, handler := range b.code.Handlers {
		if handler.Start <= b.index && b.index < handler.End {
			handlers = append(handlers, classfile.Handler{Class: handler.Class, Target: handler.Target})
		}
	}
	if len(handlers) == 0 {
		return
	}
	key := fmt.Sprint(handlers)
	if b.landings[key] == nil {
		b.landings[key] = b.landing(handlers)
	}
	next := b.f.NewBlock()
	b.continues[next] = b.block
	b.block.End(ir.Try, v, next, b.landings[key])
	b.block = next
}

// landing makes the blocks that take an exception to the first handler of its type, or throw it on.
func (b *builder) landing(handlers []classfile.Handler) *ir.Block {
	first := b.f.NewBlock()
	exception := b.f.NewValue(ir.Caught, ir.Reference)
	first.Values = append(first.Values, exception)

	block := first
	for _, handler := range handlers {
		b.write(block, stackVariable(0, ir.Reference), exception)
		target := b.blockAt(handler.Target, []ir.Type{ir.Reference})
		if handler.Class == "" || handler.Class == "java/lang/Throwable" {
			block.End(ir.Jump, nil, target)
			return first
		}
		matches := b.f.NewValue(ir.InstanceOf, ir.Int, exception)
		matches.Class = b.Loader.Load(handler.Class)
		block.Values = append(block.Values, matches)
		next := b.f.NewBlock()
		block.End(ir.Branch, matches, target, next)
		block = next
	}
	block.Values = append(block.Values, b.f.NewValue(ir.Throw, ir.Void, exception))
	return first
}
