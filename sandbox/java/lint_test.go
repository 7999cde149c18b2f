//go:build lint

package java_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
)

func sourcesUnder(t *testing.T, folder string) (paths []string) {
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".java") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// TestLint is a part of `make lint`. It is a test because package assets knows where the libraries are.
func TestLint(t *testing.T) {
	javatest.Library(t)
	files, err := assets.Java(t.Context(), java.OverlaySource, nil)
	if err != nil {
		t.Fatal(err)
	}
	jars := t.TempDir()
	err = os.CopyFS(jars, files)
	if err != nil {
		t.Fatal(err)
	}
	classPath := filepath.Join(jars, "robocode.jar") + string(filepath.ListSeparator) + filepath.Join(jars, "ecj.jar")
	lint := func(name string, flags []string, sources []string) {
		t.Run(name, func(t *testing.T) {
			common := []string{"-Werror", "-encoding", "UTF-8", "-proc:none", "-cp", classPath, "-d", t.TempDir()}
			javatest.Tool(t, "javac", slices.Concat(common, flags, sources)...)
		})
	}

	// The overlay is Java 8 against a newer library, and keeps that library's fields and signatures.
	overlayFlags := []string{"-source", "8", "-target", "8", "-bootclasspath", filepath.Join(jars, "jdk.jar")}
	lint("overlay", append(overlayFlags, "-Xlint:all,-options,-classfile,-serial,-removal"), sourcesUnder(t, "overlay"))

	// Test programs do on purpose much that is unwise.
	unwise := "-serial,-divzero,-fallthrough,-finally,-lossy-conversions,-deprecation,-auxiliaryclass,-this-escape"
	programFlags := []string{"--release", "21", "-Xlint:all," + unwise}
	folders, _ := filepath.Glob("testdata/*")
	robots, _ := filepath.Glob("../../*/testdata/java*")
	for _, folder := range slices.Concat(folders, robots, []string{"../../sdk/starters/files"}) {
		sources := sourcesUnder(t, folder)
		if len(sources) > 0 {
			lint(folder, programFlags, sources)
		}
	}
}
