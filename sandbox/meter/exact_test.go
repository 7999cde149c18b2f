package meter

import (
	"slices"
	"testing"

	"github.com/tetratelabs/wazero/api"
	"pgregory.net/rapid"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// tangle writes random nests of blocks, loops and branches. Before each instruction it puts code
// that adds that instruction's price, and its own, to a global: the plainest meter there could be.
type tangle struct {
	*rapid.T
	code []byte
}

const opI32And = 0x71

func (g *tangle) emit(instruction ...byte) {
	const ownPrice = 4
	if op := int(instruction[0]); price(op) > 0 {
		g.code = append(
			g.code,
			wasm.OpGlobalGet,
			0,
			wasm.OpI64Const,
			byte(price(op)+ownPrice),
			wasm.OpI64Add,
			wasm.OpGlobalSet,
			0,
		)
	}
	g.code = append(g.code, instruction...)
}

// choose pushes some bits of a countdown, which returns from the function when it runs out.
func (g *tangle) choose(mask byte) {
	for _, instruction := range [][]byte{
		{wasm.OpLocalGet, 0}, {wasm.OpI32Eqz}, {wasm.OpIf, wasm.Void}, {wasm.OpReturn}, {wasm.OpEnd},
		{wasm.OpLocalGet, 0}, {wasm.OpI32Const, 1}, {wasm.OpI32Sub}, {wasm.OpLocalTee, 0}, {wasm.OpI32Const, mask}, {opI32And},
	} {
		g.emit(instruction...)
	}
}

func (g *tangle) statements(depth int) {
	label := func() byte { return byte(rapid.IntRange(0, depth).Draw(g.T, "label")) }
	for range rapid.IntRange(0, 5-depth).Draw(g.T, "statements") {
		op := rapid.SampledFrom([]byte{wasm.OpBlock, wasm.OpLoop, wasm.OpIf, wasm.OpBr, wasm.OpBrIf, wasm.OpBrTable, wasm.OpCall}).
			Draw(g.T, "op")
		switch op {
		case wasm.OpCall:
			g.emit(op, 1)
		case wasm.OpBr, wasm.OpBrIf:
			g.choose(1)
			g.emit(op, label())
		case wasm.OpBrTable:
			g.choose(3)
			g.emit(op, 2, label(), label(), label())
		default:
			if op == wasm.OpIf {
				g.choose(2)
			}
			g.emit(op, wasm.Void)
			g.statements(depth + 1)
			if op == wasm.OpIf && rapid.Bool().Draw(g.T, "else") {
				g.emit(wasm.OpElse)
				g.statements(depth + 1)
			}
			g.emit(wasm.OpEnd)
		}
	}
}

func TestFuelIsTheSumOfThePricesOnAnyPath(t *testing.T) {
	run := newSpecRun(t)
	rapid.Check(t, func(r *rapid.T) {
		run.rewrite = Rewrite
		if rapid.Bool().Draw(r, "sampled") {
			run.rewrite = RewriteSampled
		}
		g := &tangle{T: r}
		g.statements(0)
		var s wasm.Sections
		s[wasm.SectionType] = []byte{2, functionTypeTag, 1, wasm.I32, 0, functionTypeTag, 0, 0}
		s[wasm.SectionFunction] = []byte{2, 0, 1}
		s[wasm.SectionGlobal] = []byte{1, wasm.I64, 1, wasm.OpI64Const, 0, wasm.OpEnd}
		s[wasm.SectionExport] = []byte{2, 1, 'f', wasm.KindFunction, 0, 1, 'g', wasm.KindGlobal, 0}
		s[wasm.SectionCode] = wasm.Vector(
			[][]byte{wasm.AppendSized(nil, slices.Concat([]byte{0}, g.code, []byte{wasm.OpEnd})), {2, 0, wasm.OpEnd}},
		)
		pair := run.instantiate(t, "tangle", s.Join())
		defer pair.close()

		const plenty = 1 << 40
		fuel := pair.metered.ExportedGlobal(FuelExport).(api.MutableGlobal)
		fuel.Set(plenty)
		for countdown := range uint64(24) {
			if _, err := pair.metered.ExportedFunction("f").Call(t.Context(), countdown); err != nil {
				r.Fatal(err)
			}
			if got, want := plenty-fuel.Get(), pair.metered.ExportedGlobal("g").Get(); got != want {
				r.Fatalf("charged %d, want %d", got, want)
			}
		}
	})
}
