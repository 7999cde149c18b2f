package sandbox

import (
	"fmt"

	"github.com/gunheat/gunheat/sandbox/meter"
)

// Memory is the guest's linear memory. The slice is good until the guest next runs or grows.
func (in *Instance) Memory() []byte { return in.memory.bytes }

// Bytes is the part of Memory that the guest pointed to. If that is out of bounds, the guest traps.
func (in *Instance) Bytes(pointer, length uint32) []byte {
	end := uint64(pointer) + uint64(length)
	if end > uint64(len(in.memory.bytes)) {
		in.Fail(fmt.Errorf("the host was given %d bytes at address %d, which is outside memory", length, pointer))
	}
	return in.memory.bytes[pointer:end:end]
}

// Grow adds pages to memory for a guest that asks the host to, at the price of memory.grow.
// It is for use inside the coroutine, and reports whether the limit allows it.
func (in *Instance) Grow(pages uint32) bool {
	if uint64(len(in.memory.bytes))+uint64(pages)*meter.PageBytes > uint64(in.program.key.profile.Limits.MemoryBytes) {
		return false
	}
	in.Charge(int64(pages) * meter.PagePrice)
	_, ok := in.module.Memory().Grow(pages)
	return ok
}
