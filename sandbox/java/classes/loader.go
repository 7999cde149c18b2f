package classes

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Sources are where class files come from.
type Sources struct {
	// Overlay holds our own classes, which replace or patch those of the Libraries.
	Overlay   fs.FS
	Libraries []fs.FS
	// User holds the program's class files, by the names of their classes. The others come first.
	User map[string][]byte
}

// Loader loads each class once, when it is first asked for.
type Loader struct {
	sources Sources
	// loaded holds nil for a class that is missing.
	loaded  map[string]*Class
	loading map[string]bool
	strings map[string]*Object
	// Describe gives a field of the java.lang.Class object of a class.
	Describe func(class *Class, field *Field) (Constant, bool)
}

// NewLoader makes a loader that has loaded nothing.
func NewLoader(sources Sources) *Loader {
	return &Loader{
		sources: sources,
		loaded:  map[string]*Class{},
		loading: map[string]bool{},
		strings: map[string]*Object{},
	}
}

// Load returns a class or an array type. It returns nil if that is missing, or needs a class that is.
func (l *Loader) Load(name string) *Class {
	if class, known := l.loaded[name]; known {
		return class
	}
	if l.loading[name] {
		panic(Problemf("the class %s extends itself", strings.ReplaceAll(name, "/", ".")))
	}
	l.loading[name] = true
	defer delete(l.loading, name)

	var class *Class
	if element, isArray := strings.CutPrefix(name, "["); isArray {
		class = l.arrayOf(l.LoadType(element))
	} else if file := l.libraryFile(name); file != nil {
		class = l.link(file, false)
	} else if content, ok := l.sources.User[name]; ok {
		class = l.link(parse(name, content, nil), true)
	}
	l.loaded[name] = class
	return class
}

// Need is Load for a class that the library must have.
func (l *Loader) Need(name string) *Class {
	class := l.Load(name)
	if class == nil {
		panic(Problemf("the Java library is damaged: it has no class %s", name))
	}
	return class
}

// primitiveNames gives each primitive type's keyword.
var primitiveNames = map[classfile.Type]string{
	classfile.Void: "void", classfile.Boolean: "boolean", classfile.Byte: "byte",
	classfile.Char: "char", classfile.Short: "short", classfile.Int: "int",
	classfile.Long: "long", classfile.Float: "float", classfile.Double: "double",
}

// LoadType is Load for a descriptor, which may be that of a primitive type.
func (l *Loader) LoadType(descriptor string) *Class {
	kind := classfile.TypeOf(descriptor)
	if kind == classfile.Reference {
		return l.Load(classfile.ClassOf(descriptor))
	}
	// No class has a semicolon in its name.
	key := ";" + descriptor
	if l.loaded[key] == nil {
		flags := classfile.Public | classfile.Final | classfile.Abstract
		l.loaded[key] = &Class{Name: primitiveNames[kind], Flags: flags, Type: kind}
	}
	return l.loaded[key]
}

// Primitive returns the primitive type of a keyword, or nil.
func (l *Loader) Primitive(keyword string) *Class {
	for kind, name := range primitiveNames {
		if name == keyword {
			return l.LoadType(string(kind))
		}
	}
	return nil
}

// Define adds a class that the translator has written on behalf of another.
func (l *Loader) Define(file *classfile.Class, host *Class) *Class {
	class := l.link(file, host.User)
	if class != nil {
		class.Generated = true
	}
	l.loaded[file.Name] = class
	return class
}

// MissingFor names the class for want of which another could not be loaded. It may be that class itself.
func (l *Loader) MissingFor(name string) string {
	if element := strings.TrimLeft(name, "["); element != name {
		return l.MissingFor(classfile.ClassOf(element))
	}
	if content, ok := l.sources.User[name]; ok {
		file := parse(name, content, nil)
		for _, parent := range append([]string{file.Super}, file.Interfaces...) {
			if parent != "" && l.Load(parent) == nil {
				return l.MissingFor(parent)
			}
		}
	}
	return name
}

func (l *Loader) arrayOf(element *Class) *Class {
	if element == nil {
		return nil
	}
	return &Class{
		Name:       "[" + element.Descriptor(),
		Flags:      element.Flags&classfile.Public | classfile.Final | classfile.Abstract,
		Super:      l.Need("java/lang/Object"),
		Interfaces: []*Class{l.Need("java/lang/Cloneable"), l.Need("java/io/Serializable")},
		Type:       classfile.Reference,
		Element:    element,
	}
}

// link joins a class to its supertypes. A library's class does without an interface that has been cut.
func (l *Loader) link(file *classfile.Class, user bool) *Class {
	class := &Class{
		Name: file.Name, Flags: file.Flags, Type: classfile.Reference, File: file, User: user,
		methods: map[signature]*Method{},
	}
	if file.Name != "java/lang/Object" {
		class.Super = l.Load(file.Super)
		if class.Super == nil || class.Super.Element != nil {
			return nil
		}
	}
	for _, name := range file.Interfaces {
		if parent := l.Load(name); parent != nil {
			class.Interfaces = append(class.Interfaces, parent)
		} else if user {
			return nil
		}
	}
	for _, field := range file.Fields {
		class.Fields = append(
			class.Fields,
			&Field{Field: field, Class: class, Type: classfile.TypeOf(field.Descriptor)},
		)
	}
	for _, declared := range file.Methods {
		method := newMethod(class, declared)
		class.Methods = append(class.Methods, method)
		class.methods[signature{method.Name, method.Descriptor}] = method
	}
	return class
}

func newMethod(class *Class, declared classfile.Method) *Method {
	if declared.Name == "<clinit>" {
		declared.Flags |= classfile.Static // Old compilers leave it out.
	}
	params, result := classfile.SplitDescriptor(declared.Descriptor)
	method := &Method{Method: declared, Class: class, Result: classfile.TypeOf(result)}
	if !method.IsStatic() {
		method.Params = append(method.Params, classfile.Reference)
	}
	for _, param := range params {
		method.Params = append(method.Params, classfile.TypeOf(param))
	}
	return method
}

// read returns nil if the files have no such class.
func read(files fs.FS, name string, rename func(string) string) *classfile.Class {
	content, err := fs.ReadFile(files, name+".class")
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil
	}
	if err != nil {
		panic(Problemf("the Java library is damaged: %v", err))
	}
	return parse(name, content, rename)
}

func parse(name string, content []byte, rename func(string) string) *classfile.Class {
	file, err := classfile.Parse(content, rename)
	if err != nil {
		panic(Problemf("%s.class cannot be used: %v", name, err))
	}
	if rename == nil && file.Name != name {
		panic(Problemf("%s.class holds another class, %s", name, file.Name))
	}
	return file
}
