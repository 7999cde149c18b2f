//go:build !dist

package assets

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// javaLibrary is the overlay, compiled, beside the libraries that it was compiled against.
func javaLibrary(overlay fs.FS) *product {
	return &product{
		name:      "java",
		inputs:    []fs.FS{javaPins, overlay},
		generated: javaLibraries.generated,
		files:     append([]string{"overlay.jar"}, javaLibraries.files...),
		build: func(ctx context.Context, scratch, out string, progress io.Writer) error {
			if err := linkJavaLibraries(ctx, out, progress); err != nil {
				return err
			}
			if err := os.CopyFS(filepath.Join(scratch, "source"), overlay); err != nil {
				return err
			}
			fmt.Fprintln(progress, "Compiling gunheat's part of the Java library (first run only)...")
			return compileOverlay(ctx, scratch, out)
		},
	}
}

// CheckJava installs nothing. It returns ErrNoJavaTools if the function Java would.
func CheckJava(overlay fs.FS) error {
	if javaLibrary(overlay).installed() {
		return nil
	}
	_, err := findJavaTool("java")
	if err == nil && !javaLibraries.installed() {
		_, err = findJavaTool("mvn")
	}
	return err
}

func linkJavaLibraries(ctx context.Context, out string, progress io.Writer) error {
	libraries, err := javaLibraries.dir(ctx, progress)
	if err != nil {
		return err
	}
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	for _, name := range javaLibraries.files {
		if err := os.Link(filepath.Join(libraries, name), filepath.Join(out, name)); err != nil {
			return err
		}
	}
	return nil
}

// compileOverlay uses the pinned compiler, so that the same code and the same fuel come out everywhere.
// It compiles for Java 8, the last version in which a class may be put into java.lang.
func compileOverlay(ctx context.Context, scratch, out string) error {
	classPath := filepath.Join(out, "robocode.jar") + string(filepath.ListSeparator) + filepath.Join(out, "ecj.jar")
	err := runJavaTool(
		ctx,
		scratch,
		"java",
		"-XX:TieredStopAtLevel=1",
		"-XX:+UseSerialGC",
		"-jar",
		filepath.Join(out, "ecj.jar"),
		"-8",
		"-encoding",
		"UTF-8",
		"-nowarn",
		"-proc:none",
		"-d",
		"classes",
		"-bootclasspath",
		filepath.Join(out, "jdk.jar"),
		"-classpath",
		classPath,
		"source",
	)
	if err != nil {
		return err
	}
	return writeArchive(filepath.Join(out, "overlay.jar"), func(archive *zip.Writer) error {
		return archive.AddFS(os.DirFS(filepath.Join(scratch, "classes")))
	})
}

func findJavaTool(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%w, and there is no %s on PATH", ErrNoJavaTools, name)
	}
	return path, nil
}

func runJavaTool(ctx context.Context, dir, name string, args ...string) error {
	path, err := findJavaTool(name)
	if err != nil {
		return err
	}
	tool := exec.CommandContext(ctx, path, args...)
	tool.Dir = dir
	// Maven's children may outlive it and hold its output open.
	tool.WaitDelay = time.Second
	if output, err := tool.CombinedOutput(); err != nil {
		return fmt.Errorf("prepare the Java library: %s failed (%w)\n%s", name, err, bytes.TrimSpace(output))
	}
	return nil
}
