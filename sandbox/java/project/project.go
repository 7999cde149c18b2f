// Package project makes sense of a Java upload: which of its files are code, which robot is meant,
// and which files are that robot's data. An upload may be a jar, Robocode's folder of robots, or a
// project of Eclipse, Maven or Gradle.
package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
)

// maxJarBytes bounds the jars among a project's files, unpacked and together.
const maxJarBytes = 64 << 20

// Project is a Java upload, sorted. It is plain data, so that it can be sent to a child process.
type Project struct {
	// Name is the upload's. Choice is the robot that was asked for, if any, with or without its version.
	Name, Choice string
	// Sources is empty if there is nothing to compile.
	Sources []Source
	// Compiled holds the classes that were made of the Sources, by name.
	Compiled map[string][]byte
	// Folders holds the upload's own files first, and then those of each jar among them.
	Folders []Folder
}

// Folder is the files of an upload or of a jar, by path, without source and jars.
type Folder struct {
	// Jar is the name of the jar that they came in, if they did.
	Jar   string
	Files map[string][]byte
}

// Read sorts an upload's files. It parses no class, and no more of a source file than its outline.
func Read(upload *source.Project) (*Project, *source.Diagnostic) {
	own := Folder{Files: maps.Clone(upload.Data)}
	if upload.IsJar() {
		own.Jar = upload.Name
	}
	p := &Project{Name: upload.Name, Choice: upload.Robot, Folders: []Folder{own}}
	room := uint64(maxJarBytes)
	types := 0
	hasClasses := false
	for _, name := range slices.Sorted(maps.Keys(upload.Sources)) {
		content := upload.Sources[name]
		switch {
		case inTestFolder(name):
		case hasExtension(name, ".class"):
			own.Files[name] = content
			hasClasses = true
		case hasExtension(name, ".java"):
			file, err := outline(name, content, maxTypes-types)
			if err != nil {
				return nil, &source.Diagnostic{File: name, Severity: source.Error, Message: err.Error()}
			}
			types += len(file.Types)
			p.addSource(file)
		case upload.IsJar():
			// To Robocode, a jar inside a jar is data.
			own.Files[name] = content
		default:
			files, problem := source.ReadJar(name, content, &room)
			if problem != nil {
				return nil, problem
			}
			p.Folders = append(p.Folders, Folder{Jar: name, Files: files})
		}
	}
	if upload.IsJar() && hasClasses {
		p.Sources = nil
	}
	return p, nil
}

func (p *Project) addSource(file Source) {
	if !file.isTest && path.Base(file.Path) != "module-info.java" {
		p.Sources = append(p.Sources, file)
	}
}

// testFolders are where Maven and Gradle keep tests. A package may well be called test, so that alone says nothing.
var testFolders = []string{"/test/java/", "/test/resources/", "/test-classes/", "/classes/java/test/"}

func inTestFolder(name string) bool {
	return slices.ContainsFunc(testFolders, func(folder string) bool { return strings.Contains("/"+name, folder) })
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

func dotted(class string) string { return strings.ReplaceAll(class, "/", ".") }

// chosenClass is the Choice as a class's name, with slashes.
func (p *Project) chosenClass() string {
	class, _, _ := strings.Cut(p.Choice, " ")
	return strings.ReplaceAll(class, ".", "/")
}

// Roots lists the files that must be compiled. For a chosen robot that is only its own, since the compiler
// finds the rest as it needs them: a mistake in some other robot of the folder does not stop it.
func (p *Project) Roots() []string {
	var roots []string
	chosenHasClass := false
	for _, file := range p.Sources {
		if slices.Contains(file.Types, p.chosenClass()) {
			return []string{file.Path}
		}
		roots = append(roots, file.Path)
	}
	if p.Choice != "" {
		_, chosenHasClass = p.ClassPath()[p.chosenClass()]
	}
	if chosenHasClass {
		return nil
	}
	return roots
}

// ClassPath gives the ready classes that source may use, by name: those of jars, and those that lie
// in the source's own folders. Any others are an editor's output, which may be stale.
func (p *Project) ClassPath() map[string][]byte {
	classes := map[string][]byte{}
	for i, folder := range slices.Backward(p.Folders) {
		var top root
		if i == 0 && len(p.Sources) > 0 {
			top = p.Sources[0].root()
		}
		for name, content := range folder.Files {
			inner, isInside := top.nameOf(name)
			if isInside && hasExtension(name, ".class") {
				classes[strings.TrimSuffix(inner, path.Ext(inner))] = content
			}
		}
	}
	return classes
}

// SourceOf returns the path of the file that a class file names as its source, such as sample/Walls.java.
// It is empty if the project has no such file.
func (p *Project) SourceOf(named string) string {
	for _, file := range p.Sources {
		if path.Join(file.Package, path.Base(file.Path)) == named {
			return file.Path
		}
	}
	return ""
}

// root says where the top package lies: the files under folder are those under the package inner.
// An upload of one package's folder has no folder for the packages above it.
type root struct{ folder, inner string }

// rootOf works that out from one file whose package is known.
func rootOf(file, packageName string) root {
	folder := path.Dir(file)
	inner := path.Clean(packageName)
	for folder != "." && path.Base(folder) == path.Base(inner) {
		folder = path.Dir(folder)
		inner = path.Dir(inner)
	}
	return root{asPrefix(folder), asPrefix(inner)}
}

func asPrefix(folder string) string {
	if folder == "." {
		return ""
	}
	return folder + "/"
}

// nameOf gives the path that a file would have in a jar.
func (r root) nameOf(file string) (name string, isInside bool) {
	rest, isInside := strings.CutPrefix(file, r.folder)
	return r.inner + rest, isInside
}
