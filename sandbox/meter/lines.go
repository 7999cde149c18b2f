package meter

import (
	"encoding/binary"
	"path"
	"strings"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// authorsRoot is where the builders tell compilers that the author's files are.
const authorsRoot = "/bot/"

// The opcodes of a DWARF line program that move the address, file or line.
const (
	lineExtended       = 0
	lineCopy           = 1
	lineAdvanceAddress = 2
	lineAdvanceLine    = 3
	lineSetFile        = 4
	lineConstAddress   = 8
	lineFixedAddress   = 9

	lineEndSequence = 1
	lineSetAddress  = 2
)

type place struct {
	file string
	line int
}

// findLines gives, for each offset, the last line of the author's that the line table (DWARF 2 to
// 4) names at or before it in the same function. For code inlined from a library, that is the line
// that called it. The work is one pass over the section.
func findLines(section []byte, offsets []uint32) []place {
	places := make([]place, len(offsets))
	for r := wasm.NewReader(section); r.More(); {
		unit := wasm.NewReader(r.Bytes(fixed(r, 4)))
		if table, ok := readLineHeader(unit); ok {
			table.run(unit, offsets, places)
		}
	}
	return places
}

type lineTable struct {
	lineBase, lineRange, opcodeBase int
	operands                        []byte
	// files are by index, and empty where they are not the author's.
	files []string
}

func readLineHeader(unit *wasm.Reader) (t lineTable, ok bool) {
	version := fixed(unit, 2)
	if version < 2 || version > 4 {
		return t, false
	}
	r := wasm.NewReader(unit.Bytes(fixed(unit, 4)))
	r.Bytes(2 + version/4) // instruction sizes and is_stmt
	t.lineBase = int(int8(r.Byte()))
	t.lineRange = int(r.Byte())
	t.opcodeBase = int(r.Byte())
	t.operands = r.Bytes(uint32(max(t.opcodeBase-1, 0)))
	directories := []string{""}
	for name := text(r); name != ""; name = text(r) {
		directories = append(directories, name)
	}
	t.files = []string{""}
	for name := text(r); name != ""; name = text(r) {
		directory := directories[r.Index("directory", len(directories))]
		r.U32()
		r.U32()
		if !path.IsAbs(name) && len(directory) <= maxNameBytes {
			name = path.Join(directory, name)
		}
		name, ok = strings.CutPrefix(name, authorsRoot)
		if !ok {
			name = ""
		}
		t.files = append(t.files, name)
	}
	return t, r.Err() == nil && t.lineRange > 0
}

func (t *lineTable) run(r *wasm.Reader, offsets []uint32, places []place) {
	var address, rowAddress uint32
	var current place
	file, line := uint32(1), 1
	// row ends the run of addresses that the previous row began.
	row := func() {
		for i, offset := range offsets {
			if current.line > 0 && rowAddress <= offset && offset < address {
				places[i] = current
			}
		}
		rowAddress = address
		isAuthors := int64(file) < int64(len(t.files)) && t.files[file] != ""
		if isAuthors && line > 0 {
			current = place{t.files[file], line}
		}
	}
	for discarded := false; r.More(); {
		op := int(r.Byte())
		switch {
		case op == lineExtended:
			extended := wasm.NewReader(r.Sized())
			switch extended.Byte() {
			case lineSetAddress:
				// The linker gives the functions that it drops an address of 0, -1 or -2.
				address = fixed(extended, 4)
				discarded = int32(address) <= 0
			case lineEndSequence:
				if !discarded {
					row()
				}
				address = 0
				current = place{}
				file = 1
				line = 1
			}
		case op >= t.opcodeBase:
			address += uint32((op - t.opcodeBase) / t.lineRange)
			line += t.lineBase + (op-t.opcodeBase)%t.lineRange
			fallthrough
		case op == lineCopy:
			if !discarded {
				row()
			}
		case op == lineAdvanceAddress:
			address += r.U32()
		case op == lineAdvanceLine:
			line += int(r.Signed(32))
		case op == lineSetFile:
			file = r.U32()
		case op == lineConstAddress:
			address += uint32((255 - t.opcodeBase) / t.lineRange)
		case op == lineFixedAddress:
			address += fixed(r, 2)
		default:
			for range t.operands[op-1] {
				r.U32()
			}
		}
	}
}

// fixed reads a little-endian number of up to four bytes.
func fixed(r *wasm.Reader, size uint32) uint32 {
	var word [4]byte
	copy(word[:], r.Bytes(size))
	return binary.LittleEndian.Uint32(word[:])
}

// text reads a string that ends in a zero.
func text(r *wasm.Reader) string {
	start := r.Pos()
	for r.Byte() != 0 {
	}
	return strings.TrimSuffix(string(r.Since(start)), "\x00")
}
