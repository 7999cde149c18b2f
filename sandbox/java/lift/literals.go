package lift

import (
	"math"
	"regexp"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// callWithLiterals lifts a call that constant arguments make simpler, and reports whether it was one.
func (b *builder) callWithLiterals(method *classes.Method, args []*ir.Value) bool {
	if b.isSimpleMessage(method, args) {
		b.push(b.callRuntime("Messages", "format", args...))
		return true
	}
	if isSquare(method, args) {
		b.push(b.compute(ir.Mul, ir.Double, args[0], args[0]))
		return true
	}
	if len(args) < 2 || args[1].Op != ir.Object {
		return false
	}
	switch method.String() {
	case "java.lang.String.split":
		// Regular expressions would make a small module several times as large.
		separator, plain := plainText(args[1].Object.Text)
		if plain {
			limit := b.f.Number(ir.Int, 0)
			if len(args) > 2 {
				limit = args[2]
			}
			b.push(b.callRuntime("Splitter", "split", args[0], b.object(b.Loader.String(separator)), limit))
		}
		return plain
	case "jdk.internal.misc.Unsafe.objectFieldOffset":
		offset := b.offsetOf(args[1:])
		if offset != nil {
			b.push(offset)
		}
		return offset != nil
	case "java.lang.invoke.MethodHandles$Lookup.findVarHandle":
		offset := b.offsetOf(args[1:])
		if offset != nil {
			b.call(b.Loader.Need("java/lang/invoke/VarHandle").Method("ofField"), []*ir.Value{offset})
		}
		return offset != nil
	}
	return false
}

// isSquare reports whether a call is Math.pow(x, 2), which the library too answers by multiplying.
func isSquare(method *classes.Method, args []*ir.Value) bool {
	return method.Name == "pow" && method.Class.Name == "java/lang/Math" &&
		args[1].Op == ir.Const && uint64(args[1].Bits) == math.Float64bits(2)
}

var simpleFormat = regexp.MustCompile(`^([^%]|%[sdX])*$`)

// isSimpleMessage reports whether the library calls String.format for no more than joining values. It words many
// exceptions so, which would bring Formatter into most programs.
func (b *builder) isSimpleMessage(method *classes.Method, args []*ir.Value) bool {
	return !b.method.Class.User && method.Name == "format" && method.Class.Name == "java/lang/String" &&
		len(args) == 2 && args[0].Op == ir.Object && simpleFormat.MatchString(args[0].Object.Text)
}

var (
	plainPattern = regexp.MustCompile(`^([^\\.$|()\[{^?*+[:^ascii:]]|\\[[:punct:]])+$`)
	escaped      = regexp.MustCompile(`\\(.)`)
)

// plainText returns the one text that a regular expression matches, if it is no more than that text.
func plainText(expression string) (text string, plain bool) {
	return escaped.ReplaceAllString(expression, "$1"), plainPattern.MatchString(expression)
}

// offsetOf returns where a field is, given a class literal and a literal name. Otherwise it returns nil.
func (b *builder) offsetOf(args []*ir.Value) *ir.Value {
	class := args[0].Object.Mirrors
	if class == nil || len(args) < 2 || args[1].Op != ir.Object {
		return nil
	}
	for _, field := range class.Fields {
		if field.Name == args[1].Object.Text && !field.IsStatic() {
			return b.f.Number(ir.Long, int64(field.Offset()))
		}
	}
	return nil
}
