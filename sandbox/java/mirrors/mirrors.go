// Package mirrors describes a program's classes to the program itself, by giving values to the fields
// of its java.lang.Class objects. A field is described only if the program reads it.
package mirrors

import (
	"math/bits"
	"path"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

const classArray = "[Ljava/lang/Class;"

// Describer describes the classes of one program.
type Describer struct {
	loader    *classes.Loader
	generator *desugar.Generator
	generics  map[*classes.Class]*generics
}

// New makes the describer of a loader's classes.
func New(loader *classes.Loader, generator *desugar.Generator) *Describer {
	d := &Describer{loader: loader, generator: generator, generics: map[*classes.Class]*generics{}}
	d.bindCatalog()
	return d
}

// Describe returns the first value of a field of a class's mirror. The overlay's Class.java says what each means.
func (d *Describer) Describe(class *classes.Class, field *classes.Field) (value classes.Constant, known bool) {
	switch field.Name {
	case "id", "classBytes", "arrayType", "nextInstantiated":
		return value, false // The layout decides them.
	case "name":
		value.Object = d.loader.String(class.String())
	case "simpleName":
		value.Object = d.loader.String(simpleName(class))
	case "modifiers":
		value.Bits = int64(modifiers(class))
	case "type":
		value.Bits = int64(class.Type)
	case "superclass":
		value.Object = d.loader.Mirror(class.Super)
	case "interfaces":
		value.Object = d.mirrorsOf(class.Interfaces)
	case "componentType":
		value.Object = d.loader.Mirror(class.Element)
	case "instanceBytes":
		value.Bits = int64(class.InstanceBytes())
	case "elementShift":
		if class.Element != nil {
			value.Bits = int64(bits.TrailingZeros(uint(class.Element.Type.Bytes())))
		}
	case "referenceOffsets":
		value.Object = d.referenceOffsets(class)
	case "enumValues":
		if values := class.DeclaredMethod("values", "()["+class.Descriptor()); values != nil && values.IsStatic() {
			value.Object = d.invoker(values)
		}
	case "details":
		value.Object = d.details(class)
	case "serialForm":
		value.Object = d.serialForm(class)
	}
	return value, true
}

// lazy makes an object whose fields are described, by their names, only if the program reads them.
func (d *Describer) lazy(class string, describe func(field string) classes.Constant) *classes.Object {
	object := classes.NewObject(d.loader.Need(class))
	object.Lazy = func(field *classes.Field) (classes.Constant, bool) { return describe(field.Name), true }
	return object
}

func truth(value bool) classes.Constant { return classes.Constant{Bits: ir.Truth(value)} }

func simpleName(class *classes.Class) string {
	switch {
	case class.Element != nil:
		return simpleName(class.Element) + "[]"
	case class.File != nil && class.File.Nesting != nil:
		return class.File.Nesting.SimpleName
	}
	return path.Base(class.Name)
}

func modifiers(class *classes.Class) classfile.Flags {
	if class.Element != nil {
		const visibility = classfile.Public | classfile.Protected | classfile.Private
		return modifiers(class.Element)&visibility | classfile.Final | classfile.Abstract
	}
	if class.File != nil && class.File.Nesting != nil {
		return class.File.Nesting.Flags
	}
	const superFlag = 0x20 // It is set in class files, and is no modifier.
	return class.Flags &^ superFlag
}

func (d *Describer) mirrorsOf(list []*classes.Class) *classes.Object {
	mirrors := make([]*classes.Object, len(list))
	for i, class := range list {
		mirrors[i] = d.loader.Mirror(class)
	}
	return d.loader.Array(classArray, mirrors)
}

func (d *Describer) referenceOffsets(class *classes.Class) *classes.Object {
	if class.Element != nil && class.Element.Type == classfile.Reference {
		return nil
	}
	offsets := &classes.Object{Class: d.loader.Need("[I")}
	for _, field := range class.InstanceFields() {
		if field.Type == classfile.Reference {
			offsets.Elements = append(offsets.Elements, classes.Constant{Bits: int64(field.Offset())})
		}
	}
	return offsets
}
