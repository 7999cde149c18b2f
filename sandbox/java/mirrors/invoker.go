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
	file := d.Generator.NewClass(host, "Invoker")
	file.Interfaces = []string{"gunheat/runtime/Invoker"}
	code := desugar.AddMethod(file, 0, "invoke", "(["+objectDescriptor+")"+objectDescriptor)
	code.Convert(write(code), objectDescriptor)
	code.Return()
	return classes.NewObject(d.Loader.Define(file, host))
}

// invoker calls a method, or makes an object with a constructor. A receiver is the first of the arguments.
func (d *Describer) invoker(method *classes.Method) *classes.Object {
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

// loadArgument takes one of an invoker's arguments from their array, as a given type.
func loadArgument(code *desugar.Code, index int, descriptor string) {
	code.LoadParam(1)
	code.Push(int32(index))
	code.Add(classfile.Instruction{Op: classfile.ArrayLoad, Type: classfile.Reference})
	code.Convert(objectDescriptor, descriptor)
}
