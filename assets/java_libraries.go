//go:build !dist

package assets

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed java/pom.xml java/sha256sums.txt
var javaPins embed.FS

// jdkPackages are those that are kept of OpenJDK's modules. A robot's source may name more than it can use.
var jdkPackages = []string{
	"java/",
	"javax/swing/",
	"javax/imageio/",
	"jdk/internal/",
	"sun/awt/geom/",
	"sun/nio/cs/",
	"sun/util/",
}

// prunedPackages lie within those, and no robot's source or code has a use for them.
var prunedPackages = []string{
	"javax/swing/plaf/basic/", "javax/swing/plaf/metal/", "javax/swing/plaf/multi/", "javax/swing/plaf/nimbus/",
	"javax/swing/plaf/synth/", "javax/swing/text/html/", "javax/swing/text/rtf/",
	"jdk/internal/jimage/", "jdk/internal/jrtfs/", "jdk/internal/org/",
}

var javaLibraries = &product{
	name:      "java-libraries",
	inputs:    []fs.FS{javaPins},
	generated: func() []byte { return fmt.Append(nil, jdkPackages, prunedPackages) },
	files:     []string{"jdk.jar", "robocode.jar", "ecj.jar"},
	build:     installJavaLibraries,
}

func installJavaLibraries(ctx context.Context, scratch, out string, progress io.Writer) error {
	pins, err := fs.Sub(javaPins, "java")
	if err != nil {
		return err
	}
	if err := os.CopyFS(scratch, pins); err != nil {
		return err
	}
	fmt.Fprintln(
		progress,
		"Installing Java's class library, Robocode's API and the Eclipse compiler with Maven (first run only)...",
	)
	if err := runJavaTool(ctx, scratch, "mvn", "--batch-mode", "--quiet"); err != nil {
		return err
	}
	if err := checkSums(scratch); err != nil {
		return err
	}
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	return errors.Join(
		os.Rename(filepath.Join(scratch, "robocode.api.jar"), filepath.Join(out, "robocode.jar")),
		os.Rename(filepath.Join(scratch, "ecj.jar"), filepath.Join(out, "ecj.jar")),
		writeArchive(filepath.Join(out, "jdk.jar"), func(archive *zip.Writer) error {
			return errors.Join(copyModule(archive, scratch, "java.base"), copyModule(archive, scratch, "java.desktop"))
		}),
	)
}

func checkSums(dir string) error {
	sums, err := os.ReadFile(filepath.Join(dir, "sha256sums.txt"))
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(sums)) {
		pinned, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		if sum := fmt.Sprintf("%x", sha256.Sum256(content)); sum != pinned {
			return fmt.Errorf("the %s that Maven brought has the hash %s, and not the pinned %s", name, sum, pinned)
		}
	}
	return nil
}

// copyModule copies the classes of one of OpenJDK's modules, unchanged, out of the jar that carries them.
// The terms of java.base go with them, for a release's notices.
func copyModule(archive *zip.Writer, dir, module string) error {
	jar, err := zip.OpenReader(filepath.Join(dir, module+".jar"))
	if err != nil {
		return err
	}
	defer jar.Close()
	for _, file := range jar.File {
		name := strings.TrimPrefix(file.Name, "META-INF/modules/"+module+"/")
		isLegal := module == "java.base" && strings.HasPrefix(name, "legal/")
		name, isCode := strings.CutPrefix(name, "classes/")
		if !isLegal && (!isCode || !isKeptClass(name)) {
			continue
		}
		file.Name = name
		if err := archive.Copy(file); err != nil {
			return err
		}
	}
	return nil
}

func isKeptClass(name string) bool {
	holdsIt := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	isKept := slices.ContainsFunc(jdkPackages, holdsIt) && !slices.ContainsFunc(prunedPackages, holdsIt)
	return isKept && strings.HasSuffix(name, ".class")
}

func writeArchive(path string, fill func(*zip.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(fill(archive), archive.Close(), file.Close())
}
