package mirrors

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
)

const objectDescriptor = "Ljava/lang/Object;"

// newInvoker returns an instance of a new class that implements gunheat.runtime.Invoker. Its one method
// takes an array of arguments. Write gives it a body that leaves a result, and returns that result's type.
func (d *Describer) newInvoker(host *classes.Class, write func(*desugar.Code) string) *classes.Object {
	file := d.generator.NewClass(host, "Invoker")
	file.Interfaces = []string{"gunheat/runtime/Invoker"}
	code := desugar.AddMethod(file, 0, "invoke", "(["+objectDescriptor+")"+objectDescriptor)
	code.Convert(write(code), objectDescriptor)
	code.Return()
	return classes.NewObject(d.loader.Define(file, host))
}

// invoker calls a method, or makes an object with a constructor. A receiver is the first of the arguments.
// It is nil for nil, and for a constructor of an abstract class.
func (d *Describer) invoker(method *classes.Method) *classes.Object {
	if method == nil || method.Name == "<init>" && method.Class.Flags.Has(classfile.Abstract) {
		return nil
	}
	handle := classfile.Handle{
		Op:     classfile.InvokeVirtual,
		Member: classfile.Member{Class: method.Class.Name, Name: method.Name, Descriptor: method.Descriptor},
	}
	if method.IsStatic() {
		handle.Op = classfile.InvokeStatic
	} else if method.Name == "<init>" {
		handle.Op = classfile.New
	}
	return d.newInvoker(method.Class, func(code *desugar.Code) string {
		return code.CallHandle(handle, func(index int, descriptor string) { loadArgument(code, index, descriptor) })
	})
}

// getter reads a static field. It is nil for any other.
func (d *Describer) getter(field *classes.Field) *classes.Object {
	if field == nil || !field.IsStatic() {
		return nil
	}
	return d.newInvoker(field.Class, func(code *desugar.Code) string {
		code.OnMember(classfile.GetStatic, memberOf(field))
		return field.Descriptor
	})
}

// setter writes a static field that is not final. It is nil for any other.
func (d *Describer) setter(field *classes.Field) *classes.Object {
	if !field.IsStatic() || field.Flags.Has(classfile.Final) || d.typeOf(field.Descriptor) == nil {
		return nil
	}
	return d.newInvoker(field.Class, func(code *desugar.Code) string {
		loadArgument(code, 0, field.Descriptor)
		code.OnMember(classfile.PutStatic, memberOf(field))
		return "V"
	})
}

func memberOf(field *classes.Field) classfile.Member {
	return classfile.Member{Class: field.Class.Name, Name: field.Name, Descriptor: field.Descriptor}
}

// loadArgument takes one of an invoker's arguments from their array, as a given type.
func loadArgument(code *desugar.Code, index int, descriptor string) {
	code.LoadParam(1)
	code.Push(int32(index))
	code.Add(classfile.Instruction{Op: classfile.ArrayLoad, Type: classfile.Reference})
	code.Convert(objectDescriptor, descriptor)
}
