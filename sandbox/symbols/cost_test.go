package symbols

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/profile"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

// inlinedInItself has a map that makes each call stand for as many functions as it may, all of one name.
func inlinedInItself(t *testing.T, name string) []byte {
	s := SourceMap{
		Functions: []mappedFunction{{Name: name, File: name}},
		Calls:     []mappedCall{{1, 1, 1}},
		Rows:      [][2]int{{0, 1}},
	}
	return s.AppendTo(sandboxtest.Assemble(t, "(module (func))"))
}

func TestAForgedMapCannotFillTheHostsMemory(t *testing.T) {
	table := Read(inlinedInItself(t, strings.Repeat("𝕏", 200)))
	textBytes := 0
	for offset := range uint32(1000) {
		for _, frame := range table.AppendFrames(nil, []meter.Call{{Offset: offset}}) {
			textBytes += len(frame.Function) + len(frame.File)
		}
	}
	if textBytes == 0 || textBytes > 40<<20 {
		t.Errorf("the table has made %d bytes of names", textBytes)
	}
	if len(table.AppendFrames(nil, []meter.Call{{Offset: 0}})) == 0 {
		t.Error("the table has forgotten a call that it knew")
	}
}

func TestAForgedMapCannotMakeAChainOfCallsHuge(t *testing.T) {
	table := Read(inlinedInItself(t, "aim"))
	frames := table.AppendFrames(nil, make([]meter.Call, 256))
	if len(frames) < 256 || len(frames) > 2000 {
		t.Errorf("256 calls stand for %d functions", len(frames))
	}
}

// goWithEndlessTables has one function that is inlined in itself, and whose tables are all read to their limit.
func goWithEndlessTables(t *testing.T) []byte {
	const names, functions, function, inlinedCalls, values = 0x200, 0x400, 0x500, 0x600, 0x1000
	data := make([]byte, values+2*maxTableBytes)
	copy(data, goMagic)
	copy(data[names:], "main.aim")
	for address, word := range map[int]uint32{
		headerFunctionCount:           1,
		headerNames:                   names,
		headerValues:                  values,
		headerFunctions:               functions,
		functions + 4:                 function - functions,
		function + functionFiles:      1,
		function + functionLines:      1,
		function + functionTableCount: inlinedIndexTable + 1,
		function + functionTables + 4*inlinedIndexTable:                      1,
		function + functionTables + 4*(inlinedIndexTable+1+inlinedCallsData): inlinedCalls,
	} {
		binary.LittleEndian.PutUint32(data[address:], word)
	}
	data[function+functionDataCount] = inlinedCallsData + 1
	data[values+1] = 2 // The value rises to 0, and the zeros that follow never reach a program counter.

	sections, _, _ := wasm.Split(sandboxtest.Assemble(t, "(module (memory 1) (func))"))
	sections[wasm.SectionData] = wasm.Vector([][]byte{wasm.AppendSized(wasm.AppendOffset([]byte{0}, 0), data)})
	return sections.Join()
}

func TestForgedGoTablesAreNotReadWithoutEnd(t *testing.T) {
	table := Read(goWithEndlessTables(t))
	ask := func(block uint32) []profile.Frame { return table.AppendFrames(nil, []meter.Call{{GoBlock: block}}) }
	if got := len(ask(0)); got != maxInlining {
		t.Fatalf("the first call stands for %d functions, want %d", got, maxInlining)
	}
	for block := range uint32(100) {
		if len(ask(block)) == 0 {
			return
		}
	}
	t.Error("the table still answers, after reading 500 MB")
}
