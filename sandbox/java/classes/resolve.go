package classes

import (
	"path"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Selector is what a virtual call asks for: a method, on an instance of a class.
type Selector struct {
	Class  *Class
	Method *Method
}

// DeclaredMethod returns a method that the class itself declares, or nil.
func (c *Class) DeclaredMethod(name, descriptor string) *Method {
	return c.methods[signature{name, descriptor}]
}

// Field returns the field of that name, which the overlay must declare in this class.
func (c *Class) Field(name string) *Field {
	for _, field := range c.Fields {
		if field.Name == name {
			return field
		}
	}
	panic(Problemf("the Java library is damaged: %s has no field %s", c, name))
}

// Method returns the first method of that name, which the overlay must declare in this class.
func (c *Class) Method(name string) *Method {
	for _, method := range c.Methods {
		if method.Name == name {
			return method
		}
	}
	panic(Problemf("the Java library is damaged: %s has no method %s", c, name))
}

// ResolveField finds the field that a reference through this class means, or nil.
func (c *Class) ResolveField(name, descriptor string) *Field {
	for class := c; class != nil; class = class.Super {
		for _, owner := range class.Supertypes() {
			if owner != class && (!owner.IsInterface() || class.Super != nil && class.Super.IsSubtypeOf(owner)) {
				continue // It comes later, with the superclass.
			}
			for _, field := range owner.Fields {
				if field.Name == name && field.Descriptor == descriptor {
					return field
				}
			}
		}
	}
	return nil
}

// ResolveMethod finds the method that a reference through this class means, or nil.
func (c *Class) ResolveMethod(name, descriptor string) *Method {
	if name == "<init>" {
		return c.DeclaredMethod(name, descriptor)
	}
	for class := c; class != nil; class = class.Super {
		if method := class.DeclaredMethod(name, descriptor); method != nil {
			return method
		}
	}
	return c.interfaceMethod(name, descriptor)
}

// Select finds the method that a virtual call runs on an instance of this class. It may be abstract.
func (c *Class) Select(called *Method) *Method {
	for class := c; class != nil; class = class.Super {
		method := class.DeclaredMethod(called.Name, called.Descriptor)
		if method != nil && method.overrides(called) {
			return method
		}
	}
	if method := c.interfaceMethod(called.Name, called.Descriptor); method != nil {
		return method
	}
	return called
}

// overrides takes two methods of the same name and descriptor.
func (m *Method) overrides(other *Method) bool {
	switch {
	case m == other:
		return true
	case m.Flags.Has(classfile.Private | classfile.Static):
		return false
	case other.Flags.Has(classfile.Public | classfile.Protected):
		return true
	case path.Dir(m.Class.Name) == path.Dir(other.Class.Name):
		return true
	}
	// A package's own method can be overridden from outside only through one that has made it visible.
	for class := m.Class.Super; class != nil && class != other.Class; class = class.Super {
		between := class.DeclaredMethod(m.Name, m.Descriptor)
		visible := between != nil && between.Flags.Has(classfile.Public|classfile.Protected)
		if visible && path.Dir(class.Name) == path.Dir(other.Class.Name) {
			return true
		}
	}
	return false
}

// interfaceMethod returns the most specific of the interfaces' methods, and of those one with a body.
func (c *Class) interfaceMethod(name, descriptor string) (found *Method) {
	var candidates []*Method
	for _, class := range c.Supertypes() {
		method := class.DeclaredMethod(name, descriptor)
		if class.IsInterface() && method != nil && !method.Flags.Has(classfile.Private|classfile.Static) {
			candidates = append(candidates, method)
		}
	}
	for _, method := range candidates {
		moreSpecific := func(other *Method) bool { return other != method && other.Class.IsSubtypeOf(method.Class) }
		if slices.ContainsFunc(candidates, moreSpecific) {
			continue
		}
		if found == nil || found.Flags.Has(classfile.Abstract) {
			found = method
		}
	}
	return found
}
