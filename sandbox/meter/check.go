package meter

import (
	"fmt"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// function is a body that has been checked, with what its rewriting needs to know in advance.
type function struct {
	signature Signature
	// declarations are the groups of locals as written, without their count.
	declarations []byte
	groups       int
	locals       int // parameters included
	code         []byte
	instructions int
	calls        int
	// tableTarget tells for each block, the body first, whether a br_table leads to it.
	tableTarget []bool
}

// check reads a function's body, and holds every index and count in it to its bound.
func (m *module) check(index int, body []byte) (*function, error) {
	overLimit := func(count int, things string, limit int) error {
		return overLimit(m.describe(index), count, things, limit)
	}
	if len(body) > m.limits.FunctionBytes {
		return nil, overLimit(len(body), "bytes of code", m.limits.FunctionBytes)
	}
	r := wasm.NewReader(body)
	f := &function{signature: m.types[m.functions[index]], groups: r.Count(), tableTarget: []bool{false}}
	f.locals = len(f.signature.Params)
	start := r.Pos()
	for range f.groups {
		f.locals += int(r.U32())
		if f.locals > m.limits.Locals {
			return nil, overLimit(f.locals, "locals", m.limits.Locals)
		}
		m.checkType(r, r.Byte())
	}
	f.declarations, f.code = r.Since(start), body[r.Pos():]

	open := []int{0} // the blocks that enclose this instruction, as indices into tableTarget
	branches := 0
	var in wasm.Instruction
	for len(open) > 0 && r.Err() == nil {
		r.Instruction(&in)
		f.instructions++
		switch in.Op {
		case wasm.OpBlock, wasm.OpLoop, wasm.OpIf:
			if len(open) > m.limits.Nesting {
				return nil, fmt.Errorf(
					"%s has blocks nested too deeply; the limit on nesting is %d",
					m.describe(index),
					m.limits.Nesting,
				)
			}
			if byte(in.Index) != wasm.Void {
				m.checkType(r, byte(in.Index))
			}
			if in.Op == wasm.OpIf {
				branches++
			}
			open = append(open, len(f.tableTarget))
			f.tableTarget = append(f.tableTarget, false)
		case wasm.OpEnd:
			open = open[:len(open)-1]
		case wasm.OpBr, wasm.OpBrIf:
			checkIndex(r, "label", in.Index, len(open))
			branches++
		case wasm.OpBrTable:
			if len(in.Labels) > m.limits.BranchTargets {
				return nil, overLimit(len(in.Labels), "targets in one br_table", m.limits.BranchTargets)
			}
			for _, label := range in.Labels {
				if checkIndex(r, "label", label, len(open)) {
					f.tableTarget[open[len(open)-1-int(label)]] = true
				}
			}
			branches += len(in.Labels)
		default:
			m.checkOperands(r, f, &in)
		}
	}
	if err := r.Finish(); err != nil {
		return nil, fmt.Errorf("%w (in %s)", err, m.describe(index))
	}
	complexity := branches*(f.locals+m.mutableGlobals+8) + f.calls*m.mutableGlobals
	if complexity > m.limits.Complexity {
		return nil, fmt.Errorf("%s is too complex to compile, so split it up: "+
			"its %d branches and %d locals give a complexity of %d; the limit is %d",
			m.describe(index), branches, f.locals, complexity, m.limits.Complexity)
	}
	return f, nil
}

func (m *module) checkOperands(r *wasm.Reader, f *function, in *wasm.Instruction) {
	switch in.Op {
	case wasm.OpLocalGet, wasm.OpLocalSet, wasm.OpLocalTee:
		checkIndex(r, "local", in.Index, f.locals)
	case wasm.OpGlobalGet, wasm.OpGlobalSet:
		checkIndex(r, "global", in.Index, m.globals)
	case wasm.OpCall:
		checkIndex(r, "function", in.Index, len(m.functions))
		f.calls++
	case wasm.OpCallIndirect:
		checkIndex(r, "type", in.Index, len(m.types))
		f.calls++
	case wasm.OpSelectTyped:
		m.checkType(r, byte(in.Index))
	case wasm.OpMemoryInit, wasm.OpDataDrop:
		m.namesSegments = true
	case wasm.OpTableGet,
		wasm.OpTableSet,
		wasm.OpTableGrow,
		wasm.OpTableSize,
		wasm.OpTableFill,
		wasm.OpRefNull,
		wasm.OpRefIsNull:
		m.needTrust(r)
	case wasm.OpRefFunc, wasm.OpTableInit, wasm.OpTableCopy, wasm.OpElemDrop:
		r.Fail(wasm.References)
	}
}

func checkIndex(r *wasm.Reader, kind string, index uint32, count int) bool {
	ok := uint64(index) < uint64(count)
	if !ok {
		r.Damaged("it uses %s %d, which does not exist", kind, index)
	}
	return ok
}

func (m *module) describe(function int) string {
	if name := m.result.Symbols.Names[uint32(function)]; name != "" {
		return fmt.Sprintf("function %q", name)
	}
	return fmt.Sprintf("function %d", function)
}
