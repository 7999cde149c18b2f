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
func inHotLoop(t testing.TB, statements string) java.Program {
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

func timeToTranslate(t testing.TB, program java.Program) time.Duration {
	library := javatest.Library(t)
	start := time.Now()
	if _, err := java.Translate(library, program); err != nil {
		t.Fatal(err)
	}
	return time.Since(start)
}

// BenchmarkLargeMethods translates methods of awkward shapes, each beside a plain one of about the same size.
func BenchmarkLargeMethods(b *testing.B) {
	const mostTimesSlower = 15
	branches := repeated(2600, "if (j > #) sum = 1;")
	plain := inHotLoop(b, branches)
	readAll := strings.ReplaceAll(repeated(16, "sum += a@[#];"), "@", "#")
	shapes := map[string]string{
		"nested loops":    repeated(60, "while (sum < n) {") + branches + repeated(60, "}"),
		"nested objects":  "Object[] link = null;" + repeated(5000, "link = new Object[] {link};"),
		"lasting objects": repeated(30, "int[] a# = new int[16];") + branches + repeated(30, readAll),
	}
	for name, statements := range shapes {
		b.Run(name, func(b *testing.B) {
			program := inHotLoop(b, statements)
			var took, usual time.Duration
			for b.Loop() {
				took += timeToTranslate(b, program)
				usual += timeToTranslate(b, plain)
			}
			b.ReportMetric(float64(took)/float64(usual), "times-plain")
			if took > mostTimesSlower*usual {
				b.Errorf("it took %v, and a plain method %v", took, usual)
			}
		})
	}
}
