package sandboxtest

import (
	"bytes"
	"slices"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// These modules are written as bytes, since an assembler's own stack overflows on some of them.

const opI32Store, opI64Load = 0x36, 0x29

var (
	loadZero     = []byte{wasm.OpI32Const, 0, wasm.OpI32Load, 2, 0}
	leaveAndEnd  = slices.Concat(loadZero, []byte{wasm.OpBrIf, 0, wasm.OpEnd})
	block        = []byte{wasm.OpBlock, wasm.Void}
	loop         = []byte{wasm.OpLoop, wasm.Void}
	end          = []byte{wasm.OpEnd}
	callFunction = func(index byte) []byte { return []byte{wasm.OpCall, index} }
)

// body is a function with some i32 locals.
func body(locals int, code ...[]byte) []byte {
	head := append(wasm.AppendU32([]byte{1}, locals), wasm.I32)
	return wasm.AppendSized(nil, slices.Concat(head, slices.Concat(code...), end))
}

// module has one page of memory, some mutable i64 globals, and functions () → (), the first of which is _start.
func module(globals int, bodies ...[]byte) []byte {
	var s wasm.Sections
	s[wasm.SectionType] = []byte{1, 0x60, 0, 0}
	s[wasm.SectionFunction] = wasm.AppendSized(nil, make([]byte, len(bodies)))
	s[wasm.SectionMemory] = []byte{1, 0, 1}
	s[wasm.SectionGlobal] = wasm.Vector(slices.Repeat([][]byte{{wasm.I64, 1, wasm.OpI64Const, 0, wasm.OpEnd}}, globals))
	s[wasm.SectionExport] = wasm.Vector([][]byte{
		append(wasm.AppendSized(nil, "_start"), wasm.KindFunction, 0),
		append(wasm.AppendSized(nil, "memory"), wasm.KindMemory, 0),
	})
	s[wasm.SectionCode] = wasm.Vector(bodies)
	return s.Join()
}

func storeLocals(n int) (code []byte) {
	for i := range n {
		code = wasm.AppendSigned(append(code, wasm.OpI32Const), int64(i))
		code = append(wasm.AppendU32(append(code, wasm.OpLocalGet), i), opI32Store, 2, 0)
	}
	return code
}

func loadLocals(n int) (code []byte) {
	for i := range n {
		code = wasm.AppendSigned(append(code, wasm.OpI32Const), int64(i))
		code = wasm.AppendU32(append(code, wasm.OpI32Load, 2, 0, wasm.OpLocalSet), i)
	}
	return code
}

func branchTable(targets int, label byte) []byte {
	return slices.Concat(
		loadZero,
		wasm.AppendSized([]byte{wasm.OpBrTable}, bytes.Repeat([]byte{label}, targets)),
		[]byte{0},
	)
}

func nestedBlocks(depth, copies int) []byte {
	nest := body(0, bytes.Repeat(block, depth), bytes.Repeat(leaveAndEnd, depth))
	return module(0, slices.Repeat([][]byte{nest}, 1+copies)...)
}

func nestedLoops(depth, locals int) []byte {
	return module(
		0,
		body(
			locals,
			bytes.Repeat(loop, depth),
			storeLocals(locals),
			loadLocals(locals),
			bytes.Repeat(leaveAndEnd, depth),
		),
	)
}

func wideTable(targets int) []byte { return module(0, body(0, block, branchTable(targets, 0), end)) }

func tableOfLoops(targets, locals int) []byte {
	return module(
		0,
		body(locals, loop, storeLocals(locals), loadLocals(locals), block, branchTable(targets, 1), end, end),
	)
}

func localsAcrossIfs(ifs, locals int) []byte {
	emptyIf := slices.Concat(loadZero, []byte{wasm.OpIf, wasm.Void, wasm.OpEnd})
	return module(0, body(locals, loadLocals(locals), bytes.Repeat(emptyIf, ifs), storeLocals(locals)))
}

func globalsAcrossCalls(calls, globals int) []byte {
	return module(globals, body(0, bytes.Repeat(callFunction(1), calls)), body(0))
}

func manyFunctions(n int) []byte { return module(0, slices.Repeat([][]byte{body(0)}, n)...) }

// fatFrame recurses with no locals, but with many values alive across the call.
func fatFrame(values int) []byte {
	return module(1, body(0, bytes.Repeat([]byte{wasm.OpI32Const, 0, opI64Load, 3, 0}, values), callFunction(0),
		bytes.Repeat([]byte{wasm.OpI64Add}, values-1), []byte{wasm.OpGlobalSet, 0}))
}

// leafFanout does a great deal of work with no loop and no recursion.
func leafFanout(calls, steps int) []byte {
	step := []byte{wasm.OpLocalGet, 0, wasm.OpI32Load, 2, 0, wasm.OpLocalSet, 0}
	return module(0, body(0, bytes.Repeat(callFunction(1), calls)), body(1, bytes.Repeat(step, steps)))
}
