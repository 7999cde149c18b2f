// Package dwarf reads the lines and the inlined calls in a module's DWARF, of versions 2 to 4. Go's own reader is not
// safe against a hostile file. This one reads what it can, in time that grows only with the file's size.
package dwarf

import (
	"encoding/binary"
	"path"
	"strings"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// AuthorsRoot is where the builders tell compilers that the author's files are.
const AuthorsRoot = "/bot/"

// cargoRoot marks them in a module that cargo built. Its messages have the same paths, which editors must still find.
const cargoRoot = "././"

const (
	// maxDirectoryBytes bounds a name that is repeated for each of a table's files.
	maxDirectoryBytes = 200
	maxTextBytes      = 500
	// maxFiles is far more than a real table has.
	maxFiles = 50_000
)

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

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

// Row says where the code from Address up to the next row's came from. The last row of a function has End set.
type Row struct {
	Address uint32
	Place
	End bool
}

// FindLines gives, for each offset, the last line of the author's that the line table names at or before it in the
// same function. For code inlined from a library, that is the line that called it. The work is one pass.
func FindLines(section []byte, offsets []uint32) []Place {
	places := make([]Place, len(offsets))
	var current Place
	var since uint32
	visit := func(row Row) {
		for i, offset := range offsets {
			if current.Line > 0 && since <= offset && offset < row.Address {
				places[i] = current
			}
		}
		since = row.Address
		file, isAuthors := strings.CutPrefix(row.File, AuthorsRoot)
		if row.End {
			current = Place{}
		} else if isAuthors && file != "" && row.Line > 0 {
			current = Place{file, row.Line}
		}
	}
	for r := wasm.NewReader(section); r.More(); {
		unit := wasm.NewReader(r.Bytes(fixed(r, 4)))
		if table, ok := readLineHeader(unit); ok {
			table.run(unit, visit)
		}
	}
	return places
}

type lineTable struct {
	lineBase, lineRange, opcodeBase int
	operands                        []byte
	files                           []string
}

func (t *lineTable) file(index uint32) string {
	if int64(index) >= int64(len(t.files)) {
		return ""
	}
	return t.files[index]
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
		if len(t.files) > maxFiles {
			return t, false
		}
		directory := directories[r.Index("directory", len(directories))]
		r.U32()
		r.U32()
		if !path.IsAbs(name) && len(directory) <= maxDirectoryBytes {
			if strings.HasPrefix(directory+"/", cargoRoot) || strings.HasPrefix(name, cargoRoot) {
				directory = AuthorsRoot + directory
			}
			name = path.Join(directory, name)
		}
		t.files = append(t.files, name)
	}
	return t, r.Err() == nil && t.lineRange > 0
}

func (t *lineTable) run(r *wasm.Reader, visit func(Row)) {
	var address uint32
	file, line := uint32(1), 1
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
					visit(Row{Address: address, End: true})
				}
				address = 0
				file = 1
				line = 1
			}
		case op >= t.opcodeBase:
			address += uint32((op - t.opcodeBase) / t.lineRange)
			line += t.lineBase + (op-t.opcodeBase)%t.lineRange
			fallthrough
		case op == lineCopy:
			if !discarded {
				visit(Row{Address: address, Place: Place{t.file(file), line}})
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

// text reads a string that ends in a zero, and returns its start.
func text(r *wasm.Reader) string {
	start := r.Pos()
	for r.Byte() != 0 {
	}
	read := r.Since(start)
	return strings.TrimSuffix(string(read[:min(len(read), maxTextBytes)]), "\x00")
}
