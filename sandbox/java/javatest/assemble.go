package javatest

import (
	"encoding/binary"
	"strconv"
	"strings"
)

// opcodes are those that the tests' own bytecode uses. A switch is a tableswitch with one case, for 0.
var opcodes = map[string]byte{
	"iconst_1": 0x04, "bipush": 0x10, "iload": 0x15, "aload": 0x19, "istore": 0x36, "astore": 0x3a,
	"pop": 0x57, "dup_x2": 0x5b, "dup2_x1": 0x5d, "swap": 0x5f, "iadd": 0x60, "isub": 0x64, "imul": 0x68, "idiv": 0x6c,
	"iand": 0x7e, "iinc": 0x84, "ifeq": 0x99, "ifgt": 0x9d, "goto": 0xa7, "jsr": 0xa8, "ret": 0xa9, "switch": 0xaa,
	"ireturn": 0xac, "athrow": 0xbf, "wide": 0xc4,
}

// Assemble makes a class file of Java 1.1 with one method, static int run(int), for code that no compiler
// of today writes. The text has opcodes, bytes, labels such as "again:", and the labels' names as
// targets. Each handler catches everything, and is three labels: its start, its end and its target.
func Assemble(name, text string, handlers ...string) []byte {
	labels := map[string]int{"0": 0}
	assemble(text, labels) // The first pass finds the labels.
	code := assemble(text, labels)

	const maxStack, maxLocals = 8, 8
	attribute := appendSized(appendU16(nil, maxStack, maxLocals, 0), code)
	attribute = appendU16(attribute, len(handlers))
	for _, handler := range handlers {
		for label := range strings.FieldsSeq(handler) {
			attribute = appendU16(attribute, labels[label])
		}
		attribute = appendU16(attribute, 0)
	}
	attribute = appendU16(attribute, 0)

	// The constants are these five texts, and then the first two as classes.
	const textTag, classTag, public, publicStatic = 1, 7, 0x21, 0x09
	file := appendU16(nil, 0xCAFE, 0xBABE, 3, 45, 8)
	for _, constant := range []string{name, "java/lang/Object", "run", "(I)I", "Code"} {
		file = appendSized(append(file, textTag), []byte(constant))
	}
	file = append(file, classTag, 0, 1, classTag, 0, 2)
	file = appendU16(file, public, 6, 7, 0, 0)       // the class, its superclass, no interfaces and no fields
	file = appendU16(file, 1, publicStatic, 3, 4, 1) // one method, with one attribute
	file = appendSized(appendU16(file, 5, 0), attribute)
	return appendU16(file, 0)
}

func assemble(text string, labels map[string]int) (code []byte) {
	start := 0
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ";", " ")) {
		opcode, isOpcode := opcodes[word]
		number, notNumber := strconv.Atoi(word)
		switch {
		case isOpcode:
			start = len(code)
			code = append(code, opcode)
		case notNumber == nil:
			code = append(code, byte(number))
		case strings.HasSuffix(word, ":"):
			labels[strings.TrimSuffix(word, ":")] = len(code)
		case code[start] != opcodes["switch"]:
			code = appendU16(code, labels[word]-start)
		case len(code) == start+1:
			code = append(code, make([]byte, -len(code)&3)...)
			code = appendU16(code, 0, labels[word]-start, 0, 0, 0, 0) // the default, and the range from 0 to 0
		default:
			code = appendU16(code, 0, labels[word]-start)
		}
	}
	return code
}

func appendU16(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.BigEndian.AppendUint16(out, uint16(n))
	}
	return out
}

func appendSized(out, content []byte) []byte { return append(appendU16(out, len(content)), content...) }
