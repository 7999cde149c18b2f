package java_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
	"github.com/gunheat/gunheat/sandbox/meter"
)

var assembled = map[string][]byte{
	// A finally block inside a loop, as compilers wrote it before Java 6. It runs after an exception too, and has one of its own.
	"Subroutines": javatest.Assemble("Subroutines", `
		iconst_1; istore 1
	again:	bipush 60; iload 0; bipush 3; isub; idiv; iload 1; iadd; istore 1
	tried:	jsr outer
		iinc 0 -1; iload 0; ifgt again
		jsr outer
		iload 1; ireturn
	caught:	pop; jsr outer
		iload 1; bipush -1; imul; ireturn
	outer:	astore 2; iinc 1 7; jsr inner; jsr inner; ret 2
	inner:	astore 3; iload 1; bipush 3; imul; istore 1; ret 3`, "again tried caught"),

	// A loop with two entries, as an obfuscator may write it.
	"Tangled": javatest.Assemble("Tangled", `
		iconst_1; istore 1
		iload 0; iconst_1; iand; switch first second
	first:	iload 1; bipush 3; imul; istore 1
	second:	iinc 1 5; iinc 0 -1; iload 0; ifgt first
		iload 1; ireturn`),

	// Values stay on the stack across a branch, and change places.
	"Shuffled": javatest.Assemble("Shuffled", `
		bipush 100; bipush 7; iload 0; dup2_x1; dup_x2; ifeq skip
		swap
	skip:	isub; imul; isub; isub; wide iinc 0 0 1 0; iload 0; iadd; ireturn`),
}

func compileCaller(t testing.TB) string {
	dir := javatest.Compile(t, "8", "testdata/bytecode/Caller.java")
	for name, content := range assembled {
		if err := os.WriteFile(filepath.Join(dir, name+".class"), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestBytecodeThatOnlyOldCompilersAndObfuscatorsWriteRunsAsOnAJVM(t *testing.T) {
	dir := compileCaller(t)
	want := javatest.OnJVM(t, dir, "Caller")
	got, err := javatest.InSandbox(t, java.Program{Classes: javatest.ReadClasses(t, dir), Main: "Caller"})
	if err != nil || got != want || strings.Count(want, "\n") != 7 {
		t.Errorf("it ends with %v, and prints\n%s\nbut a JVM prints\n%s", err, got, want)
	}
}

// A damaged class must give an error for its author, or a module. It must never stop the translator itself.
func TestDamagedClassesAreRefusedOrTranslated(t *testing.T) {
	library := javatest.Library(t)
	whole := javatest.ReadClasses(t, javatest.Compile(t, "21", "testdata/language/Modern.java"))
	chance := rand.New(rand.NewPCG(1, 2))
	original := whole["Modern"]
	refused := 0
	const tries = 60
	for range tries {
		damaged := slices.Clone(original)
		// The code and the bootstrap methods are in the second half.
		damaged[len(damaged)/2+chance.IntN(len(damaged)/2)] = byte(chance.IntN(200))
		whole["Modern"] = damaged
		translated, err := java.Translate(library, java.Program{Classes: whole, Main: "Modern"})
		if _, isProblem := errors.AsType[classes.Problem](err); isProblem {
			refused++
		} else if _, err := meter.Rewrite(translated.Wasm, meter.JavaLimits); err != nil {
			t.Error(err)
		}
	}
	if refused == 0 || refused == tries {
		t.Errorf("%d of %d were refused", refused, tries)
	}
}
