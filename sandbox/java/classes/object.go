package classes

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Constant is a value that is known during the translation. The zero value is 0, false and null.
type Constant struct {
	// Bits holds a whole number, or the bits of a float or a double.
	Bits   int64
	Object *Object
}

// Object is an object that exists before the program starts. It becomes part of the module's data.
type Object struct {
	Class    *Class
	Fields   map[*Field]Constant
	Elements []Constant
	// Lazy, if set, stands in for Fields. It is asked only for a field that the program reads, so
	// that descriptions of classes cost nothing unless they are used. It may have no answer.
	Lazy func(*Field) (Constant, bool)
	// Text is set on a string literal.
	Text string
	// Mirrors is set on a java.lang.Class object.
	Mirrors *Class
	// Owner is the class whose static initialiser made the object. A literal has none.
	Owner *Class
}

// NewObject makes an instance whose fields are all zero.
func NewObject(class *Class) *Object { return &Object{Class: class, Fields: map[*Field]Constant{}} }

// Get returns a field, and whether its value is known yet.
func (o *Object) Get(field *Field) (Constant, bool) {
	value, known := o.Fields[field]
	if known || o.Lazy == nil {
		return value, true
	}
	value, known = o.Lazy(field)
	if known {
		o.Fields[field] = value
	}
	return value, known
}

// Array makes an array of objects. Its class is given by its descriptor.
func (l *Loader) Array(descriptor string, elements []*Object) *Object {
	array := &Object{Class: l.Need(descriptor), Elements: make([]Constant, len(elements))}
	for i, element := range elements {
		array.Elements[i].Object = element
	}
	return array
}

// Bytes makes a byte array.
func (l *Loader) Bytes(content []byte) *Object {
	array := &Object{Class: l.Need("[B"), Elements: make([]Constant, len(content))}
	for i, b := range content {
		array.Elements[i].Bits = int64(int8(b))
	}
	return array
}

// String returns the one java.lang.String for a literal. Like the library's own strings, it has one
// byte for each character if all fit, and otherwise two.
func (l *Loader) String(text string) *Object {
	units := classfile.Text(text).Units()
	wide := slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xFF })
	content := make([]byte, 0, len(units)+1)
	for _, unit := range units {
		if wide {
			content = binary.LittleEndian.AppendUint16(content, unit)
		} else {
			content = append(content, byte(unit))
		}
	}
	coder := byte(0)
	if wide {
		coder = 1
	}
	key := string(append(content, coder))
	if l.strings[key] == nil {
		class := l.Need("java/lang/String")
		literal := NewObject(class)
		literal.Text = text
		literal.Fields[class.Field("value")] = Constant{Object: l.Bytes(content)}
		literal.Fields[class.Field("coder")] = Constant{Bits: int64(coder)}
		l.strings[key] = literal
	}
	return l.strings[key]
}

// Mirror returns the java.lang.Class object of a class, or nil for nil.
func (l *Loader) Mirror(class *Class) *Object {
	if class == nil {
		return nil
	}
	if class.mirror == nil {
		class.mirror = NewObject(l.Need("java/lang/Class"))
		class.mirror.Mirrors = class
		class.mirror.Lazy = func(field *Field) (Constant, bool) { return l.Describe(class, field) }
	}
	return class.mirror
}

// Literal converts a number, a string or null from a class file, or an object from generated code.
// Its type is Void for any other constant.
func (l *Loader) Literal(constant any) (Constant, classfile.Type) {
	switch value := constant.(type) {
	case nil:
		return Constant{}, classfile.Reference
	case int32:
		return Constant{Bits: int64(value)}, classfile.Int
	case int64:
		return Constant{Bits: value}, classfile.Long
	case float32:
		return Constant{Bits: int64(math.Float32bits(value))}, classfile.Float
	case float64:
		return Constant{Bits: int64(math.Float64bits(value))}, classfile.Double
	case *Object:
		return Constant{Object: value}, classfile.Reference
	case classfile.Text:
		return Constant{Object: l.String(string(value))}, classfile.Reference
	}
	return Constant{}, classfile.Void
}
