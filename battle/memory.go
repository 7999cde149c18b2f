package battle

import (
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/module"
)

// The most that one seat can take: its linear memory, and the native stack of a deep recursion.
const (
	compiledSeatBytes   = (32 + 8) << 20
	javascriptSeatBytes = (32 + 20) << 20
	pythonSeatBytes     = (64 + 50) << 20
)

// javaSeatBytes is three quarters of the most that a Java robot can take, and more than champions do.
// A worker's budget is three quarters of its machine by default, which leaves the rest for the others.
const javaSeatBytes = 208 << 20

// MemoryFor is the memory to set aside for a battle of these modules. Ordinary bots take a small part of it.
func MemoryFor(modules [][]byte) int64 {
	var total int64
	for _, encoded := range modules {
		total += int64(len(encoded))
		// One that does not decode never starts.
		m, err := module.Decode(encoded)
		switch {
		case err != nil:
		case m.Language == source.Python:
			total += pythonSeatBytes
		case m.Language == source.Java:
			total += javaSeatBytes
		case m.Wasm == nil:
			total += javascriptSeatBytes
		default:
			total += compiledSeatBytes
		}
	}
	return total
}
