package java

import (
	"maps"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// importModules gives the classes of the overlay whose native methods are the host's functions.
var importModules = map[string]string{
	"gunheat/runtime/Wasi":  "wasi_snapshot_preview1",
	"gunheat/compiler/Host": CompilerModule,
}

// bindProgram gives a meaning to the overlay's native methods that depend on the program or on the host.
func bindProgram(loader *classes.Loader, program Program) {
	for name, module := range importModules {
		for _, method := range loader.Need(name).Methods {
			if method.Flags.Has(classfile.Native) {
				method.ImportModule = module
			}
		}
	}
	class := loader.Need("gunheat/runtime/Program")

	arguments := make([]*classes.Object, len(program.Arguments))
	for i, argument := range program.Arguments {
		arguments[i] = loader.String(argument)
	}
	main := implement(class.Method("main"))
	main.Push(loader.Array("[Ljava/lang/String;", arguments))
	main.Call(classfile.InvokeStatic, program.Main, "main", "([Ljava/lang/String;)V")
	main.Return()

	newRobot := implement(class.Method("newRobot"))
	constructor := classfile.Member{Class: program.Robot, Name: "<init>", Descriptor: "()V"}
	newRobot.CallHandle(classfile.Handle{Op: classfile.New, Member: constructor}, nil)
	newRobot.Return()

	bindResources(loader, class, program.Resources)

	collectsAlways := implement(class.Method("collectsAlways"))
	collectsAlways.Push(int32(ir.Truth(program.CollectAlways)))
	collectsAlways.Return()
}

func bindResources(loader *classes.Loader, program *classes.Class, resources map[string][]byte) {
	var paths, contents []*classes.Object
	for _, path := range slices.Sorted(maps.Keys(resources)) {
		paths = append(paths, loader.String(path))
		contents = append(contents, loader.Bytes(resources[path]))
	}
	names := implement(program.Method("resourceNames"))
	names.Push(loader.Array("[Ljava/lang/String;", paths))
	names.Return()

	files := implement(program.Method("resources"))
	files.Push(loader.Array("[[B", contents))
	files.Return()
}

// implement gives a static native method without parameters an empty body, and returns that.
func implement(method *classes.Method) *desugar.Code {
	code := &desugar.Code{}
	_, code.Result = classfile.SplitDescriptor(method.Descriptor)
	method.Code = func() (*classfile.Code, error) { return &code.Code, nil }
	return code
}
