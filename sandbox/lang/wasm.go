package lang

import (
	"bytes"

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
