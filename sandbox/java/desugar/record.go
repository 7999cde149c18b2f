package desugar

import (
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// recordMethod writes a record's toString, hashCode or equals, from its fields.
func recordMethod(c *Code, site *classfile.Dynamic) {
	record := string(argument[classfile.ClassName](site, 0))
	var fields []classfile.Member
	for i := 2; i < len(site.Arguments); i++ {
		getter := argument[classfile.Handle](site, i)
		if getter.Op != classfile.GetField {
			panic(malformed(site))
		}
		fields = append(fields, getter.Member)
	}
	switch {
	case site.Name == "toString" && len(c.Params) == 1:
		recordToString(c, record, strings.Split(string(argument[classfile.Text](site, 1)), ";"), fields)
	case site.Name == "hashCode" && len(c.Params) == 1:
		recordHashCode(c, fields)
	case site.Name == "equals" && len(c.Params) == 2:
		recordEquals(c, record, fields)
	default:
		panic(malformed(site))
	}
}

func recordToString(c *Code, record string, names []string, fields []classfile.Member) {
	c.beginString()
	c.Push(classfile.ClassName(record))
	c.Call(classfile.InvokeVirtual, "java/lang/Class", "getSimpleName", "()"+stringDescriptor)
	c.appendValue(stringDescriptor)
	c.appendText("[")
	for i, field := range fields[:min(len(fields), len(names))] {
		if i > 0 {
			c.appendText(", ")
		}
		c.appendText(names[i] + "=")
		c.LoadParam(0)
		c.OnMember(classfile.GetField, field)
		c.appendValue(field.Descriptor)
	}
	c.appendText("]")
	c.returnString()
}

func recordHashCode(c *Code, fields []classfile.Member) {
	c.Push(int32(0))
	for _, field := range fields {
		c.Push(int32(31))
		c.Add(classfile.Instruction{Op: classfile.Mul, Type: classfile.Int})
		c.LoadParam(0)
		c.OnMember(classfile.GetField, field)
		if b, primitive := boxes[field.Descriptor]; primitive {
			c.Call(classfile.InvokeStatic, b.class, "hashCode", "("+field.Descriptor+")I")
		} else {
			c.Call(classfile.InvokeStatic, "java/util/Objects", "hashCode", "("+objectDescriptor+")I")
		}
		c.Add(classfile.Instruction{Op: classfile.Add, Type: classfile.Int})
	}
	c.Return()
}

func recordEquals(c *Code, record string, fields []classfile.Member) {
	c.LoadParam(1)
	c.OnClass(classfile.InstanceOf, record)
	differences := []int{c.skipIf(classfile.Int, classfile.Equal)}
	for _, field := range fields {
		for side := range 2 {
			c.LoadParam(side)
			c.OnMember(classfile.GetField, field)
		}
		if b, primitive := boxes[field.Descriptor]; primitive {
			c.Call(classfile.InvokeStatic, b.class, "compare", "("+field.Descriptor+field.Descriptor+")I")
			differences = append(differences, c.skipIf(classfile.Int, classfile.NotEqual))
		} else {
			c.objectsEqual()
			differences = append(differences, c.skipIf(classfile.Int, classfile.Equal))
		}
	}
	c.Push(int32(1))
	c.Return()
	c.land(differences...)
	c.Push(int32(0))
	c.Return()
}

func (c *Code) objectsEqual() {
	c.Call(classfile.InvokeStatic, "java/util/Objects", "equals", "("+objectDescriptor+objectDescriptor+")Z")
}
