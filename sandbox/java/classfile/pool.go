package classfile

import (
	"math"
	"strings"
)

// The tags of the constant pool's entries.
const (
	tagText            = 1
	tagInt             = 3
	tagFloat           = 4
	tagLong            = 5
	tagDouble          = 6
	tagClass           = 7
	tagString          = 8
	tagField           = 9
	tagMethod          = 10
	tagInterfaceMethod = 11
	tagNameAndType     = 12
	tagHandle          = 15
	tagMethodType      = 16
	tagDynamic         = 17
	tagInvokeDynamic   = 18
	tagModule          = 19
	tagPackage         = 20
)

// entry is a constant as it is written. Most hold the indices of one or two others.
type entry struct {
	tag           int
	first, second int
	bits          uint64
	text          string
}

// bootstrap holds the indices of a bootstrap method and of its arguments.
type bootstrap struct {
	method    int
	arguments []int
}

// pool is a class's constant pool.
type pool struct {
	entries    []entry
	bootstraps []bootstrap
	rename     func(string) string
	// dynamics remembers each dynamic constant, and holds nil while one is being read.
	dynamics map[int]*Dynamic
}

func readPool(r *reader, rename func(string) string) *pool {
	p := &pool{entries: make([]entry, 1), rename: rename, dynamics: map[int]*Dynamic{}}
	for count := r.u16(); len(p.entries) < count; {
		e := readEntry(r)
		p.entries = append(p.entries, e)
		if e.tag == tagLong || e.tag == tagDouble {
			p.entries = append(p.entries, entry{}) // They take two indices.
		}
	}
	return p
}

func readEntry(r *reader) entry {
	e := entry{tag: r.u8()}
	switch e.tag {
	case tagText:
		e.text = string(r.bytes(r.u16()))
	case tagInt, tagFloat:
		e.bits = uint64(r.u32())
	case tagLong, tagDouble:
		e.bits = uint64(r.u32()) << 32
		e.bits |= uint64(r.u32())
	case tagClass, tagString, tagMethodType, tagModule, tagPackage:
		e.first = r.u16()
	case tagField, tagMethod, tagInterfaceMethod, tagNameAndType, tagDynamic, tagInvokeDynamic:
		e.first = r.u16()
		e.second = r.u16()
	case tagHandle:
		e.first = r.u8()
		e.second = r.u16()
	default:
		panic(damaged("a constant has the unknown tag %d", e.tag))
	}
	return e
}

func (p *pool) readBootstraps(r *reader) {
	for range r.u16() {
		b := bootstrap{method: r.u16()}
		for range r.u16() {
			b.arguments = append(b.arguments, r.u16())
		}
		p.bootstraps = append(p.bootstraps, b)
	}
}

func (p *pool) tagAt(index int) int {
	if index >= len(p.entries) {
		panic(damaged("it has no constant %d", index))
	}
	return p.entries[index].tag
}

func (p *pool) entry(index, tag int) entry {
	if p.tagAt(index) != tag {
		panic(damaged("constant %d is of the wrong kind", index))
	}
	return p.entries[index]
}

func (p *pool) text(index int) string { return p.entry(index, tagText).text }

func (p *pool) className(index int) string {
	nameIndex := p.entry(index, tagClass).first
	name := p.text(nameIndex)
	switch {
	case strings.HasPrefix(name, "["):
		return p.fieldDescriptor(nameIndex)
	case name == "" || strings.ContainsAny(name, ";["):
		panic(damaged("%.100q is not the name of a class", name))
	case p.rename != nil:
		return p.rename(name)
	}
	return name
}

func (p *pool) classNames() (names []string) {
	for index, e := range p.entries {
		if e.tag == tagClass {
			names = append(names, p.className(index))
		}
	}
	return names
}

func (p *pool) fieldDescriptor(index int) string {
	return p.descriptor(p.text(index), IsFieldDescriptor(p.text(index)))
}

func (p *pool) methodDescriptor(index int) string {
	_, result := SplitDescriptor(p.text(index))
	return p.descriptor(p.text(index), result != "")
}

func (p *pool) descriptor(text string, wellFormed bool) string {
	if !wellFormed {
		panic(damaged("%.100q does not describe a type", text))
	}
	if p.rename != nil {
		return renameIn(text, p.rename)
	}
	return text
}

func (p *pool) nameAndType(index int, ofField bool) (name, descriptor string) {
	e := p.entry(index, tagNameAndType)
	if ofField {
		return p.text(e.first), p.fieldDescriptor(e.second)
	}
	return p.text(e.first), p.methodDescriptor(e.second)
}

// member reads the field or the method that an instruction refers to.
func (p *pool) member(index int, op Op) Member {
	tag := tagMethod
	if op >= GetStatic && op <= PutField {
		tag = tagField
	} else if p.tagAt(index) == tagInterfaceMethod {
		tag = tagInterfaceMethod
	}
	e := p.entry(index, tag)
	name, descriptor := p.nameAndType(e.second, tag == tagField)
	return Member{Class: p.className(e.first), Name: name, Descriptor: descriptor}
}

// handleOps gives the instruction for each kind of handle, from kind 1.
var handleOps = []Op{
	GetField, GetStatic, PutField, PutStatic, InvokeVirtual, InvokeStatic, InvokeSpecial, New, InvokeVirtual,
}

func (p *pool) handle(index int) Handle {
	e := p.entry(index, tagHandle)
	if e.first < 1 || e.first > len(handleOps) {
		panic(damaged("a method handle has the unknown kind %d", e.first))
	}
	op := handleOps[e.first-1]
	return Handle{Op: op, Member: p.member(e.second, op)}
}

func (p *pool) dynamic(index, tag int) *Dynamic {
	e := p.entry(index, tag)
	known, begun := p.dynamics[index]
	if known != nil {
		return known
	}
	if begun || e.first >= len(p.bootstraps) {
		panic(damaged("constant %d has no bootstrap method that can run", index))
	}
	p.dynamics[index] = nil
	d := &Dynamic{Bootstrap: p.handle(p.bootstraps[e.first].method).Member}
	d.Name, d.Descriptor = p.nameAndType(e.second, tag == tagDynamic)
	for _, argument := range p.bootstraps[e.first].arguments {
		d.Arguments = append(d.Arguments, p.constant(argument))
	}
	p.dynamics[index] = d
	return d
}

// constant reads a constant that code can load.
func (p *pool) constant(index int) any {
	tag := p.tagAt(index)
	e := p.entries[index]
	switch tag {
	case tagInt:
		return int32(e.bits)
	case tagLong:
		return int64(e.bits)
	case tagFloat:
		return math.Float32frombits(uint32(e.bits))
	case tagDouble:
		return math.Float64frombits(e.bits)
	case tagString:
		return Text(p.text(e.first))
	case tagClass:
		return ClassName(p.className(index))
	case tagMethodType:
		return MethodType(p.methodDescriptor(e.first))
	case tagHandle:
		return p.handle(index)
	case tagDynamic:
		return p.dynamic(index, tagDynamic)
	}
	panic(damaged("constant %d cannot be loaded", index))
}
