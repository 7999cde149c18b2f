package layout

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// Address returns where an object of the data is.
func (l *Layout) Address(object *classes.Object) int {
	if address, placed := l.objects[object]; placed {
		return address
	}
	size := object.Class.InstanceBytes()
	if element := object.Class.Element; element != nil {
		size = classes.ElementsOffset + len(object.Elements)*element.Type.Bytes()
	} else if object.Mirrors != nil {
		size = l.classBytes(object.Mirrors)
	}
	l.objects[object] = l.reserve(size, classes.Alignment)
	l.unwritten = append(l.unwritten, object)
	return l.objects[object]
}

// ClassAddress returns where a class's Class object is. Each instance begins with that address.
func (l *Layout) ClassAddress(class *classes.Class) int {
	return l.Address(l.program.Loader.Mirror(class))
}

// StringAddress returns where a string is.
func (l *Layout) StringAddress(text string) int { return l.Address(l.program.Loader.String(text)) }

func (l *Layout) writeObject(object *classes.Object) {
	address := l.objects[object]
	l.putInt(address, l.ClassAddress(object.Class))
	if element := object.Class.Element; element != nil {
		l.putInt(address+classes.LengthOffset, len(object.Elements))
		for i, value := range object.Elements {
			at := address + classes.ElementsOffset + i*element.Type.Bytes()
			l.put(at, element.Type, value)
			if element.Type == ir.Reference {
				l.roots = append(l.roots, at)
			}
		}
		return
	}
	for _, field := range object.Class.InstanceFields() {
		if object.Lazy == nil || l.program.Reads(field) {
			l.writeField(object, field)
		}
	}
	if object.Mirrors != nil {
		l.completeClass(object.Mirrors, address)
	}
}

func (l *Layout) writeField(object *classes.Object, field *classes.Field) {
	at := l.objects[object] + field.Offset()
	value, _ := object.Get(field) // completeClass writes what is not known.
	l.put(at, field.Type, value)
	// Strings never change, nor does a description once it is there.
	fixed := field.Class.Name == "java/lang/String" || object.Lazy != nil && value.Object != nil
	if field.Type == ir.Reference && !fixed {
		l.roots = append(l.roots, at)
	}
}

// completeClass writes the parts of a Class object that the layout decides.
func (l *Layout) completeClass(class *classes.Class, address int) {
	mirrorClass := l.program.Loader.Need("java/lang/Class")
	l.putInt(address+l.IDOffset(), l.ids[class])
	l.putInt(address+mirrorClass.Field("classBytes").Offset(), l.classBytes(class))
	if array := l.arrayTypes[class]; array != nil {
		l.putInt(address+mirrorClass.Field("arrayType").Offset(), l.ClassAddress(array))
	}
	next := mirrorClass.Field("nextInstantiated")
	index := slices.Index(l.program.Instantiated, class) + 1
	if l.program.Reads(next) && index > 0 && index < len(l.program.Instantiated) {
		l.putInt(address+next.Offset(), l.ClassAddress(l.program.Instantiated[index]))
	}
	for slot, method := range l.tables[class] {
		if method != nil {
			l.putInt(address+l.slotOffset(slot), l.tableIndices[method])
		}
	}
}

// listLiterals writes the address of each string literal, and puts that of the list into a variable.
func (l *Layout) listLiterals(variable int) {
	l.putInt(variable, l.reserve(0, addressBytes))
	for _, object := range l.unwritten {
		if object.Class.Name == "java/lang/String" && object.Owner == nil {
			l.putInt(l.reserve(addressBytes, addressBytes), l.objects[object])
		}
	}
}
