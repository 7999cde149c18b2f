package wasm

import "slices"

// Inline replaces a function's calls of another with the other's code. All the copies share one set of locals.
func (m *Module) Inline(caller, callee uint32) {
	into := &m.Functions[caller]
	from := m.Functions[callee]
	copied := from.asBlock(len(into.Params) + len(into.Locals))
	into.Locals = slices.Concat(into.Locals, from.Params, from.Locals)

	var code []byte
	var in Instruction
	for r := NewReader(into.Code); r.More(); {
		r.Instruction(&in)
		if in.Op == OpCall && in.Index == callee {
			code = append(code, copied...)
		} else {
			code = append(code, in.Bytes...)
		}
	}
	into.Code = code
}

// asBlock is code that does what a call of the function does, with its parameters and locals moved up to first.
func (f Function) asBlock(first int) (code []byte) {
	for i := range slices.Backward(f.Params) {
		code = AppendU32(append(code, OpLocalSet), first+i)
	}
	zeros := map[byte][]byte{
		I32: {OpI32Const, 0},
		I64: {OpI64Const, 0},
		F32: {OpF32Const, 0, 0, 0, 0},
		F64: {OpF64Const, 0, 0, 0, 0, 0, 0, 0, 0},
	}
	for i, localType := range f.Locals {
		code = append(code, zeros[localType]...)
		code = AppendU32(append(code, OpLocalSet), first+len(f.Params)+i)
	}
	result := Void
	if len(f.Results) > 0 {
		result = f.Results[0]
	}
	// The function's own end will close this block.
	code = append(code, OpBlock, result)

	depth := 0
	var in Instruction
	for r := NewReader(f.Code); r.More(); {
		r.Instruction(&in)
		switch in.Op {
		case OpLocalGet, OpLocalSet, OpLocalTee:
			code = AppendU32(append(code, byte(in.Op)), first+int(in.Index))
			continue
		case OpReturn:
			code = AppendU32(append(code, OpBr), depth)
			continue
		case OpBlock, OpLoop, OpIf:
			depth++
		case OpEnd:
			depth--
		}
		code = append(code, in.Bytes...)
	}
	return code
}
