// Package desugar writes ordinary classes for what the JVM does by itself while a program runs:
// lambdas, string concatenation, records' methods, switches on patterns, and class initialisation.
package desugar

import (
	"fmt"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

const (
	objectClass      = "java/lang/Object"
	objectDescriptor = "Ljava/lang/Object;"
	// callName is the static method that stands for a call site. No interface can have a method of this name.
	callName = "<call>"
)

// Generator writes each class once.
type Generator struct {
	loader       *classes.Loader
	sites        map[*classfile.Dynamic]*classes.Method
	initializers map[*classes.Class]Initializer
	count        int
}

// New makes a generator that defines its classes in a loader.
func New(loader *classes.Loader) *Generator {
	return &Generator{
		loader:       loader,
		sites:        map[*classfile.Dynamic]*classes.Method{},
		initializers: map[*classes.Class]Initializer{},
	}
}

// NewClass begins a class that is written on behalf of a host. Its name says what it is for.
func (g *Generator) NewClass(host *classes.Class, purpose string) *classfile.Class {
	g.count++
	file := &classfile.Class{
		Flags: classfile.Final | classfile.Synthetic,
		Name:  fmt.Sprintf("%s$$%s$%d", host.Name, purpose, g.count),
		Super: objectClass,
	}
	if host.File != nil {
		file.SourceFile = host.File.SourceFile
	}
	return file
}

// CallSite returns a static method that does what an invokedynamic instruction would.
// It returns nil if the bootstrap method is unknown, or a class that is needed is missing.
func (g *Generator) CallSite(host *classes.Class, site *classfile.Dynamic) *classes.Method {
	if method, known := g.sites[site]; known {
		return method
	}
	var file *classfile.Class
	switch site.Bootstrap.Class {
	case "java/lang/invoke/LambdaMetafactory":
		file = g.lambda(host, site)
	case "java/lang/invoke/StringConcatFactory":
		file = g.staticCall(host, site, concatenate)
	case "java/lang/runtime/ObjectMethods":
		file = g.staticCall(host, site, recordMethod)
	case "java/lang/runtime/SwitchBootstraps":
		file = g.staticCall(host, site, patternSwitch)
	default:
		return nil
	}
	var method *classes.Method
	if class := g.loader.Define(file, host); class != nil {
		method = class.Method(callName)
	}
	g.sites[site] = method
	return method
}

func (g *Generator) staticCall(
	host *classes.Class, site *classfile.Dynamic, write func(*Code, *classfile.Dynamic),
) *classfile.Class {
	file := g.NewClass(host, "Call")
	write(AddMethod(file, classfile.Static, callName, site.Descriptor), site)
	return file
}

// argument returns one of a bootstrap method's arguments, which must be of a given type.
func argument[T any](site *classfile.Dynamic, index int) T {
	if index < len(site.Arguments) {
		if value, ok := site.Arguments[index].(T); ok {
			return value
		}
	}
	panic(malformed(site))
}

func malformed(site *classfile.Dynamic) classes.Problem {
	return classes.Problemf("a class file is damaged: it gives %s the wrong arguments", site.Bootstrap.Name)
}
