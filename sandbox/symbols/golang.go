package symbols

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/gunheat/gunheat/internal/profile"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/dwarf"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
	"github.com/gunheat/gunheat/sandbox/peek"
)

// Go writes no DWARF for WebAssembly. Its runtime's own tables are in the module's data, and go by a "program counter"
// that numbers the stretches of each function. These are the offsets in them, since Go 1.20.
const (
	goMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerFunctionCount = 8
	headerNames         = 32
	headerUnits         = 40
	headerFiles         = 48
	headerValues        = 56
	headerFunctions     = 64

	moduleFunctionData = 320

	functionName       = 4
	functionFiles      = 20
	functionLines      = 24
	functionTableCount = 28
	functionUnit       = 32
	functionDataCount  = 43
	functionTables     = 44

	inlinedIndexTable = 2
	inlinedCallsData  = 3
	inlinedCallName   = 4
	inlinedCallParent = 8
	inlinedCallBytes  = 16
)

const (
	maxNameBytes = 500
	// maxTableBytes is far more than a real function's table takes.
	maxTableBytes = 16 << 10
	// tableBytesPerStep is how much of a table can be read in a step's time.
	tableBytesPerStep = 8
)

// goTables are the addresses of the runtime's tables.
type goTables struct {
	*module
	memory                                 peek.Memory
	names, units, files, values, functions uint32
	functionData                           uint32
	layouts                                map[uint32]*goLayout
}

func (m *module) byGoTables() finder {
	memory := initialMemory(m.sections)
	for header := 0; ; header++ {
		skipped := bytes.Index(memory[header:], []byte(goMagic))
		if skipped < 0 {
			return nil
		}
		header += skipped
		table := func(field uint32) uint32 { return uint32(header) + memory.Word(uint32(header)+field) }
		t := &goTables{
			module: m, memory: memory,
			names: table(headerNames), units: table(headerUnits), files: table(headerFiles),
			values: table(headerValues), functions: table(headerFunctions), layouts: map[uint32]*goLayout{},
		}
		if int(memory.Word(uint32(header)+headerFunctionCount)) != len(m.bodies) {
			continue
		}
		// The runtime's record of the module begins with these two addresses.
		opening := binary.LittleEndian.AppendUint64(nil, uint64(header))
		record := bytes.Index(memory, binary.LittleEndian.AppendUint64(opening, uint64(t.names)))
		if record < 0 {
			return nil
		}
		t.functionData = memory.Word(uint32(record) + moduleFunctionData)
		return t.find
	}
}

func initialMemory(sections wasm.Sections) (memory peek.Memory) {
	// What cannot be read is left out.
	_ = sections.Each(wasm.SectionData, func(_ int, r *wasm.Reader) {
		if r.U32() != 0 {
			r.Damaged("Go writes only active segments")
		}
		start, content := int(r.Offset()), r.Sized()
		end := start + len(content)
		if end <= meter.BotLimits.MemoryBytes {
			memory = append(memory, make([]byte, max(end-len(memory), 0))...)
			copy(memory[start:], content)
		}
	})
	return memory
}

func (t *goTables) find(call meter.Call) (frames []profile.Frame) {
	function := t.record(call.Function - uint32(t.imports))
	word := func(field uint32) uint32 { return t.memory.Word(function + field) }
	tableCount := word(functionTableCount)
	dataCount := word(functionDataCount) & 0xff
	hasInlining := tableCount > inlinedIndexTable && dataCount > inlinedCallsData
	inlinedCalls := t.functionData + word(functionTables+4*(tableCount+inlinedCallsData))

	counter := call.GoBlock
	if call.Offset != 0 {
		counter = t.layoutOf(call.Function).counterAt(call.Offset)
	}
	for range maxInlining {
		name, inlined := word(functionName), int32(-1)
		if hasInlining {
			inlined = t.valueAt(word(functionTables+4*inlinedIndexTable), counter)
		}
		record := inlinedCalls + inlinedCallBytes*uint32(inlined)
		if inlined >= 0 {
			name = t.memory.Word(record + inlinedCallName)
		}
		fileIndex := word(functionUnit) + uint32(t.valueAt(word(functionFiles), counter))
		frame := profile.Frame{
			Function: t.memory.Text(t.names+name, maxNameBytes),
			File:     t.memory.Text(t.files+t.memory.Word(t.units+4*fileIndex), maxNameBytes),
			Line:     int(t.valueAt(word(functionLines), counter)),
		}
		if isAuthorsGo(frame) {
			frame.Function = goShortName(frame.Function)
			frame.File = strings.TrimPrefix(frame.File, dwarf.AuthorsRoot)
			frames = append(frames, frame)
		}
		if inlined < 0 {
			break
		}
		counter = t.memory.Word(record + inlinedCallParent)
	}
	return frames
}

// record returns the address of the record of a function, which is numbered without the imports.
func (t *goTables) record(number uint32) uint32 {
	const rowBytes, recordOffset = 8, 4
	return t.functions + t.memory.Word(t.functions+rowBytes*number+recordOffset)
}

// valueAt reads a table that gives a value for each program counter, as pairs of changes to the two.
func (t *goTables) valueAt(table, counter uint32) int32 {
	if table == 0 {
		return -1
	}
	r := wasm.NewReader(t.memory.Bytes(t.values+table, maxTableBytes))
	value, end := int32(-1), uint32(0)
	for end <= counter && r.More() {
		change := r.U32()
		if change == 0 && end > 0 {
			break
		}
		value += int32(change>>1) ^ -int32(change&1)
		end += r.U32()
	}
	t.steps += r.Pos() / tableBytesPerStep
	return value
}

// goModulePath matches a name in a package that is not the standard library's.
var goModulePath = regexp.MustCompile(`^(main\.|[^/]+\.[^/]+/)`)

func isAuthorsGo(frame profile.Frame) bool {
	isLibrary := strings.Contains(frame.Function, "/gunheat/sdk/go.") || strings.HasPrefix(frame.File, "<")
	return isAuthors(frame.File) || goModulePath.MatchString(frame.Function) && !isLibrary
}

var goDecoration = strings.NewReplacer("(*", "", ")", "", "[...]", "")

// goShortName turns main.(*Bot).aim into Bot.aim, and example.com/bot/gun.Aim into gun.Aim.
func goShortName(name string) string {
	name = goDecoration.Replace(name)
	return strings.TrimPrefix(name[strings.LastIndexByte(name, '/')+1:], "main.")
}

// goLayout ties a function's code to its program counters. The function opens with a br_table that leads from each
// counter to the start of a segment, and each segment ends where one of the blocks around that br_table does.
type goLayout struct {
	// segmentOf is by program counter, and starts by segment. The last start is the function's end.
	segmentOf, starts []uint32
}

func (t *goTables) layoutOf(function uint32) *goLayout {
	if t.layouts[function] != nil {
		return t.layouts[function]
	}
	layout := &goLayout{}
	t.layouts[function] = layout
	start, end := t.body(function)
	r := wasm.NewReader(t.sections[wasm.SectionCode][:end])
	r.Bytes(start)
	for range r.Count() {
		r.U32()
		r.Byte()
	}
	var in wasm.Instruction
	for depth := 0; r.More(); {
		r.Instruction(&in)
		switch {
		case layout.segmentOf == nil:
			if in.Op == wasm.OpBrTable {
				layout.segmentOf = slices.Clone(in.Labels)
			}
		case in.Op == wasm.OpBlock || in.Op == wasm.OpLoop || in.Op == wasm.OpIf:
			depth++
		case in.Op == wasm.OpEnd && depth > 0:
			depth--
		case in.Op == wasm.OpEnd:
			layout.starts = append(layout.starts, uint32(r.Pos()))
		}
	}
	return layout
}

// counterAt shares a segment's code evenly among its counters, since nothing says where one gives way to the next.
func (l *goLayout) counterAt(offset uint32) uint32 {
	segment := sort.Search(len(l.starts), func(i int) bool { return l.starts[i] > offset }) - 1
	if segment < 0 || segment+1 == len(l.starts) {
		return 0
	}
	first, _ := slices.BinarySearch(l.segmentOf, uint32(segment))
	next, _ := slices.BinarySearch(l.segmentOf, uint32(segment+1))
	start, end := l.starts[segment], l.starts[segment+1]
	return uint32(first + (next-first)*int(offset-start)/int(end-start))
}
