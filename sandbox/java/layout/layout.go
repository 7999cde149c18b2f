// Package layout decides where everything is in a module's memory, and writes the data that it starts with.
//
// From address 0, memory holds a stretch of zeros that null points to, the stack of saved references,
// the collector's tables, the data, and then the heap. The runtime's Layout.java has the addresses.
package layout

import (
	"encoding/binary"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/reach"
)

const addressBytes = 4

// Layout gives each thing its address when that is first asked for.
type Layout struct {
	program *reach.Program
	runtime *classes.Class
	// DataStart is the address of the data's first byte.
	DataStart int
	data      []byte

	objects   map[*classes.Object]int
	unwritten []*classes.Object
	statics   map[*classes.Field]int
	sites     map[siteRecord]int
	methods   map[*classes.Method]int
	// roots lists the addresses in the data that may come to hold a reference to the heap.
	roots []int

	types
	dispatch
}

// New lays out a program's classes and their tables of methods.
func New(program *reach.Program) *Layout {
	l := &Layout{
		program: program,
		runtime: program.Loader.Need("gunheat/runtime/Layout"),
		objects: map[*classes.Object]int{},
		statics: map[*classes.Field]int{},
		sites:   map[siteRecord]int{},
		methods: map[*classes.Method]int{},
	}
	l.DataStart = l.Constant("DATA")
	l.numberClasses()
	l.assignSlots()
	return l
}

// Constant returns one of the numbers in Layout.java.
func (l *Layout) Constant(name string) int {
	return int(l.program.Static(l.runtime.Field(name)).Bits)
}

// reserve adds zeroed bytes to the data, and returns their address.
func (l *Layout) reserve(size, alignment int) int {
	start := classes.AlignUp(len(l.data), alignment)
	l.data = append(l.data, make([]byte, start+size-len(l.data))...)
	return l.DataStart + start
}

func (l *Layout) put(address int, kind classfile.Type, value classes.Constant) {
	bits := value.Bits
	if value.Object != nil {
		bits = int64(l.Address(value.Object))
	}
	var littleEndian [8]byte
	binary.LittleEndian.PutUint64(littleEndian[:], uint64(bits))
	copy(l.data[address-l.DataStart:], littleEndian[:kind.Bytes()])
}

func (l *Layout) putInt(address, value int) {
	l.put(address, ir.Int, classes.Constant{Bits: int64(value)})
}

// StaticAddress returns where a static field is.
func (l *Layout) StaticAddress(field *classes.Field) int {
	if address, placed := l.statics[field]; placed {
		return address
	}
	address := l.reserve(field.Type.Bytes(), field.Type.Bytes())
	l.statics[field] = address
	if l.program.Reads(field) {
		l.put(address, field.Type, l.program.Static(field))
	}
	if field.Type == ir.Reference {
		l.roots = append(l.roots, address)
	}
	return address
}

// Finish writes the objects that have been given addresses, and returns all the data.
func (l *Layout) Finish() []byte {
	for i := 0; i < len(l.unwritten); i++ {
		l.writeObject(l.unwritten[i])
	}
	rootsStart := l.StaticAddress(l.runtime.Field("rootsStart"))
	dataEnd := l.StaticAddress(l.runtime.Field("dataEnd"))
	if literalsStart := l.runtime.Field("literalsStart"); l.program.Reads(literalsStart) {
		l.listLiterals(l.StaticAddress(literalsStart))
	}
	l.putInt(rootsStart, l.reserve(0, addressBytes))
	for _, root := range l.roots {
		l.putInt(l.reserve(addressBytes, addressBytes), root)
	}
	l.putInt(dataEnd, l.DataStart+len(l.data))
	return l.data
}
