package quickjs

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// pinnedHash is the SHA-256 of quickjs.wasm in quickjs-wasi 3.7.1. The patch knows its insides.
const pinnedHash = "4dc2ff0d041a35fa89e2b08158c4fd4b625aafd134a297eb8da33a99f776ee21"

// patch makes the build faster, and adds the natives.
func patch(original []byte) ([]byte, error) {
	sections, err := wasm.SplitPinned("quickjs.wasm", original, pinnedHash)
	if err != nil {
		return nil, err
	}
	m, err := wasm.Open(sections)
	if err != nil {
		return nil, err
	}
	symbols := m.Symbols(layout)
	free := &m.Functions[m.Named["JS_FreeValue"]]
	free.Locals = []byte{wasm.I32}
	free.Code = wasm.Assemble(freeValue, symbols)
	loop := &m.Functions[interpreterLoop]
	loop.Code = withoutBlocks(loop.Code, wasm.Assemble(traceCheck, symbols))
	data := make([]byte, contextAddress)
	if err := wasm.WriteData(original, data); err != nil {
		return nil, err
	}
	loop.Code = withDirectDispatch(loop.Code, data[dispatchTable:])
	for _, helper := range hotHelpers {
		m.Inline(interpreterLoop, helper)
	}
	for _, n := range natives {
		m.Add(
			wasm.Function{
				Params:  n.params,
				Results: []byte{wasm.I64},
				Locals:  n.locals,
				Code:    wasm.Assemble(n.code, symbols),
			},
		)
	}
	return m.Join(), nil
}

// interpreterLoop is the index of JS_CallInternal.
const interpreterLoop = 93

// hotHelpers are small functions that most bytecodes call: set_value, JS_FreeValue, find_own_property,
// js_poll_interrupts and js_number. The build was made small, and not fast, so it has none of them inline.
var hotHelpers = []uint32{110, 40, 100, 94, 15}

// freeValue replaces JS_FreeValue, which made two calls even for a number. It has one more local.
const freeValue = `
	local.get 1  i64.const $firstCounted  i64.lt_u  br_if 0
	local.get 1  i32.wrap_i64  i32.const $countBelow  i32.sub  local.tee 2  i32.load 0  i32.const 1  i32.gt_s
	if  local.get 2  local.get 2  i32.load 0  i32.const 1  i32.sub  i32.store 0  return  end
	local.get 0  i32.load $context.runtime  local.get 1  call $JS_FreeValueRT
end`

// traceCheck is in every bytecode of the build. It takes the runtime's address, and tests a debugging flag
// that is never set.
const traceCheck = `i32.load8_u $runtime.dumpFlags  i32.const 128  i32.and  if`

// withoutBlocks removes each block that begins with opening, and any load that gave that its one operand.
func withoutBlocks(code, opening []byte) (kept []byte) {
	var previous, in wasm.Instruction
	for r := wasm.NewReader(code); r.More(); previous = in {
		if !bytes.HasPrefix(code[r.Pos():], opening) {
			r.Instruction(&in)
			kept = append(kept, in.Bytes...)
			continue
		}
		if previous.Op == wasm.OpI32Load {
			kept = kept[:len(kept)-len(previous.Bytes)]
		}
		kept = append(kept, wasm.OpDrop)
		r.Bytes(uint32(len(opening)))
		for depth := 1; depth > 0; {
			r.Instruction(&in)
			switch in.Op {
			case wasm.OpBlock, wasm.OpLoop, wasm.OpIf:
				depth++
			case wasm.OpEnd:
				depth--
			}
		}
	}
	return kept
}

// dispatchTable is the address of a table that numbers each bytecode's handler, from firstHandler.
const (
	dispatchTable = 1090320
	firstHandler  = 2
)

// withDirectDispatch has the loop's br_table take the bytecode itself, and not the number that the table has for it.
func withDirectDispatch(code, table []byte) []byte {
	const wordAlignment = 2
	lookup := wasm.AppendU32([]byte{wasm.OpI32Const, 2, wasm.OpI32Shl, wasm.OpI32Load, wordAlignment}, dispatchTable)
	lookup = append(lookup, wasm.OpI32Const, firstHandler, wasm.OpI32Sub)
	before, after, _ := bytes.Cut(code, lookup)
	r := wasm.NewReader(after)
	var jump wasm.Instruction
	r.Instruction(&jump)

	// The last bytecode's label serves as the default.
	const bytecodes = 256
	direct := wasm.AppendU32([]byte{wasm.OpBrTable}, bytecodes-1)
	for bytecode := range bytecodes {
		handler := binary.LittleEndian.Uint32(table[4*bytecode:]) - firstHandler
		direct = wasm.AppendU32(direct, jump.Labels[min(int(handler), len(jump.Labels)-1)])
	}
	return slices.Concat(before, direct, r.Rest())
}
