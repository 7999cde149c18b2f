package mirrors

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
)

const annotationBase = "gunheat/reflect/Annotations$Use"

// annotations describes those that one of the program's own classes puts on itself or on a member.
// It leaves out any that is damaged, or whose class is missing.
func (d *Describer) annotations(host *classes.Class, metadata *classfile.Metadata) *classes.Object {
	var uses []*classes.Object
	list, _ := metadata.Annotations()
	for _, annotation := range list {
		if !isOwn(host) {
			break
		}
		use := d.annotation(host, annotation, 0)
		if use != nil {
			uses = append(uses, use)
		}
	}
	return d.loader.Array("[Ljava/lang/annotation/Annotation;", uses)
}

// annotation makes the one instance of a new class, which implements the annotation's interface.
func (d *Describer) annotation(host *classes.Class, annotation classfile.Annotation, depth int) *classes.Object {
	kind := d.typeOf(annotation.Descriptor)
	if kind == nil || !kind.IsInterface() || depth > maxNesting {
		return nil
	}
	file := d.generator.NewClass(host, "Annotation")
	file.Super = annotationBase
	file.Interfaces = []string{kind.Name}
	for _, method := range kind.Methods {
		value := annotation.Values[method.Name]
		if value == nil {
			value, _ = method.Default()
		}
		if value != nil {
			code := desugar.AddMethod(file, 0, method.Name, method.Descriptor)
			d.pushValue(code, host, value, code.Result, depth)
			code.Return()
		}
	}
	use := classes.NewObject(d.loader.Define(file, host))
	use.Fields[use.Class.Super.Field("type")] = classes.Constant{Object: d.loader.Mirror(kind)}
	return use
}

func (d *Describer) pushValue(code *desugar.Code, host *classes.Class, value any, descriptor string, depth int) {
	switch value := value.(type) {
	case classfile.ClassName:
		pushObject(code, d.loader.Mirror(d.typeOf(string(value))))
	case classfile.Annotation:
		pushObject(code, d.annotation(host, value, depth+1))
	case classfile.EnumConstant:
		class := classfile.ClassOf(value.Descriptor)
		code.OnMember(
			classfile.GetStatic,
			classfile.Member{Class: class, Name: value.Name, Descriptor: value.Descriptor},
		)
	case []any:
		if descriptor[0] != '[' {
			panic(classes.Problemf("%s has an annotation that does not fit its declaration", host))
		}
		code.Push(int32(len(value)))
		code.Add(classfile.Instruction{Op: classfile.NewArray, Class: descriptor, Number: 1})
		for i, element := range value {
			code.Dup()
			code.Push(int32(i))
			d.pushValue(code, host, element, descriptor[1:], depth)
			code.Add(classfile.Instruction{Op: classfile.ArrayStore, Type: classfile.TypeOf(descriptor[1:])})
		}
	default:
		code.Push(value)
	}
}

func pushObject(code *desugar.Code, object *classes.Object) {
	if object == nil {
		code.Push(nil)
	} else {
		code.Push(object)
	}
}
