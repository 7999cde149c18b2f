package mirrors

import (
	"path"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
)

const (
	transientFlag classfile.Flags = 0x80

	writeObjectDescriptor = "(Ljava/io/ObjectOutputStream;)V"
	readObjectDescriptor  = "(Ljava/io/ObjectInputStream;)V"
)

func (d *Describer) isSerializable(class *classes.Class) bool {
	return class != nil && !class.Generated && class.IsSubtypeOf(d.loader.Need("java/io/Serializable"))
}

func isRecord(class *classes.Class) bool {
	return class.Super != nil && class.Super.Name == "java/lang/Record"
}

// serialForm makes the object that SerialForm.java describes, or nil for a class that cannot be serialized.
func (d *Describer) serialForm(class *classes.Class) *classes.Object {
	if !d.isSerializable(class) {
		return nil
	}
	version := constantField(class, "serialVersionUID")
	persistent := constantField(class, "serialPersistentFields")
	// A stream has forms of its own for these, and they are made of nothing else.
	builtIn := class.Element != nil || class.Name == "java/lang/String" || class.Name == "java/lang/Class" ||
		class.IsSubtypeOf(d.loader.Need("java/lang/Enum"))
	if builtIn || isRecord(class) || persistent != nil && persistent.Descriptor != "[Ljava/io/ObjectStreamField;" {
		persistent = nil
	}
	return d.lazy("gunheat/reflect/SerialForm", func(name string) (value classes.Constant) {
		switch name {
		case "version":
			value.Bits = versionOf(class, version)
		case "computedVersion":
			if version != nil && version.Constant == nil && version.Descriptor == "J" {
				value.Object = d.getter(version)
			}
		case "fields":
			value.Object = d.fields(class, func(field *classes.Field) bool {
				return !builtIn && !field.IsStatic() && (persistent != nil || !field.Flags.Has(transientFlag))
			})
		case "persistentFields":
			value.Object = d.getter(persistent)
		default:
			if !builtIn {
				return d.serialMethod(class, name)
			}
		}
		return value
	})
}

func (d *Describer) serialMethod(class *classes.Class, name string) (value classes.Constant) {
	switch name {
	case "constructor":
		value.Object = d.serialConstructor(class)
	case "hasWriteObject":
		return truth(privateMethod(class, "writeObject", writeObjectDescriptor) != nil)
	case "writeObject":
		value.Object = d.invoker(privateMethod(class, name, writeObjectDescriptor))
	case "readObject":
		value.Object = d.invoker(privateMethod(class, name, readObjectDescriptor))
	case "readObjectNoData":
		value.Object = d.invoker(privateMethod(class, name, "()V"))
	case "writeReplace", "readResolve":
		value.Object = d.invoker(inherited(class, class.ResolveMethod(name, "()"+objectDescriptor)))
	}
	return value
}

// constantField returns a static final field that the class declares, or nil.
func constantField(class *classes.Class, name string) *classes.Field {
	for _, field := range class.Fields {
		if field.Name == name && field.IsStatic() && field.Flags.Has(classfile.Final) {
			return field
		}
	}
	return nil
}

func privateMethod(class *classes.Class, name, descriptor string) *classes.Method {
	method := class.DeclaredMethod(name, descriptor)
	if method == nil || method.IsStatic() || !method.Flags.Has(classfile.Private) || isRecord(class) {
		return nil
	}
	return method
}

// inherited returns the method of a class or a superclass, if the class could call it on itself, and otherwise nil.
func inherited(class *classes.Class, method *classes.Method) *classes.Method {
	if method == nil || method.Flags.Has(classfile.Static|classfile.Abstract) || method.Class.IsInterface() {
		return nil
	}
	samePackage := path.Dir(class.Name) == path.Dir(method.Class.Name) && !method.Flags.Has(classfile.Private)
	if method.Class == class || samePackage || method.Flags.Has(classfile.Public|classfile.Protected) {
		return method
	}
	return nil
}

// serialConstructor makes the object that a stream then fills, or for a record, the whole of it.
func (d *Describer) serialConstructor(class *classes.Class) *classes.Object {
	if class.Flags.Has(classfile.Abstract | classfile.Interface) {
		return nil
	}
	if isRecord(class) {
		descriptor := "("
		for _, field := range class.InstanceFields() {
			descriptor += field.Descriptor
		}
		return d.invoker(class.DeclaredMethod("<init>", descriptor+")V"))
	}
	if slices.Contains(class.Supertypes(), d.loader.Need("java/io/Externalizable")) {
		constructor := class.DeclaredMethod("<init>", "()V")
		if constructor == nil || !constructor.Flags.Has(classfile.Public) {
			return nil
		}
		return d.invoker(constructor)
	}
	base := class
	for d.isSerializable(base) {
		base = base.Super
	}
	if inherited(class, base.DeclaredMethod("<init>", "()V")) == nil {
		return nil
	}
	return d.newInvoker(class, func(code *desugar.Code) string {
		code.OnClass(classfile.New, class.Name)
		code.Dup()
		code.Call(classfile.InvokeSpecial, base.Name, "<init>", "()V")
		return objectDescriptor
	})
}
