package wasm

import (
	"fmt"
	"strconv"
	"strings"
)

// mnemonics are the few instructions that the interpreters' patches use.
var mnemonics = map[string]byte{
	"block":            OpBlock,
	"loop":             OpLoop,
	"if":               OpIf,
	"end":              OpEnd,
	"br":               OpBr,
	"br_if":            OpBrIf,
	"return":           OpReturn,
	"call":             OpCall,
	"drop":             OpDrop,
	"local.get":        OpLocalGet,
	"local.set":        OpLocalSet,
	"local.tee":        OpLocalTee,
	"i32.const":        OpI32Const,
	"i64.const":        OpI64Const,
	"i32.load":         OpI32Load,
	"i64.load":         0x29,
	"f64.load":         OpF64Load,
	"i32.load8_u":      OpI32Load8U,
	"i32.store":        OpI32Store,
	"i64.store":        0x37,
	"f64.store":        OpF64Store,
	"i32.eqz":          OpI32Eqz,
	"i32.eq":           0x46,
	"i32.gt_s":         0x4a,
	"i64.lt_u":         0x54,
	"i32.add":          OpI32Add,
	"i32.sub":          OpI32Sub,
	"i32.and":          0x71,
	"i32.shl":          OpI32Shl,
	"i32.wrap_i64":     0xa7,
	"i64.extend_i32_u": OpI64ExtendI32U,
}

// Assemble turns our own code from the flat text form into bytes, and panics at a mistake in it.
// A load or store is followed by its offset, a block has no result, and ;; begins a comment.
// A number may be a name from symbols.
func Assemble(text string, symbols map[string]int64) (code []byte) {
	var op byte
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, ";;")
		for word := range strings.FieldsSeq(line) {
			if next, ok := mnemonics[word]; ok {
				op = next
				code = append(code, op)
				if op == OpBlock || op == OpLoop || op == OpIf {
					code = append(code, Void)
				}
				continue
			}
			number, err := strconv.ParseInt(word, 10, 64)
			if named, ok := symbols[word]; ok {
				number = named
			} else if err != nil {
				panic(fmt.Sprintf("%q is no instruction, number or symbol", word))
			}
			switch {
			case op == OpI32Const || op == OpI64Const:
				code = AppendSigned(code, number)
			case op >= OpI32Load && op <= OpI64Store32:
				const unaligned = 0
				code = AppendU32(append(code, unaligned), int(number))
			default:
				code = AppendU32(code, int(number))
			}
		}
	}
	return code
}
