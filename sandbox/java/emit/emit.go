// Package emit writes a program as a WebAssembly module.
//
// Every function takes one more parameter than its method, before the others: the address from which it
// may save references for the collector. An exception is returned like any result. The function sets
// a global, and each call that can throw is followed by a test of that global.
package emit

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/layout"
	"github.com/gunheat/gunheat/sandbox/java/reach"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// Runtime has the methods that emitted code calls without the program naming them.
type Runtime struct {
	Start, NewObject, NewArray, Refill, Unwind, Caught *classes.Method
}

// FindRuntime looks the methods up in the overlay.
func FindRuntime(loader *classes.Loader) Runtime {
	heap := loader.Need("gunheat/runtime/Heap")
	failures := loader.Need("gunheat/runtime/Failures")
	return Runtime{
		Start:     loader.Need("gunheat/runtime/Start").Method("run"),
		NewObject: heap.Method("newObject"),
		NewArray:  heap.Method("newArray"),
		Refill:    loader.Need("gunheat/runtime/Pages").Method("refill"),
		Unwind:    failures.Method("unwind"),
		Caught:    failures.Method("caught"),
	}
}

// Roots lists the methods.
func (r Runtime) Roots() []*classes.Method {
	return []*classes.Method{r.Start, r.NewObject, r.NewArray, r.Refill, r.Unwind, r.Caught}
}

// module holds what all functions share.
type module struct {
	program *reach.Program
	layout  *layout.Layout
	runtime Runtime
	effects
	indices map[*classes.Method]int
	types   []string
}

// Module returns the module. It exports its memory and _start.
func Module(program *reach.Program, runtime Runtime) []byte {
	m := &module{
		program: program, layout: layout.New(program), runtime: runtime,
		effects: findEffects(program), indices: map[*classes.Method]int{},
	}
	var imports, declarations, bodies [][]byte
	for _, method := range program.Imports {
		m.indices[method] = len(m.indices)
		entry := wasm.AppendSized(wasm.AppendSized(nil, method.ImportModule), method.Name)
		imports = append(imports, wasm.AppendU32(append(entry, wasm.KindFunction), m.typeOf(method)))
	}
	for _, f := range program.Funcs {
		m.indices[f.Method] = len(m.indices)
	}
	places := sourceMapper{offset: len(wasm.AppendU32(nil, len(program.Funcs)+1))}
	for _, f := range program.Funcs {
		declarations = append(declarations, wasm.AppendU32(nil, m.typeOf(f.Method)))
		body := m.function(f)
		bodies = append(bodies, wasm.AppendSized(nil, body.bytes))
		places.addFunction(f.Method, body)
	}
	declarations = append(declarations, wasm.AppendU32(nil, m.typeIndex(nil, ir.Void)))
	bodies = append(bodies, wasm.AppendSized(nil, m.startFunction()))
	data := m.layout.Finish()

	var sections wasm.Sections
	sections[wasm.SectionType] = m.typeSection()
	sections[wasm.SectionImport] = wasm.Vector(imports)
	sections[wasm.SectionFunction] = wasm.Vector(declarations)
	sections[wasm.SectionTable], sections[wasm.SectionElement] = m.tableSections()
	sections[wasm.SectionMemory] = memorySection(m.layout.DataStart + len(data) + maxProbe)
	sections[wasm.SectionGlobal] = globalSection()
	sections[wasm.SectionExport] = exportSection(len(m.indices))
	sections[wasm.SectionCode] = wasm.Vector(bodies)
	sections[wasm.SectionData] = wasm.Vector([][]byte{wasm.AppendSized(segmentAt(m.layout.DataStart), data)})
	return places.AppendTo(wasm.AppendCustom(sections.Join(), "name", m.nameSection()))
}

func (m *module) startFunction() []byte {
	c := &code{bytes: wasm.Vector(nil)} // It has no locals.
	c.int(m.layout.Constant("STACK"))
	c.op(wasm.OpCall, m.indices[m.runtime.Start])
	c.op(wasm.OpEnd)
	return c.bytes
}

func (m *module) typeOf(method *classes.Method) int {
	if method.ImportModule != "" {
		return m.typeIndex(method.Params, method.Result)
	}
	return m.typeIndex(append([]ir.Type{ir.Int}, method.Params...), method.Result)
}

func (m *module) typeIndex(params []ir.Type, result ir.Type) int {
	const functionType = 0x60
	var paramTypes, resultTypes []byte
	for _, param := range params {
		paramTypes = append(paramTypes, valueType(param))
	}
	if result != ir.Void {
		resultTypes = []byte{valueType(result)}
	}
	encoded := string(wasm.AppendSized(wasm.AppendSized([]byte{functionType}, paramTypes), resultTypes))
	if !slices.Contains(m.types, encoded) {
		m.types = append(m.types, encoded)
	}
	return slices.Index(m.types, encoded)
}

func (m *module) typeSection() []byte {
	section := wasm.AppendU32(nil, len(m.types))
	for _, encoded := range m.types {
		section = append(section, encoded...)
	}
	return section
}

// noMaximum begins the limits of a table or a memory that has only a least size.
const noMaximum = 0

func (m *module) tableSections() (table, elements []byte) {
	var functions [][]byte
	for _, method := range m.layout.Table[1:] {
		functions = append(functions, wasm.AppendU32(nil, m.indices[method]))
	}
	table = wasm.Vector([][]byte{wasm.AppendU32([]byte{wasm.FuncRef, noMaximum}, len(m.layout.Table))})
	elements = wasm.Vector([][]byte{append(segmentAt(1), wasm.Vector(functions)...)})
	return table, elements
}

func memorySection(bytes int) []byte {
	pages := classes.AlignUp(bytes, meter.PageBytes) / meter.PageBytes
	return wasm.Vector([][]byte{wasm.AppendU32([]byte{noMaximum}, pages)})
}

func globalSection() []byte {
	const mutable = 1
	return wasm.Vector(slices.Repeat([][]byte{{wasm.I32, mutable, wasm.OpI32Const, 0, wasm.OpEnd}}, ir.Globals))
}

func exportSection(startIndex int) []byte {
	return wasm.Vector([][]byte{
		append(wasm.AppendSized(nil, "memory"), wasm.KindMemory, 0),
		wasm.AppendU32(append(wasm.AppendSized(nil, "_start"), wasm.KindFunction), startIndex),
	})
}

// segmentAt begins a segment of data, or of the table, that is copied to an offset at the start.
func segmentAt(offset int) []byte {
	const active = 0
	return append(wasm.AppendSigned([]byte{active, wasm.OpI32Const}, int64(offset)), wasm.OpEnd)
}

// nameSection names the functions, for the message of a trap.
func (m *module) nameSection() []byte {
	const functionNames = 1
	var names [][]byte
	for _, f := range m.program.Funcs {
		name := string([]rune(f.Method.String())) // It must be valid UTF-8.
		names = append(names, wasm.AppendSized(wasm.AppendU32(nil, m.indices[f.Method]), name))
	}
	return wasm.AppendSized([]byte{functionNames}, wasm.Vector(names))
}
