package classfile_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
)

// sample has a branch, a switch, a wide instruction and a handler.
var sample = javatest.Assemble("Sample", `
	iload 0; ifeq done
	wide iinc 0 0 0 1
	iload 0; switch done done
done:	iconst_1; ireturn`, "0 done done")

func decodeAll(content []byte) error {
	class, err := classfile.Parse(content, nil)
	if err != nil {
		return err
	}
	for _, method := range class.Methods {
		if _, err := method.Code(); err != nil {
			return err
		}
	}
	return nil
}

func TestAFileThatIsCutAnywhereIsRefused(t *testing.T) {
	if err := decodeAll(sample); err != nil {
		t.Fatal(err)
	}
	for length := range len(sample) {
		if err := decodeAll(sample[:length]); err == nil {
			t.Errorf("the first %d bytes pass for a class", length)
		}
	}
}

func TestANewerJavaIsNamed(t *testing.T) {
	newer := slices.Clone(sample)
	newer[7] = 69
	err := decodeAll(newer)
	if err == nil ||
		!strings.Contains(err.Error(), "for Java 25, and gunheat runs up to Java 21") {
		t.Error(err)
	}
}

func TestTextIsReadInBothKindsOfUTF8(t *testing.T) {
	want := utf16.Encode([]rune("a\x00ë戦😀"))
	for _, text := range []classfile.Text{"a\x00ë戦😀", "a\xc0\x80ë戦\xed\xa0\xbd\xed\xb8\x80"} {
		if got := text.Units(); !slices.Equal(got, want) {
			t.Errorf("%q gives %x", text, got)
		}
	}
}

// FuzzParse demands that whatever is accepted has well-formed descriptors, and jumps only to its own instructions.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, content []byte) {
		class, err := classfile.Parse(content, nil)
		if err != nil {
			return
		}
		for _, method := range class.Methods {
			if _, result := classfile.SplitDescriptor(method.Descriptor); result == "" {
				t.Errorf("a method has the descriptor %q", method.Descriptor)
			}
			if method.Code == nil {
				continue
			}
			code, err := method.Code()
			if err != nil {
				continue
			}
			for _, in := range code.Instructions {
				if in.Target < 0 || in.Target >= len(code.Instructions) {
					t.Errorf("an instruction jumps to %d of %d", in.Target, len(code.Instructions))
				}
			}
		}
	})
}
