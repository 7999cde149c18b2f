package wasm

import "slices"

// Function is one of a trusted module's, taken apart for patching.
type Function struct {
	Params, Results, Locals []byte
	// Code ends with the function's own end. It is nil for an import.
	Code []byte
}

// setBody reads an entry of the code section.
func (f *Function) setBody(body []byte) error {
	r := NewReader(body)
	f.Locals = nil
	for range r.Count() {
		count := int(r.U32())
		f.Locals = append(f.Locals, slices.Repeat([]byte{r.Byte()}, count)...)
	}
	f.Code = r.Rest()
	return r.Err()
}

// body is the inverse of setBody.
func (f *Function) body() []byte {
	body := AppendU32(nil, len(f.Locals))
	for _, local := range f.Locals {
		body = append(body, 1, local)
	}
	return append(body, f.Code...)
}

// Callees lists the functions that the code calls directly.
func (f *Function) Callees() (callees []uint32, err error) {
	r := NewReader(f.Code)
	for in := new(Instruction); r.More(); {
		r.Instruction(in)
		if in.Op == OpCall {
			callees = append(callees, in.Index)
		}
	}
	return callees, r.Err()
}
