package classfile

import "unicode/utf16"

// A constant is an int32, an int64, a float32, a float64, or one of the types in this file.

// ClassName names a class, or is the descriptor of an array type.
type ClassName string

// MethodType is a method's descriptor, as a constant.
type MethodType string

// Member refers to a field or a method.
type Member struct {
	Class      string
	Name       string
	Descriptor string
}

// Handle is a constant that stands for an instruction: an access to a field, or a call.
type Handle struct {
	// Op is New for a constructor.
	Op     Op
	Member Member
}

// Dynamic is a call site or a constant whose meaning a bootstrap method decides.
type Dynamic struct {
	Name       string
	Descriptor string
	Bootstrap  Member
	Arguments  []any
}

// Text is a string constant, in UTF-8 or in the class file's variant of it.
type Text string

// Units returns the text as Java holds it, in UTF-16. The standard decoder cannot serve, because
// class files write NUL in two bytes, and each half of a surrogate pair by itself.
func (t Text) Units() []uint16 {
	units := make([]uint16, 0, len(t))
	for i := 0; i < len(t); {
		code := rune(t[i])
		following := 0
		switch {
		case code >= 0xF0:
			following = 3
		case code >= 0xE0:
			following = 2
		case code >= 0xC0:
			following = 1
		}
		if following > 0 {
			code &= 0x3F >> following
		}
		for i++; following > 0 && i < len(t); following-- {
			code = code<<6 | rune(t[i]&0x3F)
			i++
		}
		if code > 0xFFFF {
			units = utf16.AppendRune(units, code)
		} else {
			units = append(units, uint16(code))
		}
	}
	return units
}
