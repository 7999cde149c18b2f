package classfile

import "strings"

// Type is the first letter of a descriptor, with arrays counted as references.
type Type byte

// The types.
const (
	Void      Type = 'V'
	Boolean   Type = 'Z'
	Byte      Type = 'B'
	Char      Type = 'C'
	Short     Type = 'S'
	Int       Type = 'I'
	Long      Type = 'J'
	Float     Type = 'F'
	Double    Type = 'D'
	Reference Type = 'L'
)

// TypeOf returns the type of a field's or a result's descriptor.
func TypeOf(descriptor string) Type {
	if descriptor[0] == '[' {
		return Reference
	}
	return Type(descriptor[0])
}

// OnStack returns the type that the JVM computes with: Int for all that are narrower.
func (t Type) OnStack() Type {
	switch t {
	case Boolean, Byte, Char, Short:
		return Int
	}
	return t
}

// Words is how many of the JVM's local variables, or places on its stack, a value takes.
func (t Type) Words() int {
	switch t {
	case Void:
		return 0
	case Long, Double:
		return 2
	}
	return 1
}

// Bytes is a value's size in a field or an array.
func (t Type) Bytes() int {
	switch t {
	case Boolean, Byte:
		return 1
	case Char, Short:
		return 2
	}
	return 4 * t.Words()
}

// DescriptorOf returns the descriptor of a class or an array type.
func DescriptorOf(className string) string {
	if strings.HasPrefix(className, "[") {
		return className
	}
	return "L" + className + ";"
}

// ClassOf undoes DescriptorOf.
func ClassOf(descriptor string) string {
	if descriptor[0] == 'L' {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// SplitDescriptor returns the descriptors of a method's parameters and of its result.
// The result is empty if the method's descriptor is malformed.
func SplitDescriptor(descriptor string) (params []string, result string) {
	rest, ok := strings.CutPrefix(descriptor, "(")
	for ok && !strings.HasPrefix(rest, ")") {
		length := descriptorLength(rest)
		params = append(params, rest[:length])
		rest = rest[length:]
		ok = length > 0
	}
	if !ok || rest != ")V" && !IsFieldDescriptor(rest[1:]) {
		return nil, ""
	}
	return params, rest[1:]
}

// IsFieldDescriptor reports whether text describes exactly one type, other than void.
func IsFieldDescriptor(text string) bool { return text != "" && descriptorLength(text) == len(text) }

// descriptorLength measures the descriptor at the start of text. It is 0 if there is none.
func descriptorLength(text string) int {
	const maxDimensions = 255
	element := strings.TrimLeft(text, "[")
	dimensions := len(text) - len(element)
	if element == "" || dimensions > maxDimensions {
		return 0
	}
	if strings.ContainsAny(element[:1], "ZBCSIJFD") {
		return dimensions + 1
	}
	end := strings.IndexByte(element, ';')
	if element[0] != 'L' || end < 2 || element[1] == '[' {
		return 0
	}
	return dimensions + end + 1
}

// renameIn renames the classes in a well-formed descriptor.
func renameIn(descriptor string, rename func(string) string) string {
	var renamed strings.Builder
	for {
		before, after, found := strings.Cut(descriptor, "L")
		renamed.WriteString(before)
		if !found {
			return renamed.String()
		}
		name, rest, _ := strings.Cut(after, ";")
		renamed.WriteString(DescriptorOf(rename(name)))
		descriptor = rest
	}
}
