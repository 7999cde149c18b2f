// Package javatest compiles Java programs for tests, and runs them both on a real JVM and in the sandbox.
package javatest

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/meter"
)

var openLibrary = sync.OnceValues(func() (*java.Library, error) {
	files, err := assets.Java(context.Background(), java.OverlaySource, os.Stderr)
	if err != nil {
		return nil, err
	}
	return java.OpenLibrary(files)
})

// Library returns the class library. It skips the test if that cannot be installed.
func Library(t testing.TB) *java.Library {
	t.Helper()
	library, err := openLibrary()
	if errors.Is(err, assets.ErrNoJavaTools) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// oldestJDK is the first that compiles all that the translator takes.
const oldestJDK = 21

var jdkVersion = regexp.MustCompile(`javac (\d+)`)

// findJDK gives the folder of a JDK's programs, or "" if there is none that is new enough.
var findJDK = sync.OnceValue(func() string {
	candidates, _ := filepath.Glob("/usr/lib/jvm/*-2[1-9]*/bin/javac")
	slices.Reverse(candidates)
	for _, candidate := range append(candidates, "/usr/local/share/gunheat/jdk/bin/javac", "javac") {
		path, err := exec.LookPath(candidate)
		if err != nil {
			continue
		}
		printed, _ := exec.Command(path, "-version").CombinedOutput()
		found := jdkVersion.FindSubmatch(printed)
		if found == nil {
			continue
		}
		version, _ := strconv.Atoi(string(found[1]))
		if version >= oldestJDK {
			return filepath.Dir(path)
		}
	}
	return ""
})

// Tool runs one of a JDK's programs, and returns what it printed. It skips the test if there is no JDK.
func Tool(t testing.TB, name string, args ...string) string {
	t.Helper()
	if findJDK() == "" {
		t.Skip(
			"a JDK of version 21 or later is missing: micromamba create -p /usr/local/share/gunheat/jdk -c conda-forge openjdk",
		)
	}
	path := filepath.Join(findJDK(), name)
	var complaints strings.Builder
	tool := exec.CommandContext(t.Context(), path, args...)
	tool.Stderr = &complaints
	output, err := tool.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", name, err, output, &complaints)
	}
	return string(output)
}

// Compile compiles source files for a release of Java, and returns the folder of their classes.
func Compile(t testing.TB, release string, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	flags := []string{
		"-J-XX:TieredStopAtLevel=1",
		"-J-XX:+UseSerialGC",
		"--release",
		release,
		"-encoding",
		"UTF-8",
		"-nowarn",
		"-d",
		dir,
	}
	Tool(t, "javac", append(flags, files...)...)
	return dir
}

// ReadClasses returns the class files under a folder, by the names of their classes.
func ReadClasses(t testing.TB, dir string) map[string][]byte {
	t.Helper()
	classes := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if name, isClass := strings.CutSuffix(path, ".class"); isClass {
			classes[name], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return classes
}

// OnJVM returns what a main class prints on a real JVM, whose Math then gives the same bits as StrictMath.
func OnJVM(t testing.TB, dir, main string, arguments ...string) string {
	t.Helper()
	flags := []string{
		"-XX:TieredStopAtLevel=1",
		"-XX:+UseSerialGC",
		"-Xmx256m",
		"-XX:-ShowCodeDetailsInExceptionMessages",
		"-XX:+UnlockDiagnosticVMOptions",
		"-XX:-UseLibmIntrinsic",
		"-XX:+IgnoreUnrecognizedVMOptions",
		"-Dstdout.encoding=UTF-8",
		"-Duser.language=en",
		"-Duser.country=US",
		"-Duser.timezone=UTC",
		"-Djava.awt.headless=true",
		"-cp",
		dir,
		main,
	}
	return Tool(t, "java", append(flags, arguments...)...)
}

var profile = &sandbox.Profile{Limits: meter.JavaLimits}

// InSandbox translates a program and runs it. It returns what that printed, and why it ended if it failed.
func InSandbox(t testing.TB, program java.Program) (string, error) {
	t.Helper()
	translated, err := java.Translate(Library(t), program)
	if err != nil {
		return "", err
	}
	runtime, err := sandbox.NewRuntime(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer runtime.Close()
	loaded, err := runtime.Load(translated.Wasm, profile)
	if err != nil {
		return "", err
	}
	defer loaded.Release()

	var output strings.Builder
	instance, err := loaded.Start(sandbox.Config{Output: &output}, func(in *sandbox.Instance) error {
		in.Call("_start")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer instance.Close()
	// A guest can print only so much between two calls of Resume, so it gets its fuel in portions.
	const portion = 1_000_000
	spent := int64(0)
	for stop := sandbox.OutOfFuel; stop != sandbox.Ended && spent < math.MaxInt32*100; spent += portion {
		_, stop = instance.Resume(portion)
	}
	t.Logf("%s is %d kB, and used about %d million fuel", program.Main, len(translated.Wasm)/1000, spent/portion)
	return output.String(), instance.Err()
}
