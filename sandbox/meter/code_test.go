package meter

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

func TestOnlySoManyBranchesOfAFunctionBecomeIfs(t *testing.T) {
	text := "(module (func (param i32)" + strings.Repeat(" (br_if 0 (local.get 0))", 5000) + "))"
	metered, err := Rewrite(sandboxtest.Assemble(t, text), BotLimits)
	if err != nil {
		t.Fatal(err)
	}
	sections, _, _ := wasm.Split(metered.Wasm)
	bodies := sections.Reader(wasm.SectionCode)
	bodies.Count()
	r := wasm.NewReader(bodies.Sized())
	for range r.Count() {
		r.U32()
		r.Byte()
	}
	ifs := 0
	for in := (wasm.Instruction{}); r.More(); {
		r.Instruction(&in)
		if in.Op == wasm.OpIf {
			ifs++
		}
	}
	if ifs < BotLimits.BranchesAsIfs || ifs > BotLimits.BranchesAsIfs+10 {
		t.Errorf("5,000 branches became %d ifs", ifs)
	}
}
