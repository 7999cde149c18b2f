package java_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
)

// sameAsOnAJVM runs each program of a folder on a JVM and here, and compares what they print. It runs
// each again with a collection at every allocation, unless its name says that it allocates too much for that.
func sameAsOnAJVM(t *testing.T, folder, release string) {
	files, _ := filepath.Glob(filepath.Join("testdata", folder, "*.java"))
	dir := javatest.Compile(t, release, files...)
	classes := javatest.ReadClasses(t, dir)
	for _, file := range files {
		main := strings.TrimSuffix(filepath.Base(file), ".java")
		t.Run(main, func(t *testing.T) {
			want := javatest.OnJVM(t, dir, main)
			if want == "" {
				t.Fatal("it prints nothing")
			}
			for _, collectAlways := range []bool{false, true} {
				if collectAlways && strings.HasPrefix(main, "Heavy") {
					continue
				}
				got, err := javatest.InSandbox(
					t,
					java.Program{Classes: classes, Main: main, CollectAlways: collectAlways},
				)
				if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); err != nil || diff != "" {
					t.Fatalf("collecting always: %v; it ended with %v (-JVM +here):\n%s", collectAlways, err, diff)
				}
			}
		})
	}
}

func TestTheLanguageWorksAsOnAJVM(t *testing.T) { sameAsOnAJVM(t, "language", "21") }

// A JVM makes these objects at first, so there is nothing to compare with.
func TestTemporaryObjectsInHotLoopsTakeNoMemory(t *testing.T) {
	dir := javatest.Compile(t, "21", filepath.Join("testdata", "speed", "Temporaries.java"))
	got, err := javatest.InSandbox(t, java.Program{Classes: javatest.ReadClasses(t, dir), Main: "Temporaries"})
	want := "temporaries took memory: false\nkept points took memory: true\n"
	if err != nil || got != want {
		t.Fatalf("it printed %q and ended with %v; want %q", got, err, want)
	}
}
