package classes

import "github.com/gunheat/gunheat/sandbox/java/classfile"

// An object begins with the address of its Class object, and a word for its identity
// hash. An array goes on with its length. The runtime's Layout.java has the same numbers.
const (
	HeaderBytes    = 8
	LengthOffset   = 8
	ElementsOffset = 16
	// Alignment divides every object's address and size.
	Alignment = 8
)

// Offset returns where an instance's field is, from the start of the object.
func (f *Field) Offset() int {
	f.Class.fieldsEnd()
	return f.offset
}

// InstanceBytes is the size of an instance. The collector needs 16 bytes in each that is free.
func (c *Class) InstanceBytes() int { return max(AlignUp(c.fieldsEnd(), Alignment), 16) }

// InstanceFields lists the fields of an instance, the inherited ones first.
func (c *Class) InstanceFields() (fields []*Field) {
	if c.Super != nil {
		fields = c.Super.InstanceFields()
	}
	for _, field := range c.Fields {
		if !field.IsStatic() {
			fields = append(fields, field)
		}
	}
	return fields
}

// fieldsEnd places the class's fields after its superclass's, the widest first.
func (c *Class) fieldsEnd() int {
	if c.end > 0 {
		return c.end
	}
	c.end = HeaderBytes
	if c.Super != nil {
		c.end = c.Super.fieldsEnd()
	}
	for size := classfile.Long.Bytes(); size > 0; size /= 2 {
		for _, field := range c.Fields {
			if !field.IsStatic() && field.Type.Bytes() == size {
				field.offset = AlignUp(c.end, size)
				c.end = field.offset + size
			}
		}
	}
	return c.end
}

// AlignUp rounds up to a multiple of a power of two.
func AlignUp(n, multiple int) int { return (n + multiple - 1) &^ (multiple - 1) }
