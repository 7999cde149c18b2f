package battle

import (
	"github.com/gunheat/gunheat/bots/source"
	"github.com/gunheat/gunheat/sandbox/module"
)

// The most that one seat can take: its linear memory, and the native stack of a deep recursion.
const (
	compiledSeatBytes   = (32 + 8) << 20
	javascriptSeatBytes = (32 + 20) << 20
	pythonSeatBytes     = (64 + 50) << 20
)

// MemoryFor is the most memory that a battle of these modules can take. Ordinary bots take a small part of it.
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
		case m.Wasm == nil:
			total += javascriptSeatBytes
		default:
			total += compiledSeatBytes
		}
	}
	return total
}
