// Package symbols leads from a call in a compiled module to the functions and lines that its author wrote.
// It trusts nothing in the module, and makes do with what it can read.
package symbols

import (
	"fmt"

	"github.com/gunheat/gunheat/internal/profile"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/dwarf"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// Table is not safe for concurrent use.
type Table struct {
	module *module
	find   finder
	known  map[meter.Call][]profile.Frame
}

// finder returns the author's functions that a call stands for, the innermost first. Inlining can make them several.
type finder func(meter.Call) []profile.Frame

// A forged module can make each of its calls stand for long names, or need long tables read. Its bot pays no fuel
// for that, so a table has a budget. A step stands for a byte that it keeps, or the time to clean one.
const (
	// maxSteps is enough for some 90,000 different calls of a real bot.
	maxSteps   = 32 << 20
	callSteps  = 128
	frameSteps = 56
)

// maxFrames is the number of functions after which a chain of calls is cut.
const maxFrames = 1000

// module is what the finders share.
type module struct {
	sections wasm.Sections
	custom   map[string][]byte
	imports  int
	// bodies has the range of each function in the code section.
	bodies [][2]uint32
	names  map[uint32]string
	// steps is the work so far.
	steps int
}

func readModule(original []byte) *module {
	// A module that cannot be split is refused when it is loaded.
	sections, custom, _ := wasm.Split(original, append([]string{"name", sourceMapSection}, dwarf.Sections...)...)
	m := &module{
		sections: sections,
		custom:   custom,
		imports:  sections.Reader(wasm.SectionImport).Count(),
		names:    meter.FunctionNames(custom["name"], meter.JavaLimits.Functions),
	}
	_ = sections.Each(wasm.SectionCode, func(_ int, r *wasm.Reader) {
		size := len(r.Sized())
		m.bodies = append(m.bodies, [2]uint32{uint32(r.Pos() - size), uint32(r.Pos())})
	})
	return m
}

// Read reads the best that a module has: our own map, DWARF, Go's tables, or its functions' names.
func Read(original []byte) *Table {
	m := readModule(original)
	find := m.bySourceMap()
	if find == nil {
		find, _ = m.byDWARF()
	}
	if find == nil {
		find = m.byGoTables()
	}
	if find == nil {
		find = m.byName
	}
	return &Table{m, find, map[meter.Call][]profile.Frame{}}
}

// AppendFrames appends the author's own functions among some calls. Both have the innermost first.
func (t *Table) AppendFrames(frames []profile.Frame, calls []meter.Call) []profile.Frame {
	for _, call := range calls {
		if len(frames) >= maxFrames {
			break
		}
		frames = append(frames, t.framesOf(call)...)
	}
	return frames
}

// framesOf gives nothing for a call that is new once the budget is spent.
func (t *Table) framesOf(call meter.Call) []profile.Frame {
	frames, known := t.known[call]
	if known || t.module.steps > maxSteps {
		return frames
	}
	frames = t.find(call)
	t.module.steps += callSteps
	for i := range frames {
		frames[i] = frames[i].Clean()
		t.module.steps += frameSteps + len(frames[i].Function) + len(frames[i].File)
	}
	t.known[call] = frames
	return frames
}

// body is the range of a function in the code section.
func (m *module) body(function uint32) (start, end uint32) {
	index := int(function) - m.imports
	if index < 0 || index >= len(m.bodies) {
		return 0, 0
	}
	return m.bodies[index][0], m.bodies[index][1]
}

func (m *module) byName(call meter.Call) []profile.Frame {
	name := demangled(m.names[call.Function])
	switch {
	case name == "":
		name = fmt.Sprint("function ", call.Function)
	case libraryFunction.MatchString(name):
		return nil
	}
	return []profile.Frame{{Function: name}}
}
