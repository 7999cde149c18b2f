package lift

import (
	"regexp"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// memoryOrder matches the end of the name of a VarHandle's method. With one thread it makes no difference.
var memoryOrder = regexp.MustCompile(`(Volatile|Acquire|Release|Opaque|Plain)$`)

var unsafeTypeNames = map[classfile.Type]string{ir.Int: "Int", ir.Long: "Long", ir.Reference: "Reference"}

// accessThroughHandle lifts a call such as VarHandle.compareAndSet, whose descriptor is whatever its caller passes,
// as one of Unsafe's method for that type. The library's handles are for ints, longs and references.
func (b *builder) accessThroughHandle(member classfile.Member) bool {
	params, result := classfile.SplitDescriptor(member.Descriptor)
	mode := memoryOrder.ReplaceAllString(member.Name, "")
	operands := 1
	switch {
	case mode == "get":
		operands = 0
	case mode == "set":
		mode = "put"
	case strings.Contains(mode, "ompareAnd"):
		operands = 2
	}
	if len(params) <= operands {
		return false
	}
	kinds := []ir.Type{ir.Reference}
	for _, param := range params {
		kinds = append(kinds, classfile.TypeOf(param).OnStack())
	}
	valueType := classfile.TypeOf(result).OnStack()
	if operands > 0 {
		valueType = kinds[len(kinds)-1]
	}
	access := b.unsafeMethod(mode + unsafeTypeNames[valueType])
	if access == nil {
		return false
	}

	args := b.popAll(kinds...)
	handles := b.Loader.Need("java/lang/invoke/VarHandle")
	coordinates, values := args[:len(args)-operands], args[len(args)-operands:]
	if len(coordinates) == 2 {
		b.call(handles.Method("offsetOfField"), coordinates)
	} else {
		b.call(handles.Method("offsetOfElement"), coordinates)
	}
	offset := b.pop(ir.Long)
	b.call(access.Class.Method("getUnsafe"), nil)
	b.call(access, append([]*ir.Value{b.pop(ir.Reference), args[1], offset}, values...))
	if classfile.TypeOf(result) == ir.Void && access.Result != ir.Void {
		b.pop(access.Result)
	}
	return true
}

// unsafeMethod returns the method of that name which takes an object and an offset, or nil.
func (b *builder) unsafeMethod(name string) *classes.Method {
	for _, method := range b.Loader.Need("jdk/internal/misc/Unsafe").Methods {
		if method.Name == name && strings.HasPrefix(method.Descriptor, "(Ljava/lang/Object;J") {
			return method
		}
	}
	return nil
}
