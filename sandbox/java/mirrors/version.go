package mirrors

import (
	"cmp"
	"crypto/sha1" //nolint:gosec // The stream's format names this hash, and nothing relies on its strength.
	"encoding/binary"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// The modifiers that count towards a version.
const (
	classModifiers  = classfile.Public | classfile.Final | classfile.Interface | classfile.Abstract
	fieldModifiers  = 0x00DF
	methodModifiers = 0x0D3F
)

// versionOf returns a class's serialVersionUID. The field is the one that declares it, or nil.
func versionOf(class *classes.Class, declared *classes.Field) int64 {
	if declared != nil {
		switch number := declared.Constant.(type) {
		case int64:
			return number
		case int32:
			return int64(number)
		}
	}
	if isRecord(class) {
		return 0
	}
	sum := sha1.Sum(outline(class)) //nolint:gosec // See the import.
	return int64(binary.LittleEndian.Uint64(sum[:]))
}

// outline writes what section 4.6 of the Java Object Serialization Specification says a default version is a hash of.
func outline(class *classes.Class) (out []byte) {
	text := func(text string) {
		out = binary.BigEndian.AppendUint16(out, uint16(len(text)))
		out = append(out, text...)
	}
	member := func(name string, flags classfile.Flags, descriptor string) {
		text(name)
		out = binary.BigEndian.AppendUint32(out, uint32(flags))
		text(descriptor)
	}
	dotted := func(name string) string { return strings.ReplaceAll(name, "/", ".") }

	text(class.String())
	flags := modifiers(class) & classModifiers
	isMethod := func(method *classes.Method) bool { return method.Name != "<clinit>" }
	if class.IsInterface() && !slices.ContainsFunc(class.Methods, isMethod) {
		flags &^= classfile.Abstract
	}
	out = binary.BigEndian.AppendUint32(out, uint32(flags))
	if class.File == nil {
		return out
	}
	for _, name := range slices.Sorted(slices.Values(class.File.Interfaces)) {
		text(dotted(name))
	}

	byName := func(a, b *classes.Field) int { return cmp.Compare(a.Name, b.Name) }
	for _, field := range slices.SortedStableFunc(slices.Values(class.Fields), byName) {
		if !field.Flags.Has(classfile.Private) || !field.Flags.Has(classfile.Static|transientFlag) {
			member(field.Name, field.Flags&fieldModifiers, field.Descriptor)
		}
	}
	if class.StaticInitializer() != nil {
		member("<clinit>", classfile.Static, "()V")
	}
	for _, method := range slices.SortedFunc(slices.Values(class.Methods), constructorsFirst) {
		if isMethod(method) && !method.Flags.Has(classfile.Private) {
			member(method.Name, method.Flags&methodModifiers, dotted(method.Descriptor))
		}
	}
	return out
}

func constructorsFirst(a, b *classes.Method) int {
	name := func(method *classes.Method) string { return strings.TrimPrefix(method.Name, "<init>") }
	return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a.Descriptor, b.Descriptor))
}
