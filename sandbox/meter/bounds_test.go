package meter

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero/api"
	"pgregory.net/rapid"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// Addresses gather at both ends of one page of memory, and at the place where they wrap round.
var edges = []int64{0, 1, 8, 40, -1, -8, -40, PageBytes - 48, PageBytes - 8, PageBytes, maxDistance, -1 << 31}

// straightCode writes random loads and stores through two parameters, which it sometimes moves.
// Local 2 gathers what it loads.
type straightCode struct {
	*rapid.T
	code []byte
}

func (g *straightCode) emit(code ...byte) { g.code = append(g.code, code...) }

func (g *straightCode) pointer() byte { return byte(rapid.IntRange(0, 1).Draw(g.T, "pointer")) }

func (g *straightCode) constant(choices []int64) {
	g.code = wasm.AppendSigned(append(g.code, wasm.OpI32Const), rapid.SampledFrom(choices).Draw(g.T, "constant"))
}

func (g *straightCode) address() {
	nearby := edges[:7]
	switch rapid.IntRange(0, 12).Draw(g.T, "address") {
	case 0:
		g.constant(edges)
	case 1, 2:
		g.constant(edges[:4])
	case 3, 4:
		g.constant(nearby)
		g.emit(wasm.OpLocalGet, g.pointer(), wasm.OpI32Add)
	case 5, 6:
		g.emit(wasm.OpLocalGet, g.pointer())
		g.constant(nearby)
		g.emit(wasm.OpI32Sub, wasm.OpLocalTee, g.pointer())
	case 7:
		g.constant(edges)
		g.emit(wasm.OpLocalGet, g.pointer(), wasm.OpI32Sub)
	case 8:
		g.emit(wasm.OpLocalGet, 0, wasm.OpLocalGet, 1, wasm.OpLocalGet, 2, wasm.OpSelect)
	default:
		g.emit(wasm.OpLocalGet, g.pointer())
	}
}

func (g *straightCode) statement() {
	const opI64Load, opI32WrapI64, opI32Load16U, opI32Store8, opF64ConvertI32 = 0x29, 0xa7, 0x2f, 0x3a, 0xb7
	offset := byte(rapid.SampledFrom([]int{0, 0, 4, 7, 32}).Draw(g.T, "offset"))
	g.address()
	switch rapid.IntRange(0, 7).Draw(g.T, "statement") {
	case 0:
		g.emit(wasm.OpLocalGet, 2, wasm.OpI32Store, 0, offset)
	case 1:
		g.address()
		g.emit(opI32Load16U, 1, 2, opI32Store8, 0, offset)
	case 2:
		g.emit(wasm.OpLocalGet, 2, opF64ConvertI32, wasm.OpF64Store, 3, offset)
	case 3:
		g.emit(wasm.OpLocalGet, 2, wasm.OpI32DivS, wasm.OpDrop)
	case 4:
		g.emit(wasm.OpI32Eqz, wasm.OpBrIf, 0)
	case 5:
		g.emit(opI64Load, 3, offset, opI32WrapI64, wasm.OpLocalGet, 2, wasm.OpI32Add, wasm.OpLocalSet, 2)
	default:
		g.emit(wasm.OpI32Load8U, 0, offset, wasm.OpLocalGet, 2, wasm.OpI32Sub, wasm.OpLocalSet, 2)
	}
}

func TestMergedChecksGiveTheSameMemoryAndTheSameTraps(t *testing.T) {
	run := newSpecRun(t)
	merged, finished, trapped := 0, 0, 0
	rapid.Check(t, func(r *rapid.T) {
		g := &straightCode{T: r, code: []byte{wasm.OpBlock, wasm.Void}}
		for range rapid.IntRange(2, 12).Draw(r, "statements") {
			g.statement()
		}
		g.emit(wasm.OpEnd, wasm.OpLocalGet, 2, wasm.OpEnd)
		_, bases := planAccesses(g.code)
		merged += bases

		var s wasm.Sections
		s[wasm.SectionType] = []byte{1, functionTypeTag, 2, wasm.I32, wasm.I32, 1, wasm.I32}
		s[wasm.SectionFunction] = []byte{1, 0}
		s[wasm.SectionMemory] = []byte{1, 0, 1}
		s[wasm.SectionExport] = []byte{1, 1, 'f', wasm.KindFunction, 0}
		s[wasm.SectionCode] = wasm.Vector(
			[][]byte{wasm.AppendSized(nil, slices.Concat([]byte{1, 1, wasm.I32}, g.code))},
		)
		pair := run.instantiate(t, "straight code", s.Join())
		defer pair.close()

		for _, first := range append([]int64{300, 301}, edges...) {
			for _, second := range []int64{296, first} {
				want, wantErr := callOnPattern(t, pair.original, first, second)
				got, gotErr := callOnPattern(t, pair.metered, first, second)
				if !errors.Is(errors.Unwrap(gotErr), errors.Unwrap(wantErr)) || !bytes.Equal(got, want) {
					r.Fatalf("with %d and %d, it ended with %v, and at first with %v", first, second, gotErr, wantErr)
				}
				if wantErr == nil {
					finished++
				} else {
					trapped++
				}
			}
		}
	})
	if min(merged, finished, trapped) < 30 {
		t.Errorf("too little was tried: %d groups, %d calls that finished and %d traps", merged, finished, trapped)
	}
}

var pattern = bytes.Repeat([]byte("seventeen letters"), PageBytes)[:PageBytes]

// callOnPattern returns the memory after a call, followed by its result. After a trap nobody reads the memory.
func callOnPattern(t *testing.T, module api.Module, first, second int64) ([]byte, error) {
	memory, _ := module.Memory().Read(0, PageBytes)
	copy(memory, pattern)
	results, err := module.ExportedFunction("f").Call(t.Context(), uint64(uint32(first)), uint64(uint32(second)))
	if err != nil {
		return nil, err
	}
	return wasm.AppendU32(slices.Clone(memory), uint32(results[0])), nil
}
