package pyodide

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// pinnedHash is the SHA-256 of pyodide.asm.wasm in Pyodide 314.0.7. The patch knows its insides.
const pinnedHash = "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6"

// The imports that the patch gives a new job. Nothing calls them once it is done.
const (
	// trampolineImport called a C function with as many of three arguments as it really takes.
	trampolineImport = "_PyEM_TrampolineCall_JS"
	// exchangeImport has the type of a C function of Python's, so it can stand for the host's.
	exchangeImport = "_dlsym_js"
)

// exchangePointer is the C pointer to exchangeImport. It is one past the table that Pyodide has.
const exchangePointer = 8733

// keptExports are the functions that the host calls.
var keptExports = []string{
	"__wasm_call_ctors", "emscripten_stack_init", "emscripten_stack_get_base", "calloc",
	"Py_InitializeEx", "PyRun_SimpleString", "Py_GetConstant", "PyCFunction_New", "PyMemoryView_FromMemory",
	"PyImport_AddModule", "PyObject_SetAttrString", "PyThreadState_Get", "PyUnstable_ThreadState_SetStackProtection",
}

// patcher turns a module built for a JavaScript host into one that we can run.
type patcher struct {
	sections wasm.Sections
	types    [][]byte // the parameters, then a zero, then the results
	// functions holds each function's type, and bodies its code; imports come first, with none.
	functions []uint32
	bodies    [][]byte
	imports   map[string]uint32
	exports   map[string]uint32
	// table holds the functions that C can point to. The first is pointer 1.
	table []uint32
	errs  []error
}

// patch returns the module without its data, which would overwrite a snapshot.
func patch(original []byte) ([]byte, error) {
	if hash := fmt.Sprintf("%x", sha256.Sum256(original)); hash != pinnedHash {
		return nil, fmt.Errorf("pyodide.asm.wasm has the SHA-256 %s, not that of the version that gunheat was written for", hash)
	}
	sections, _, err := wasm.Split(original)
	if err != nil {
		return nil, err
	}
	p := &patcher{sections: sections, imports: map[string]uint32{}, exports: map[string]uint32{}}
	p.read(wasm.SectionType, func(r *wasm.Reader) {
		r.Byte()
		p.types = append(p.types, slices.Concat(r.Sized(), []byte{0}, r.Sized()))
	})
	p.defineImportedGlobals()
	p.bodies = make([][]byte, len(p.functions))
	p.read(wasm.SectionFunction, func(r *wasm.Reader) { p.functions = append(p.functions, r.U32()) })
	p.read(wasm.SectionCode, func(r *wasm.Reader) { p.bodies = append(p.bodies, r.Sized()) })
	p.dropExports()
	p.extendTable()
	// C++'s streams are never used, and setting them up needs exceptions.
	p.bodies[p.exports["_ZNSt3__28ios_base4InitC1Ev"]] = []byte{0, wasm.OpLocalGet, 0, wasm.OpEnd}
	p.keepReachableCode()
	p.sections[wasm.SectionTag], p.sections[wasm.SectionData], p.sections[wasm.SectionDataCount] = nil, nil, nil
	return p.sections.Join(), errors.Join(p.errs...)
}

// read calls item for each item of a section.
func (p *patcher) read(section byte, item func(*wasm.Reader)) {
	r := p.sections.Reader(section)
	for range r.Count() {
		item(r)
	}
	p.errs = append(p.errs, r.Finish())
}

// defineImportedGlobals makes them constant zeros. They point to WebGL's functions.
func (p *patcher) defineImportedGlobals() {
	var imports, globals [][]byte
	p.read(wasm.SectionImport, func(r *wasm.Reader) {
		start := r.Pos()
		r.Sized()
		if name := string(r.Sized()); r.Byte() == wasm.KindFunction {
			p.imports[name] = uint32(len(p.functions))
			p.functions = append(p.functions, r.U32())
			imports = append(imports, r.Since(start))
		} else {
			r.Bytes(2)
			globals = append(globals, wasm.AppendOffset([]byte{wasm.I32, 0}, 0))
		}
	})
	p.read(wasm.SectionGlobal, func(r *wasm.Reader) {
		start := r.Pos()
		r.Bytes(2)
		r.Offset()
		globals = append(globals, r.Since(start))
	})
	p.sections[wasm.SectionImport], p.sections[wasm.SectionGlobal] = wasm.Vector(imports), wasm.Vector(globals)
}

func (p *patcher) dropExports() {
	var kept [][]byte
	p.read(wasm.SectionExport, func(r *wasm.Reader) {
		start := r.Pos()
		name := string(r.Sized())
		r.Byte()
		if p.exports[name] = r.U32(); slices.Contains(keptExports, name) {
			kept = append(kept, r.Since(start))
		}
	})
	p.sections[wasm.SectionExport] = wasm.Vector(kept)
}

// extendTable adds exchangePointer.
func (p *patcher) extendTable() {
	p.read(wasm.SectionElement, func(r *wasm.Reader) {
		r.U32()
		r.Offset()
		for range r.Count() {
			p.table = append(p.table, r.U32())
		}
	})
	p.table = append(p.table, p.imports[exchangeImport])
	segment := wasm.AppendU32(wasm.AppendOffset([]byte{0}, 1), len(p.table))
	for _, function := range p.table {
		segment = wasm.AppendU32(segment, function)
	}
	p.sections[wasm.SectionElement] = wasm.Vector([][]byte{segment})
	p.sections[wasm.SectionTable] = bytes.Replace(p.sections[wasm.SectionTable],
		wasm.AppendU32(nil, exchangePointer), wasm.AppendU32(nil, exchangePointer+1), 1)
}

// keepReachableCode empties each function that nothing can call, which saves compiling it, and each
// that uses the old form of exceptions, which the engine lacks. Those are C++'s runtime and longjmp.
func (p *patcher) keepReachableCode() {
	kept := make([][]byte, len(p.bodies))
	pending := slices.Clone(p.table)
	for _, name := range keptExports {
		pending = append(pending, p.exports[name])
	}
	trap := []byte{0, wasm.OpUnreachable, wasm.OpEnd}
	for len(pending) > 0 {
		function := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if kept[function] != nil || p.bodies[function] == nil {
			continue
		}
		switch callees, err := calleesOf(p.bodies[function]); {
		case errors.Is(err, wasm.Exceptions):
			kept[function] = trap
		case slices.Contains(callees, p.imports[trampolineImport]):
			kept[function] = p.trampoline()
		default:
			p.errs = append(p.errs, err)
			kept[function], pending = p.bodies[function], append(pending, callees...)
		}
	}
	var code [][]byte
	for _, body := range kept[len(p.imports):] {
		if body == nil {
			body = trap
		}
		code = append(code, wasm.AppendSized(nil, body))
	}
	p.sections[wasm.SectionCode] = wasm.Vector(code)
}

func calleesOf(body []byte) (callees []uint32, err error) {
	r := wasm.NewReader(body)
	for range r.Count() {
		r.U32()
		r.Byte()
	}
	for in := new(wasm.Instruction); r.More(); {
		if r.Instruction(in); in.Op == wasm.OpCall {
			callees = append(callees, in.Index)
		}
	}
	return callees, r.Err()
}

// trampoline is the body of a function (pointer, a, b, c). C extensions declare fewer parameters
// than they are called with, which WebAssembly does not allow, so it looks up how many to pass.
func (p *patcher) trampoline() []byte {
	const mostArguments = 3
	body := append([]byte{0}, bytes.Repeat([]byte{wasm.OpBlock, wasm.Void}, mostArguments+1)...)
	arities := []byte{mostArguments}
	for _, function := range p.table {
		arities = append(arities, byte(min(bytes.IndexByte(p.types[p.functions[function]], 0), mostArguments)))
	}
	body = append(wasm.AppendSized(append(body, wasm.OpLocalGet, 0, wasm.OpBrTable), arities), mostArguments)
	for arity := range mostArguments + 1 {
		body = append(body, wasm.OpEnd)
		for argument := range arity {
			body = append(body, wasm.OpLocalGet, byte(1+argument))
		}
		signature := append(bytes.Repeat([]byte{wasm.I32}, arity), 0, wasm.I32)
		typeIndex := slices.IndexFunc(p.types, func(t []byte) bool { return bytes.Equal(t, signature) })
		body = append(wasm.AppendU32(append(body, wasm.OpLocalGet, 0, wasm.OpCallIndirect), typeIndex), 0, wasm.OpReturn)
	}
	return append(body, wasm.OpEnd)
}

// writeData does what the data section that patch dropped would have done.
func writeData(original, memory []byte) error {
	sections, _, err := wasm.Split(original)
	if err != nil {
		return err
	}
	r := sections.Reader(wasm.SectionData)
	for range r.Count() {
		r.U32()
		offset := r.Offset()
		copy(memory[offset:], r.Sized())
	}
	return r.Finish()
}
