// Package classes loads a program's classes, lays the overlay over the library's, and resolves
// references to fields and methods by the JVM's rules.
package classes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Problem says why a program cannot be translated. Every pass gives up by panicking with one, and
// java.Translate returns it as its error.
type Problem string

func (p Problem) Error() string { return string(p) }

// Problemf words a Problem.
func Problemf(format string, args ...any) Problem { return Problem(fmt.Sprintf(format, args...)) }

// Class is a class, an interface, an array type or a primitive type.
type Class struct {
	// Name has slashes. An array's is its descriptor, and a primitive type's its keyword.
	Name       string
	Flags      classfile.Flags
	Super      *Class
	Interfaces []*Class
	Fields     []*Field
	Methods    []*Method
	// Type is Reference for all but a primitive type.
	Type classfile.Type
	// Element is nil unless the class is an array type.
	Element *Class
	// File is nil for an array or a primitive type.
	File *classfile.Class
	// User is set on the program's own classes, and Generated on those that the translator wrote.
	User, Generated bool

	methods    map[signature]*Method
	supertypes []*Class
	mirror     *Object
	end        int
}

type signature struct{ name, descriptor string }

// Field is a field of a loaded class.
type Field struct {
	classfile.Field
	Class *Class
	Type  classfile.Type

	offset int
}

// Method is a method of a loaded class.
type Method struct {
	classfile.Method
	Class *Class
	// Params begins with the receiver, if there is one.
	Params []classfile.Type
	Result classfile.Type
	// ImportModule is set on a native method that the host supplies, under the method's own name.
	ImportModule string
	// Rare is set on a method that its callers seldom need, such as the one that grows a list.
	Rare bool
}

// String gives the name as Java prints it.
func (c *Class) String() string { return strings.ReplaceAll(c.Name, "/", ".") }

func (m *Method) String() string { return m.Class.String() + "." + m.Name }

// IsStatic reports whether the method has no receiver.
func (m *Method) IsStatic() bool { return m.Flags.Has(classfile.Static) }

// IsStatic reports whether the field belongs to its class, and not to each instance.
func (f *Field) IsStatic() bool { return f.Flags.Has(classfile.Static) }

// IsInterface reports whether the class is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Has(classfile.Interface) }

// Descriptor returns the class as a field's type is written.
func (c *Class) Descriptor() string {
	if c.Type != classfile.Reference {
		return string(c.Type)
	}
	return classfile.DescriptorOf(c.Name)
}

// SourcePath returns the class's source file under its package's folder, or "" if that is not known.
func (c *Class) SourcePath() string {
	if c.File == nil || c.File.SourceFile == "" {
		return ""
	}
	return path.Join(path.Dir(c.Name), c.File.SourceFile)
}

// Supertypes lists the class itself, and all that it extends or implements.
// It leaves out that String[] is an Object[]; IsSubtypeOf knows that.
func (c *Class) Supertypes() []*Class {
	if c.supertypes != nil {
		return c.supertypes
	}
	c.supertypes = []*Class{c}
	for _, parent := range append([]*Class{c.Super}, c.Interfaces...) {
		if parent == nil {
			continue
		}
		for _, ancestor := range parent.Supertypes() {
			if !slices.Contains(c.supertypes, ancestor) {
				c.supertypes = append(c.supertypes, ancestor)
			}
		}
	}
	return c.supertypes
}

// IsSubtypeOf reports whether every instance of the class is an instance of another.
// Nothing is a subtype of nil, which stands for a class that is missing.
func (c *Class) IsSubtypeOf(other *Class) bool {
	if other != nil && c.Element != nil && other.Element != nil {
		return c.Element.IsSubtypeOf(other.Element)
	}
	return slices.Contains(c.Supertypes(), other)
}

// StaticInitializer returns the class's own static initialiser, or nil.
func (c *Class) StaticInitializer() *Method { return c.DeclaredMethod("<clinit>", "()V") }

// InitializedFirst lists the classes that Java initialises before this one, in order: its superclass,
// and then its interfaces that have default methods.
func (c *Class) InitializedFirst() (first []*Class) {
	if c.IsInterface() || c.Super == nil {
		return nil
	}
	first = []*Class{c.Super}
	hasBody := func(m *Method) bool { return !m.Flags.Has(classfile.Abstract | classfile.Static) }
	seen := map[*Class]bool{}
	var visit func(*Class)
	visit = func(class *Class) {
		for _, parent := range class.Interfaces {
			if seen[parent] {
				continue
			}
			seen[parent] = true
			visit(parent)
			if slices.ContainsFunc(parent.Methods, hasBody) {
				first = append(first, parent)
			}
		}
	}
	visit(c)
	return first
}
