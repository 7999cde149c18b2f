package dwarf

import (
	"encoding/binary"
	"slices"
	"testing"
)

func sized(content ...[]byte) []byte {
	joined := slices.Concat(content...)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(joined))), joined...)
}

// lineUnit is a line table of /bot/aim.c, with /usr/vector inlined at addresses 20 to 29.
func lineUnit() []byte {
	header := sized(
		[]byte{1, 1, 1, 0xfb, 14, 5, 0, 1, 1, 1},
		[]byte("/bot\x00/usr\x00\x00aim.c\x00\x01\x00\x00vector\x00\x02\x00\x00\x00"),
	)
	return sized([]byte{4, 0}, header, []byte{
		lineExtended, 5, lineSetAddress, 10, 0, 0, 0, lineAdvanceLine, 6, lineCopy,
		lineSetFile, 2, lineAdvanceAddress, 10, lineAdvanceLine, 50, lineCopy,
		lineSetFile, 1, lineAdvanceAddress, 10, lineAdvanceLine, 0x80 - 49, lineCopy,
		lineAdvanceAddress, 10, lineExtended, 1, lineEndSequence,
	})
}

func TestInlinedCodeBelongsToTheAuthorsLineBeforeIt(t *testing.T) {
	got := FindLines(lineUnit(), []uint32{9, 10, 25, 30, 40})
	if want := []Place{{}, {"aim.c", 7}, {"aim.c", 7}, {"aim.c", 8}, {}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzFindLines(f *testing.F) {
	f.Add(lineUnit())
	f.Fuzz(func(t *testing.T, section []byte) {
		for _, found := range FindLines(section, []uint32{0, 15, 1 << 31}) {
			if (found.File == "") != (found.Line == 0) {
				t.Errorf("found half a place: %v", found)
			}
		}
	})
}
