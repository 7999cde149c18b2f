package desugar

import (
	"fmt"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// The flags of LambdaMetafactory.altMetafactory.
const (
	flagSerializable = 1
	flagMarkers      = 2
	flagBridges      = 4
)

// lambda writes a class that implements the functional interface, with a field for each captured value.
func (g *Generator) lambda(host *classes.Class, site *classfile.Dynamic) *classfile.Class {
	file := g.NewClass(host, "Lambda")
	captured, functional := classfile.SplitDescriptor(site.Descriptor)
	var fields []classfile.Member
	for i, descriptor := range captured {
		fields = append(fields, AddField(file, classfile.Final, fmt.Sprint("captured", i), descriptor))
	}
	markers, bridges := lambdaExtras(site)
	file.Interfaces = append([]string{classfile.ClassOf(functional)}, markers...)
	for _, descriptor := range append(bridges, argument[classfile.MethodType](site, 0)) {
		forward(AddMethod(file, 0, site.Name, string(descriptor)), site, fields)
	}
	addFactory(file, site, fields)
	return file
}

// lambdaExtras reads the further interfaces and the bridge methods that altMetafactory may be given.
func lambdaExtras(site *classfile.Dynamic) (markers []string, bridges []classfile.MethodType) {
	if site.Bootstrap.Name != "altMetafactory" {
		return nil, nil
	}
	flags := argument[int32](site, 3)
	next := 4
	if flags&flagSerializable != 0 {
		markers = append(markers, "java/io/Serializable")
	}
	if flags&flagMarkers != 0 {
		count := int(argument[int32](site, next))
		for i := range count {
			markers = append(markers, string(argument[classfile.ClassName](site, next+1+i)))
		}
		next += 1 + max(count, 0)
	}
	if flags&flagBridges != 0 {
		for i := range int(argument[int32](site, next)) {
			bridges = append(bridges, argument[classfile.MethodType](site, next+1+i))
		}
	}
	return markers, bridges
}

// forward writes the interface's method. It passes the captured values, and then its own parameters,
// to the lambda's body.
func forward(c *Code, site *classfile.Dynamic, fields []classfile.Member) {
	body := argument[classfile.Handle](site, 1)
	// These are the types that the source gave the lambda, before generics were erased.
	declared, declaredResult := classfile.SplitDescriptor(string(argument[classfile.MethodType](site, 2)))
	if len(declared) != len(c.Params)-1 || body.Op < classfile.InvokeVirtual {
		panic(malformed(site))
	}
	result := c.CallHandle(body, func(index int, wanted string) {
		own := index - len(fields)
		switch {
		case own < 0:
			c.LoadParam(0)
			c.OnMember(classfile.GetField, fields[index])
		case own < len(declared):
			c.LoadParam(own + 1)
			c.Convert(c.Params[own+1], declared[own])
			c.Convert(declared[own], wanted)
		default:
			panic(malformed(site))
		}
	})
	if classfile.TypeOf(result) != classfile.Reference && classfile.TypeOf(declaredResult) != classfile.Reference {
		c.Convert(result, declaredResult)
		result = declaredResult
	}
	c.Convert(result, c.Result)
	c.Return()
}

// addFactory writes the method that the call site becomes. A lambda that captures nothing has one instance.
func addFactory(file *classfile.Class, site *classfile.Dynamic, fields []classfile.Member) {
	c := AddMethod(file, classfile.Static, callName, site.Descriptor)
	if len(fields) == 0 {
		instance := AddField(file, classfile.Static|classfile.Final, "instance", c.Result)
		c.OnMember(classfile.GetStatic, instance)
		c.Return()

		initializer := AddMethod(file, classfile.Static, "<clinit>", "()V")
		initializer.OnClass(classfile.New, file.Name)
		initializer.OnMember(classfile.PutStatic, instance)
		initializer.Return()
		return
	}
	c.OnClass(classfile.New, file.Name)
	for i, field := range fields {
		c.Dup()
		c.LoadParam(i)
		c.OnMember(classfile.PutField, field)
	}
	c.Return()
}
