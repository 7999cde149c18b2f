package pyodide

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// pinnedHash is the SHA-256 of pyodide.asm.wasm in Pyodide 314.0.7. The patch knows its insides.
const pinnedHash = "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6"

// trampolineImport is how Pyodide calls a C function with only as many of three arguments as it really takes.
// The patch replaces it with WebAssembly that does the same.
const trampolineImport = "_PyEM_TrampolineCall_JS"

// keptExports are the functions that the host calls.
var keptExports = []string{
	"__wasm_call_ctors", "emscripten_stack_init", "emscripten_stack_get_base", "calloc",
	"Py_InitializeEx", "PyRun_SimpleString", "PyCFunction_New", "PyMemoryView_FromMemory",
	"PyImport_AddModule", "PyObject_SetAttrString", "PyThreadState_Get", "PyUnstable_ThreadState_SetStackProtection",
}

// patch turns a module built for a JavaScript host into one that we can run, and adds the natives.
func patch(original []byte) ([]byte, error) {
	sections, err := wasm.SplitPinned("pyodide.asm.wasm", original, pinnedHash)
	if err != nil {
		return nil, err
	}
	if err := defineImportedGlobals(&sections); err != nil {
		return nil, err
	}
	m, err := wasm.Open(sections)
	if err != nil {
		return nil, err
	}
	symbols := m.Symbols(layout)
	for _, n := range natives {
		m.Add(
			wasm.Function{
				Params:  pointers(n.params),
				Results: pointers(1),
				Locals:  pointers(n.locals),
				Code:    wasm.Assemble(n.code, symbols),
			},
		)
	}
	// C++'s streams are never used, and setting them up needs exceptions.
	m.Functions[m.Named["_ZNSt3__28ios_base4InitC1Ev"]].Code = []byte{wasm.OpLocalGet, 0, wasm.OpEnd}
	if err := keepReachableCode(m); err != nil {
		return nil, err
	}
	var exports [][]byte
	for _, name := range keptExports {
		exports = append(exports, wasm.AppendU32(append(wasm.AppendSized(nil, name), wasm.KindFunction), m.Named[name]))
	}
	m.Sections[wasm.SectionExport] = wasm.Vector(exports)
	m.Sections[wasm.SectionTag] = nil
	return m.Join(), nil
}

func pointers(count int) []byte { return bytes.Repeat([]byte{wasm.I32}, count) }

// defineImportedGlobals makes them constant zeros. They point to WebGL's functions.
func defineImportedGlobals(s *wasm.Sections) error {
	var imports, globals [][]byte
	importErr := s.Each(wasm.SectionImport, func(_ int, r *wasm.Reader) {
		start := r.Pos()
		r.Sized()
		r.Sized()
		if r.Byte() == wasm.KindFunction {
			r.U32()
			imports = append(imports, r.Since(start))
		} else {
			r.Bytes(2)
			globals = append(globals, wasm.AppendOffset([]byte{wasm.I32, 0}, 0))
		}
	})
	globalErr := s.Each(wasm.SectionGlobal, func(_ int, r *wasm.Reader) {
		start := r.Pos()
		r.Bytes(2)
		r.Offset()
		globals = append(globals, r.Since(start))
	})
	s[wasm.SectionImport] = wasm.Vector(imports)
	s[wasm.SectionGlobal] = wasm.Vector(globals)
	return errors.Join(importErr, globalErr)
}

// keepReachableCode empties each function that nothing can call, which saves compiling it, and each
// that uses the old form of exceptions, which the engine lacks. Those are C++'s runtime and longjmp.
func keepReachableCode(m *wasm.Module) error {
	kept := make([]bool, len(m.Functions))
	pending := slices.Clone(m.Pointers)
	for _, name := range keptExports {
		pending = append(pending, m.Named[name])
	}
	for len(pending) > 0 {
		index := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		f := &m.Functions[index]
		if kept[index] || f.Code == nil {
			continue
		}
		callees, err := f.Callees()
		switch {
		case errors.Is(err, wasm.Exceptions):
		case err != nil:
			return err
		case slices.Contains(callees, m.Named[trampolineImport]):
			kept[index] = true
			f.Locals = nil
			f.Code = trampoline(m)
		default:
			kept[index] = true
			pending = append(pending, callees...)
		}
	}
	for index := range m.Functions {
		if f := &m.Functions[index]; !kept[index] && f.Code != nil {
			f.Locals, f.Code = nil, []byte{wasm.OpUnreachable, wasm.OpEnd}
		}
	}
	return nil
}

// trampoline is the code of a function (pointer, a, b, c). C extensions declare fewer parameters
// than they are called with, which WebAssembly does not allow, so it looks up how many to pass.
func trampoline(m *wasm.Module) []byte {
	const mostArguments = 3
	code := bytes.Repeat([]byte{wasm.OpBlock, wasm.Void}, mostArguments+1)
	arities := []byte{mostArguments}
	for _, index := range m.Pointers {
		arities = append(arities, byte(min(len(m.Functions[index].Params), mostArguments)))
	}
	code = append(wasm.AppendSized(append(code, wasm.OpLocalGet, 0, wasm.OpBrTable), arities), mostArguments)
	for arity := range mostArguments + 1 {
		code = append(code, wasm.OpEnd)
		for argument := range arity {
			code = append(code, wasm.OpLocalGet, byte(1+argument))
		}
		code = append(
			wasm.AppendU32(
				append(code, wasm.OpLocalGet, 0, wasm.OpCallIndirect),
				m.TypeOf(pointers(arity), pointers(1)),
			),
			0,
			wasm.OpReturn,
		)
	}
	return append(code, wasm.OpEnd)
}
