//go:build unix

package sandbox

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// smallPagesBytes is as much memory as a bot may use, beyond any snapshot, and still count as small.
const smallPagesBytes = 8 << 20

// linearMemory is mapped once at its greatest size. It never moves, takes a page, small or huge, only once it is
// touched, and goes back to the system as soon as it is freed.
type linearMemory struct {
	mapping []byte
	bytes   []byte
}

func (m *linearMemory) reserve(limit int, snapshot *Snapshot) (err error) {
	const readWrite = unix.PROT_READ | unix.PROT_WRITE
	m.mapping, err = unix.Mmap(-1, 0, limit, readWrite, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return fmt.Errorf("map memory: %w", err)
	}
	small := smallPagesBytes
	if snapshot != nil {
		small += snapshot.size
	}
	choosePageSizes(m.mapping, small)
	if snapshot != nil {
		// Instances share each page of the snapshot until they write to it.
		start := unsafe.Pointer(unsafe.SliceData(m.mapping))
		_, err := unix.MmapPtr(
			int(snapshot.file.Fd()),
			0,
			start,
			uintptr(snapshot.size),
			readWrite,
			unix.MAP_PRIVATE|unix.MAP_FIXED,
		)
		if err != nil {
			return fmt.Errorf("map the snapshot: %w", err)
		}
	}
	return nil
}

func (m *linearMemory) resize(size uint64) {
	m.bytes = m.mapping[:size:size]
}

// Free may be called twice, since the engine does not always call it.
func (m *linearMemory) Free() {
	if m.mapping != nil {
		_ = unix.Munmap(m.mapping) // it fails only for what is not a mapping
	}
	m.mapping, m.bytes = nil, nil
}
