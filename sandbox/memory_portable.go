//go:build !unix

package sandbox

import (
	"fmt"
	"slices"
)

// linearMemory lives on Go's heap where there is no mmap.
type linearMemory struct {
	backing []byte
	bytes   []byte
}

func (m *linearMemory) reserve(_ int, snapshot *Snapshot) error {
	if snapshot == nil {
		m.backing = []byte{}
		return nil
	}
	m.backing = make([]byte, snapshot.size)
	if _, err := snapshot.file.ReadAt(m.backing, 0); err != nil {
		return fmt.Errorf("read the snapshot: %w", err)
	}
	return nil
}

func (m *linearMemory) resize(size uint64) {
	if more := int(size) - len(m.backing); more > 0 {
		m.backing = slices.Grow(m.backing, more)[:size]
	}
	m.bytes = m.backing[:size:size]
}

// Free leaves the memory to the garbage collector.
func (m *linearMemory) Free() { m.backing, m.bytes = nil, nil }
