package lang

import (
	"bytes"
	"encoding/binary"

	"github.com/gunheat/gunheat/sandbox/module"
)

// packWasm leaves the module's checks to the meter, which makes them each time it is loaded.
func packWasm(j *job) *module.Module {
	wasm := j.project.Sources[j.project.Entry]
	switch {
	case bytes.HasPrefix(wasm, []byte("\x00asm")):
	case bytes.Contains(wasm[:min(len(wasm), 1024)], []byte("(module")):
		j.fail("this is WebAssembly's text format: assemble it first, with wat2wasm for example")
	default:
		j.fail("this is not a WebAssembly module, though its name ends in .wasm")
	}
	return &module.Module{Wasm: wasm}
}

// withoutDebugInfo drops most of a compiled module's bulk. It keeps the function names and the
// line table, which a trap is reported with.
func withoutDebugInfo(wasm []byte) []byte {
	const headerBytes, customSection = 8, 0
	if len(wasm) < headerBytes {
		return wasm
	}
	kept := bytes.Clone(wasm[:headerBytes])
	for rest := wasm[headerBytes:]; len(rest) > 0; {
		size, n := binary.Uvarint(rest[1:])
		if n <= 0 || size > uint64(len(rest)-1-n) {
			return wasm
		}
		section := rest[:1+n+int(size)]
		name := section[min(2+n, len(section)):]
		isDebugInfo := section[0] == customSection && bytes.HasPrefix(name, []byte(".debug_"))
		if !isDebugInfo || bytes.HasPrefix(name, []byte(".debug_line")) {
			kept = append(kept, section...)
		}
		rest = rest[len(section):]
	}
	return kept
}
