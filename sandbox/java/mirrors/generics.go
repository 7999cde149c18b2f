package mirrors

import (
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

const (
	typeArray = "[Ljava/lang/reflect/Type;"
	// maxNesting limits how deep types may lie in a signature, and classes in each other.
	maxNesting = 32
)

// generics is what a class's signature declares.
type generics struct {
	names     []string
	variables []*classes.Object
	// supertypes is the rest of the signature: the superclass, and then the interfaces.
	supertypes string
}

// signature reads generic types, as section 4.7.9.1 of the JVM's specification describes them.
// It gives nil for a type that is malformed or names a missing class, and reflection then shows the plain class.
type signature struct {
	*Describer
	// class is where the signature stands, which decides what its variables mean.
	class *classes.Class
	rest  string
	depth int
}

// genericsOf reads a class's type parameters. Their bounds may refer to them, so those are read only when needed.
func (d *Describer) genericsOf(class *classes.Class) *generics {
	if d.generics[class] != nil {
		return d.generics[class]
	}
	g := &generics{supertypes: metadataOf(class).Signature}
	d.generics[class] = g
	rest, isGeneric := strings.CutPrefix(g.supertypes, "<")
	for isGeneric && rest != "" && rest[0] != '>' {
		name, bounds, _ := strings.Cut(rest, ":")
		length := boundsLength(bounds)
		g.names = append(g.names, name)
		g.variables = append(g.variables, d.variable(class, name, strings.ReplaceAll(bounds[:length], ":", "")))
		rest = bounds[length:]
	}
	g.supertypes = strings.TrimPrefix(rest, ">")
	return g
}

// boundsLength measures the types at the start of text that are joined by colons.
func boundsLength(text string) int {
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == '<':
			depth++
		case text[i] == '>':
			depth--
		case text[i] == ';' && depth == 0 && !strings.HasPrefix(text[i+1:], ":"):
			return i + 1
		}
	}
	return len(text)
}

func (d *Describer) variable(class *classes.Class, name, bounds string) *classes.Object {
	return d.lazy("gunheat/reflect/Types$Variable", func(field string) (value classes.Constant) {
		switch field {
		case "name":
			value.Object = d.loader.String(name)
		case "declaration":
			value.Object = d.loader.Mirror(class)
		case "bounds":
			s := &signature{Describer: d, class: class, rest: bounds}
			value.Object = s.readAll()
		}
		return value
	})
}

func (d *Describer) genericSupertypes(class *classes.Class) *classes.Object {
	s := &signature{Describer: d, class: class, rest: d.genericsOf(class).supertypes}
	types := s.readAll()
	if types == nil || len(types.Elements) != 1+len(class.Interfaces) {
		return nil
	}
	return types
}

func (d *Describer) genericType(field *classes.Field) *classes.Object {
	s := &signature{Describer: d, class: field.Class, rest: field.Signature}
	return s.read()
}

func (s *signature) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *signature) readName() string {
	end := max(strings.IndexAny(s.rest, "<.;"), 0)
	name := s.rest[:end]
	s.rest = s.rest[end:]
	return name
}

// readAll makes an array of the types up to the end of the signature, or of a list of arguments.
func (s *signature) readAll() *classes.Object {
	var types []*classes.Object
	for s.rest != "" && !s.skip(">") {
		next := s.read()
		if next == nil {
			return nil
		}
		types = append(types, next)
	}
	return s.loader.Array(typeArray, types)
}

func (s *signature) read() *classes.Object {
	s.depth++
	defer func() { s.depth-- }()
	switch {
	case s.rest == "" || s.depth > maxNesting:
		return nil
	case s.skip("L"):
		return s.readClass()
	case s.skip("T"):
		return s.readVariable()
	case s.skip("*"):
		return s.newType("Wildcard", "bound", s.loader.Mirror(s.loader.Need("java/lang/Object")))
	case s.skip("+"):
		return s.newType("Wildcard", "bound", s.read())
	case s.skip("-"):
		return s.newType("Wildcard", "lowerBound", s.read())
	case s.skip("["):
		element := s.read()
		if element != nil && element.Mirrors != nil {
			return s.loader.Mirror(s.typeOf("[" + element.Mirrors.Descriptor()))
		}
		return s.newType("GenericArray", "element", element)
	case classfile.IsFieldDescriptor(s.rest[:1]):
		primitive := s.loader.LoadType(s.rest[:1])
		s.rest = s.rest[1:]
		return s.loader.Mirror(primitive)
	}
	return nil
}

// newType makes one of the classes in Types.java, with one of its fields set. It is nil if that part is.
func (s *signature) newType(kind, field string, part *classes.Object) *classes.Object {
	if part == nil {
		return nil
	}
	object := classes.NewObject(s.loader.Need("gunheat/reflect/Types$" + kind))
	object.Fields[object.Class.Field(field)] = classes.Constant{Object: part}
	return object
}

func (s *signature) readVariable() *classes.Object {
	name := s.readName()
	s.skip(";")
	class := s.class
	for depth := 0; class != nil && depth < maxNesting; depth++ {
		declared := s.genericsOf(class)
		for i, candidate := range declared.names {
			if candidate == name {
				return declared.variables[i]
			}
		}
		class = s.enclosing(class)
	}
	return nil
}

// readClass reads a type such as Outer<A>.Inner<B>, in which each part is the owner of the next.
func (s *signature) readClass() (result *classes.Object) {
	name := s.readName()
	for {
		class := s.loader.LoadIfUsable(name)
		arguments := s.loader.Array(typeArray, nil)
		if s.skip("<") {
			arguments = s.readAll()
		}
		if class == nil || arguments == nil {
			return nil
		}
		owner := result
		result = s.loader.Mirror(class)
		if len(arguments.Elements) > 0 || owner != nil && owner.Mirrors == nil {
			result = s.newType("Parameterized", "raw", result)
			result.Fields[result.Class.Field("arguments")] = classes.Constant{Object: arguments}
			result.Fields[result.Class.Field("owner")] = classes.Constant{Object: owner}
		}
		if !s.skip(".") {
			s.skip(";")
			return result
		}
		name += "$" + s.readName()
	}
}
