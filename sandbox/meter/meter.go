// Package meter checks a WebAssembly module against limits, and rewrites it to count fuel, to
// count call depth, and to give NaNs the same bits on every processor. The engine never sees
// bytes that did not come through here.
package meter

import (
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// OutputVersion changes whenever Rewrite's output does, since that is cached on disk.
const OutputVersion = 5

// The names that a rewritten module shares with its host.
const (
	reservedPrefix = "__meter"
	// FuelExport is an i64 global: the fuel in hand.
	FuelExport = reservedPrefix + "_fuel"
	// StackExport is an i64 global: the stack units left.
	StackExport = reservedPrefix + "_stack"
	// StartExport is the start function, if there was one. The host calls it, under the meter.
	StartExport = reservedPrefix + "_start"
	// SiteExport is an i32 global of a module that is not trusted: the Site of its latest call for fuel.
	SiteExport = reservedPrefix + "_site"
	// HostModule offers import i under the name of i in decimal. One more import follows the
	// module's own: a function () → () that the guest calls when either global is negative.
	// A module that is not trusted has another after that, through which the host reads its calls: see trace.go.
	HostModule = "host"
)

// Signature is a function's type.
type Signature struct{ Params, Results []byte }

// Import is a function that the original module asks for.
type Import struct {
	Module, Name string
	Signature
}

// Metered is a rewritten module.
type Metered struct {
	Wasm    []byte
	Imports []Import
	// Exports are the exported functions.
	Exports map[string]Signature
	Symbols Symbols
}

// module is what is known of the original so far.
type module struct {
	limits   Limits
	sections wasm.Sections // each is replaced as it is rewritten
	result   Metered

	types       []Signature
	functions   []uint32 // the type of each function, imports first
	tableSizes  []uint32
	memories    int
	memoryBytes uint64 // at the start
	globals     int
	// mutableGlobals are those that the compiler reloads after each call.
	mutableGlobals int
	namesSegments  bool // some instruction refers to a data segment by its index
	// sampled adds the checks that a profiler needs.
	sampled bool
	// fromGo says that Go's compiler made the module.
	fromGo bool
	shown  *ShownLocal
}

// Rewrite checks and meters a module. Its errors are written for the module's author. It leaves
// type checking to the engine: all that it adds is neutral to the operand stack, and every index
// is checked against the original module, so no code can reach what was added.
func Rewrite(original []byte, limits Limits) (*Metered, error) {
	return (&module{limits: limits}).rewrite(original)
}

// RewriteSampled is Rewrite for a profiler. The module spends the same fuel, and is suspended at the same places.
func RewriteSampled(original []byte, limits Limits) (*Metered, error) {
	return (&module{limits: limits, sampled: true}).rewrite(original)
}

// RewriteInterpreter is Rewrite for a trusted module that shows the host one of its locals, if that is not nil.
func RewriteInterpreter(original []byte, limits Limits, shown *ShownLocal) (*Metered, error) {
	return (&module{limits: limits, shown: shown}).rewrite(original)
}

func (m *module) rewrite(original []byte) (*Metered, error) {
	limits := m.limits
	if len(original) > limits.ModuleBytes {
		return nil, overLimit("the module", len(original), "bytes", limits.ModuleBytes)
	}
	sections, custom, err := wasm.Split(original, "name", ".debug_line")
	if err != nil {
		return nil, err
	}
	if sections[wasm.SectionTag] != nil {
		return nil, wasm.Exceptions
	}
	m.sections = sections
	if !limits.Trusted {
		m.result.Symbols = Symbols{
			Names: FunctionNames(custom["name"], limits.Functions+limits.Imports),
			Lines: custom[".debug_line"],
		}
		m.fromGo = isFromGo(m.result.Symbols.Names)
	}
	if m.sampled {
		m.result.Symbols.Code = sections[wasm.SectionCode]
	}
	for _, step := range []struct {
		section byte
		rewrite func(*wasm.Reader) []byte
	}{
		{wasm.SectionType, m.rewriteTypes},
		{wasm.SectionImport, m.rewriteImports},
		{wasm.SectionFunction, m.rewriteFunctions},
		{wasm.SectionTable, m.rewriteTables},
		{wasm.SectionMemory, m.rewriteMemory},
		{wasm.SectionGlobal, m.rewriteGlobals},
		{wasm.SectionExport, m.rewriteExports},
		{wasm.SectionElement, m.rewriteElements},
		{wasm.SectionCode, m.rewriteCode},
		{wasm.SectionData, m.rewriteData},
	} {
		r := m.sections.Reader(step.section)
		m.sections[step.section] = step.rewrite(r)
		if err := r.Finish(); err != nil {
			return nil, err
		}
	}
	m.result.Symbols.Imports = len(m.result.Imports)
	m.result.Symbols.Functions = len(m.functions)
	m.result.Wasm = m.sections.Join()
	if m.mapsOffsets() {
		m.result.Wasm = appendOffsetProbe(m.result.Wasm)
	}
	return &m.result, nil
}

// mapsOffsets says whether the host can learn the offset of each call in progress. That makes a module slower to load.
func (m *module) mapsOffsets() bool { return m.sampled || m.result.Symbols.Lines != nil }

// refuelFunction is the index of the first added import. The module's own functions move up to make room.
func (m *module) refuelFunction() uint32 { return uint32(len(m.result.Imports)) }

func (m *module) moved(function uint32) uint32 {
	switch {
	case function < m.refuelFunction():
		return function
	case m.limits.Trusted:
		return function + 1
	}
	return function + importsForTracing
}

func (m *module) fuelGlobal() uint32  { return uint32(m.globals) }
func (m *module) stackGlobal() uint32 { return uint32(m.globals) + 1 }
func (m *module) siteGlobal() uint32  { return uint32(m.globals) + 2 }

// count reads the length of a vector and holds it to a limit.
func count(r *wasm.Reader, things string, limit int) int {
	n := r.Count()
	if n > limit {
		r.Fail(overLimit("the module", n, things, limit))
		return 0
	}
	return n
}

// checkType admits a value type.
func (m *module) checkType(r *wasm.Reader, valueType byte) {
	switch valueType {
	case wasm.I32, wasm.I64, wasm.F32, wasm.F64:
	case wasm.V128:
		r.Fail(wasm.SIMD)
	case wasm.FuncRef, wasm.ExternRef:
		m.needTrust(r)
	default:
		r.Damaged("type %#x is unknown", valueType)
	}
}

func (m *module) needTrust(r *wasm.Reader) {
	if !m.limits.Trusted {
		r.Fail(wasm.References)
	}
}
