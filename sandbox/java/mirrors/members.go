package mirrors

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
)

const (
	fieldClass       = "java/lang/reflect/Field"
	methodClass      = "java/lang/reflect/Method"
	constructorClass = "java/lang/reflect/Constructor"
)

// isOwn reports whether reflection shows a class's members. Showing the library's would make all of it reachable.
func isOwn(class *classes.Class) bool { return class.User && !class.Generated }

// details makes the object that Details.java describes.
func (d *Describer) details(class *classes.Class) *classes.Object {
	return d.lazy("gunheat/reflect/Details", func(name string) (value classes.Constant) {
		switch name {
		case "own":
			return truth(isOwn(class))
		case "nested":
			return truth(class.File != nil && class.File.Nesting != nil)
		case "member":
			return truth(class.File != nil && class.File.Nesting != nil && class.File.Nesting.Outer != "")
		case "enclosing":
			value.Object = d.loader.Mirror(d.enclosing(class))
		case "fields":
			value.Object = d.fields(class, func(*classes.Field) bool { return isOwn(class) })
		case "methods":
			value.Object = d.executables(class, methodClass)
		case "constructors":
			value.Object = d.executables(class, constructorClass)
		case "defaultConstructor":
			if isOwn(class) {
				value.Object = d.invoker(class.DeclaredMethod("<init>", "()V"))
			}
		case "initializer":
			value.Object = d.initializer(class)
		case "annotations":
			value.Object = d.annotations(class, metadataOf(class))
		case "typeParameters":
			value.Object = d.loader.Array("[Ljava/lang/reflect/TypeVariable;", d.genericsOf(class).variables)
		case "genericSupertypes":
			value.Object = d.genericSupertypes(class)
		}
		return value
	})
}

func metadataOf(class *classes.Class) *classfile.Metadata {
	if class.File == nil {
		return &classfile.Metadata{}
	}
	return &class.File.Metadata
}

func (d *Describer) enclosing(class *classes.Class) *classes.Class {
	switch {
	case class.File == nil || class.File.Nesting == nil:
		return nil
	case class.File.Nesting.Outer != "":
		return d.loader.LoadIfUsable(class.File.Nesting.Outer)
	}
	return d.loader.LoadIfUsable(class.File.Enclosing)
}

func (d *Describer) initializer(class *classes.Class) *classes.Object {
	if !isOwn(class) {
		return nil
	}
	return d.newInvoker(class, func(code *desugar.Code) string {
		code.OnClass(classfile.Initialize, class.Name)
		return "V"
	})
}

// fields describes the wanted ones of the fields that a class declares.
func (d *Describer) fields(class *classes.Class, wanted func(*classes.Field) bool) *classes.Object {
	var list []*classes.Object
	for _, field := range class.Fields {
		if wanted(field) {
			list = append(list, d.field(field))
		}
	}
	return d.loader.Array("["+classfile.DescriptorOf(fieldClass), list)
}

func (d *Describer) field(field *classes.Field) *classes.Object {
	return d.lazy(fieldClass, func(name string) (value classes.Constant) {
		switch name {
		case "declaringClass":
			value.Object = d.loader.Mirror(field.Class)
		case "name":
			value.Object = d.loader.String(field.Name)
		case "modifiers":
			value.Bits = int64(field.Flags)
		case "annotations":
			value.Object = d.annotations(field.Class, &field.Metadata)
		case "descriptor":
			value.Object = d.loader.String(field.Descriptor)
		case "type":
			value.Object = d.loader.Mirror(d.typeOf(field.Descriptor))
		case "genericType":
			value.Object = d.genericType(field)
		case "offset":
			value.Bits = int64(field.Offset())
		case "getter":
			value.Object = d.getter(field)
		case "setter":
			value.Object = d.setter(field)
		}
		return value
	})
}

// executables describes a class's methods or its constructors, but for those that name a missing class.
func (d *Describer) executables(class *classes.Class, kind string) *classes.Object {
	var list []*classes.Object
	for _, method := range class.Methods {
		if !isOwn(class) || method.Name == "<clinit>" || (method.Name == "<init>") != (kind == constructorClass) {
			continue
		}
		params, result := classfile.SplitDescriptor(method.Descriptor)
		var types []*classes.Class
		for _, descriptor := range append(params, result) {
			types = append(types, d.typeOf(descriptor))
		}
		if !slices.Contains(types, nil) {
			list = append(list, d.executable(method, kind, types[:len(params)], types[len(params)]))
		}
	}
	return d.loader.Array("["+classfile.DescriptorOf(kind), list)
}

func (d *Describer) executable(
	method *classes.Method, kind string, params []*classes.Class, result *classes.Class,
) *classes.Object {
	return d.lazy(kind, func(name string) (value classes.Constant) {
		switch name {
		case "declaringClass":
			value.Object = d.loader.Mirror(method.Class)
		case "name":
			value.Object = d.loader.String(method.Name)
		case "modifiers":
			value.Bits = int64(method.Flags)
		case "annotations":
			value.Object = d.annotations(method.Class, &method.Metadata)
		case "parameterTypes":
			value.Object = d.mirrorsOf(params)
		case "returnType":
			value.Object = d.loader.Mirror(result)
		case "call", "construct":
			value.Object = d.invoker(method)
		}
		return value
	})
}

// typeOf returns the type of a descriptor, or nil if that is missing or damaged.
func (d *Describer) typeOf(descriptor string) *classes.Class {
	if classfile.TypeOf(descriptor) == classfile.Reference {
		return d.loader.LoadIfUsable(classfile.ClassOf(descriptor))
	}
	return d.loader.LoadType(descriptor)
}
