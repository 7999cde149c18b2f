package meter

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"pgregory.net/rapid"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

func TestEachLimitAdmitsItsValueAndNamesItselfAbove(t *testing.T) {
	repeat := func(format string, n int) (text string) {
		for i := range n {
			text += strings.ReplaceAll(format, "#", fmt.Sprint(i))
		}
		return text
	}
	const limit = 3
	for things, c := range map[string]struct {
		field func(*Limits) *int
		text  func(n int) string
	}{
		"functions":  {func(l *Limits) *int { return &l.Functions }, func(n int) string { return repeat("(func)", n) }},
		"types":      {func(l *Limits) *int { return &l.Types }, func(n int) string { return repeat("(type (func))", n) }},
		"globals":    {func(l *Limits) *int { return &l.Globals }, func(n int) string { return repeat("(global i32 (i32.const 0))", n) }},
		"imports":    {func(l *Limits) *int { return &l.Imports }, func(n int) string { return repeat(`(import "a" "b" (func))`, n) }},
		"exports":    {func(l *Limits) *int { return &l.Exports }, func(n int) string { return repeat(`(func (export "#"))`, n) }},
		"locals":     {func(l *Limits) *int { return &l.Locals }, func(n int) string { return "(func" + repeat(" (local i32)", n) + ")" }},
		"parameters": {func(l *Limits) *int { return &l.Params }, func(n int) string { return "(func" + repeat(" (param i32)", n) + ")" }},
		"nesting":    {func(l *Limits) *int { return &l.Nesting }, func(n int) string { return "(func" + repeat(" block", n) + repeat(" end", n) + ")" }},
		"br_table":   {func(l *Limits) *int { return &l.BranchTargets }, func(n int) string { return "(func i32.const 0 br_table" + repeat(" 0", n) + ")" }},
		"segments":   {func(l *Limits) *int { return &l.DataSegments }, func(n int) string { return "(memory 1)" + repeat(`(data (i32.const #) "x")`, n) }},
		"entries":    {func(l *Limits) *int { return &l.TableSize }, func(n int) string { return fmt.Sprintf("(table %d funcref)", n) }},
		"bytes":      {func(l *Limits) *int { return &l.FunctionBytes }, func(n int) string { return "(func" + repeat(" nop", n-2) + ")" }},
	} {
		limits := BotLimits
		*c.field(&limits) = limit
		if _, err := Rewrite(sandboxtest.Assemble(t, "(module "+c.text(limit)+")"), limits); err != nil {
			t.Errorf("%s at the limit: %v", things, err)
		}
		_, err := Rewrite(sandboxtest.Assemble(t, "(module "+c.text(limit+1)+")"), limits)
		if err == nil || !strings.Contains(err.Error(), things) || !strings.HasSuffix(err.Error(), "is 3") {
			t.Errorf("%s over the limit: %v", things, err)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	assemble := func(text string) []byte { return sandboxtest.Assemble(t, "(module "+text+")") }
	for words, module := range map[string][]byte{
		"not a WebAssembly module": []byte("<html>"),
		"component":                []byte("\x00asm\x0d\x00\x01\x00"),
		"ends too soon":            assemble("(func nop)")[:21],
		"the limit is 8388608":     make([]byte, 8<<20+1),
		`SIMD, which bots may not use (in function "blend")`: assemble("(func $blend (drop (v128.const i64x2 0 0)))"),
		"exceptions":                 assemble("(func try end)"),
		"multi-value":                assemble("(func (result i32 i32) unreachable)"),
		"references":                 assemble("(func (local externref))"),
		"must define its own memory": assemble(`(import "env" "memory" (memory 1))`),
		"outside its table":          assemble("(table 1 funcref) (func) (elem (i32.const 1) 0)"),
		"function 1, which does not": assemble("(func (call 1))"),
		"label 2, which does not":    assemble("(func (loop (br 2)))"),
	} {
		if _, err := Rewrite(module, BotLimits); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got the error %v, want one that says %q", err, words)
		}
	}
}

func TestMergedDataLeavesTheSameMemory(t *testing.T) {
	run := newSpecRun(t)
	rapid.Check(t, func(r *rapid.T) {
		var sections wasm.Sections
		var segments [][]byte
		for range rapid.IntRange(1, 8).Draw(r, "segments") {
			offset := rapid.Uint32Range(0, 3*maxDataGap).Draw(r, "offset")
			segments = append(
				segments,
				wasm.AppendSized(
					wasm.AppendOffset([]byte{0}, offset),
					rapid.SliceOfN(rapid.Byte(), 0, 40).Draw(r, "content"),
				),
			)
		}
		sections[wasm.SectionMemory], sections[wasm.SectionData] = []byte{1, 0, 1}, wasm.Vector(segments)
		pair := run.instantiate(t, "data", sections.Join())
		defer pair.close()
		want, _ := pair.original.Memory().Read(0, PageBytes)
		if got, _ := pair.metered.Memory().Read(0, PageBytes); !bytes.Equal(got, want) {
			r.Fatal("the memories differ")
		}
	})
}

// FuzzRewrite checks that no input panics or grows without bound, and that one which the engine
// accepts is still valid once it has been rewritten.
func FuzzRewrite(f *testing.F) {
	for _, c := range sandboxtest.Hostile() {
		if module := c.Wasm(f); len(module) < 1000 {
			f.Add(module)
		}
	}
	f.Add(
		appendOffsetProbe(
			sandboxtest.Assemble(f, `(module (memory 1) (table 1 funcref) (elem (i32.const 0) $f) (data "x")
		(global $g (mut f64) (f64.const 1))
		(func $f (param i32) (result f64)
			(block (block (br_table 0 1 (local.get 0))) (memory.init 0 (i32.const 0) (i32.const 0) (i32.const 1)))
			(f64.store (i32.const 0) (global.get $g))
			(loop (result f64) (if (result f64) (local.get 0) (then (br 1))
				(else (call_indirect (param i32) (result f64) (i32.const 0) (i32.const 0)))))))`),
		),
	)
	ctx := context.Background()
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithDebugInfoEnabled(false))
	valid := func(module []byte) error {
		compiled, err := engine.CompileModule(ctx, module)
		if err != nil {
			return err
		}
		return compiled.Close(ctx)
	}
	f.Fuzz(func(t *testing.T, module []byte) {
		metered, err := Rewrite(module, BotLimits)
		if err != nil {
			return
		}
		metered.Symbols.Line([]uint32{1, 10, 100})
		if len(metered.Wasm) > 1000+maxDataGap*len(module) {
			t.Fatalf("%d bytes became %d", len(module), len(metered.Wasm))
		}
		// Without its custom sections, which the checker does not vouch for.
		sections, _, _ := wasm.Split(module)
		if err := valid(metered.Wasm); err != nil && valid(sections.Join()) == nil {
			t.Fatalf("a valid module became invalid: %v", err)
		}
	})
}
