package wasm

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Module is a trusted module that is being patched.
// It imports only functions, and has one segment of function pointers.
type Module struct {
	// Functions begin with the imports.
	Functions []Function
	// Named gives the index of each imported or exported function.
	Named map[string]uint32
	// Pointers holds the functions that C can point to. The first is pointer 1.
	Pointers []uint32

	// Sections holds the parts that Join does not write afresh.
	Sections Sections

	types   []Function
	imports int
}

// SplitPinned splits a module whose insides a patch knows, if it is the one with that SHA-256.
func SplitPinned(name string, module []byte, pinnedHash string) (Sections, error) {
	if hash := fmt.Sprintf("%x", sha256.Sum256(module)); hash != pinnedHash {
		return Sections{}, fmt.Errorf(
			"%s has the SHA-256 %s, not that of the version that gunheat was written for",
			name,
			hash,
		)
	}
	sections, _, err := Split(module)
	return sections, err
}

// Open takes a module apart.
func Open(sections Sections) (*Module, error) {
	m := &Module{Named: map[string]uint32{}, Sections: sections}
	var errs []error
	read := func(section byte, item func(int, *Reader)) { errs = append(errs, sections.Each(section, item)) }
	declare := func(_ int, r *Reader) { m.Functions = append(m.Functions, m.types[r.U32()]) }
	read(SectionType, func(_ int, r *Reader) {
		r.Byte()
		m.types = append(m.types, Function{Params: r.Sized(), Results: r.Sized()})
	})
	read(SectionImport, func(i int, r *Reader) {
		r.Sized()
		m.Named[string(r.Sized())] = uint32(i)
		r.Byte()
		declare(i, r)
	})
	m.imports = len(m.Functions)
	read(SectionFunction, declare)
	read(SectionCode, func(i int, r *Reader) { errs = append(errs, m.Functions[m.imports+i].setBody(r.Sized())) })
	read(SectionExport, func(_ int, r *Reader) {
		name := string(r.Sized())
		kind := r.Byte()
		index := r.U32()
		if kind == KindFunction {
			m.Named[name] = index
		}
	})
	read(SectionElement, func(_ int, r *Reader) {
		r.U32()
		r.Offset()
		for range r.Count() {
			m.Pointers = append(m.Pointers, r.U32())
		}
	})
	return m, errors.Join(errs...)
}

// Symbols gives Assemble the named functions, each as $NAME, and the rest.
func (m *Module) Symbols(rest map[string]int64) map[string]int64 {
	symbols := maps.Clone(rest)
	for name, index := range m.Named {
		symbols["$"+name] = int64(index)
	}
	return symbols
}

// Add adds a function of a type that the module has, with the next pointer.
func (m *Module) Add(f Function) {
	m.Pointers = append(m.Pointers, uint32(len(m.Functions)))
	m.Functions = append(m.Functions, f)
}

// Join puts the module together, without its data: WriteData does that once, and a snapshot keeps it.
func (m *Module) Join() []byte {
	var types, bodies, pointers [][]byte
	for _, f := range m.Functions[m.imports:] {
		types = append(types, AppendU32(nil, m.TypeOf(f.Params, f.Results)))
		bodies = append(bodies, AppendSized(nil, f.body()))
	}
	for _, function := range m.Pointers {
		pointers = append(pointers, AppendU32(nil, function))
	}
	s := m.Sections
	s[SectionFunction], s[SectionCode] = Vector(types), Vector(bodies)
	s[SectionElement] = Vector([][]byte{append(AppendOffset([]byte{0}, 1), Vector(pointers)...)})
	// The first table's least size follows the count of tables, its type and its flags.
	table := NewReader(s[SectionTable][3:])
	table.U32()
	s[SectionTable] = append(AppendU32(slices.Clone(s[SectionTable][:3]), 1+len(pointers)), table.Rest()...)
	s[SectionData], s[SectionDataCount] = nil, nil
	return s.Join()
}

// TypeOf is the index of a function type.
func (m *Module) TypeOf(params, results []byte) int {
	return slices.IndexFunc(
		m.types,
		func(t Function) bool { return bytes.Equal(t.Params, params) && bytes.Equal(t.Results, results) },
	)
}

// WriteData does what a module's data section would.
func WriteData(module, memory []byte) error {
	sections, _, err := Split(module)
	return errors.Join(err, sections.Each(SectionData, func(_ int, r *Reader) {
		r.U32()
		offset := r.Offset()
		copy(memory[offset:], r.Sized())
	}))
}
