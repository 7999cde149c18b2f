package java_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
)

// repeated writes a line so many times, with its number in place of each #.
func repeated(count int, line string) string {
	var lines strings.Builder
	for i := range count {
		lines.WriteString(strings.ReplaceAll(line, "#", strconv.Itoa(i)) + "\n")
	}
	return lines.String()
}

// inHotLoop compiles a program that has some statements in two loops.
func inHotLoop(t *testing.T, statements string) java.Program {
	source := `public class Large {
		static int sum;
		public static void main(String[] args) {
			int n = args.length;
			for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {` + statements + "}}}"
	file := filepath.Join(t.TempDir(), "Large.java")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return java.Program{Classes: javatest.ReadClasses(t, javatest.Compile(t, "21", file)), Main: "Large"}
}

func timeToTranslate(t *testing.T, program java.Program) time.Duration {
	library := javatest.Library(t)
	start := time.Now()
	if _, err := java.Translate(library, program); err != nil {
		t.Fatal(err)
	}
	return time.Since(start)
}

func TestALargeMethodTranslatesInAboutTheSameTimeWhateverItsShape(t *testing.T) {
	const mostTimesSlower = 15
	branches := repeated(2600, "if (j > #) sum = 1;")
	plain := inHotLoop(t, branches)
	readAll := strings.ReplaceAll(repeated(16, "sum += a@[#];"), "@", "#")
	shapes := map[string]string{
		"nested loops":    repeated(60, "while (sum < n) {") + branches + repeated(60, "}"),
		"nested objects":  "Object[] link = null;" + repeated(5000, "link = new Object[] {link};"),
		"lasting objects": repeated(30, "int[] a# = new int[16];") + branches + repeated(30, readAll),
	}
	for name, statements := range shapes {
		t.Run(name, func(t *testing.T) {
			program := inHotLoop(t, statements)
			// A busy machine can spoil one try.
			for range 3 {
				took, usual := timeToTranslate(t, program), timeToTranslate(t, plain)
				t.Logf("it took %v, and a plain method %v", took, usual)
				if took < mostTimesSlower*usual {
					return
				}
			}
			t.Error("it is too slow")
		})
	}
}
