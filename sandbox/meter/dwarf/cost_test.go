package dwarf

import (
	"bytes"
	"slices"
	"testing"
)

// manyFiles is a line table whose files take five bytes each to name, and all lie in one long directory.
func manyFiles(count int) []byte {
	header := sized(
		[]byte{1, 1, 1, 0xfb, 14, 1},
		bytes.Repeat([]byte("d"), maxDirectoryBytes),
		[]byte{0, 0},
		bytes.Repeat([]byte("f\x00\x01\x00\x00"), count),
		[]byte{0},
	)
	return sized([]byte{4, 0}, header)
}

func TestALongDirectoryIsNotRepeatedWithoutLimit(t *testing.T) {
	for name, section := range map[string][]byte{
		"one table":   manyFiles(500_000),
		"many tables": slices.Repeat(manyFiles(5_000), 100),
	} {
		nameBytes := 0
		Read(map[string][]byte{".debug_line": section}, func(file string) bool {
			nameBytes += len(file)
			return false
		})
		if nameBytes > 20<<20 {
			t.Errorf("with %s, %d bytes became %d bytes of names", name, len(section), nameBytes)
		}
	}
}
