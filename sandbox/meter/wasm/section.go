package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// Section ids.
const (
	SectionCustom byte = iota
	SectionType
	SectionImport
	SectionFunction
	SectionTable
	SectionMemory
	SectionGlobal
	SectionExport
	SectionStart
	SectionElement
	SectionCode
	SectionData
	SectionDataCount
	SectionTag
	sectionKinds
)

// Kinds of import and export.
const (
	KindFunction byte = iota
	KindTable
	KindMemory
	KindGlobal
	KindTag
)

// Value types, and Void, the type of a block with no result.
const (
	I32       byte = 0x7f
	I64       byte = 0x7e
	F32       byte = 0x7d
	F64       byte = 0x7c
	V128      byte = 0x7b
	FuncRef   byte = 0x70
	ExternRef byte = 0x6f
	Void      byte = 0x40
)

const header = "\x00asm\x01\x00\x00\x00"

var sectionOrder = []byte{
	SectionType, SectionImport, SectionFunction, SectionTable, SectionMemory, SectionTag, SectionGlobal,
	SectionExport, SectionStart, SectionElement, SectionDataCount, SectionCode, SectionData,
}

// Sections holds the contents of a module's sections by id; nil where one is absent.
type Sections [sectionKinds][]byte

// Split cuts a module into its sections, and returns those custom sections that are asked for.
func Split(module []byte, customNames ...string) (Sections, map[string][]byte, error) {
	var sections Sections
	switch {
	case !bytes.HasPrefix(module, []byte(header[:4])):
		return sections, nil, errors.New("the file is not a WebAssembly module")
	case len(module) >= len(header) && !bytes.HasPrefix(module, []byte(header)):
		return sections, nil, errors.New(
			"the file is a WebAssembly component or of an unknown version; a bot must be a core module",
		)
	}
	custom := map[string][]byte{}
	r := NewReader(module)
	r.Bytes(uint32(len(header)))
	for last := -1; r.More(); {
		id, content := r.Byte(), r.Sized()
		if id == SectionCustom {
			named := NewReader(content)
			if name := string(named.Sized()); slices.Contains(customNames, name) {
				custom[name] = named.Rest()
			}
			continue
		}
		place := slices.Index(sectionOrder, id)
		if place <= last || len(content) == 0 {
			r.Damaged("section %d is unknown, empty or out of order", id)
			break
		}
		sections[id], last = content, place
	}
	return sections, custom, r.Err()
}

// Reader reads a section. An absent one reads as an empty vector.
func (s *Sections) Reader(id byte) *Reader {
	if s[id] == nil {
		return NewReader([]byte{0})
	}
	return NewReader(s[id])
}

// Each calls item for each item of a section.
func (s *Sections) Each(id byte, item func(index int, r *Reader)) error {
	r := s.Reader(id)
	for i := range r.Count() {
		item(i, r)
	}
	return r.Finish()
}

// Join is the module made of these sections.
func (s *Sections) Join() []byte {
	module := []byte(header)
	for _, id := range sectionOrder {
		if s[id] != nil {
			module = AppendSized(append(module, id), s[id])
		}
	}
	return module
}

// AppendCustom adds a custom section to a whole module.
func AppendCustom(module []byte, name string, content []byte) []byte {
	return AppendSized(append(module, SectionCustom), append(AppendSized(nil, name), content...))
}

// AppendU32 appends an unsigned LEB128 number.
func AppendU32[T int | uint32](out []byte, n T) []byte { return binary.AppendUvarint(out, uint64(n)) }

// AppendSigned appends a signed LEB128 number.
func AppendSigned(out []byte, n int64) []byte {
	for n < -0x40 || n >= 0x40 {
		out = append(out, byte(n)|0x80)
		n >>= 7
	}
	return append(out, byte(n)&0x7f)
}

// AppendSized appends content after its length.
func AppendSized[T string | []byte](out []byte, content T) []byte {
	return append(AppendU32(out, len(content)), content...)
}

// Vector joins items after their count.
func Vector(items [][]byte) []byte {
	out := AppendU32(nil, len(items))
	for _, item := range items {
		out = append(out, item...)
	}
	return out
}
