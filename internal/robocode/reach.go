package robocode

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gunheat/gunheat/internal/lazy"
	"github.com/gunheat/gunheat/internal/source"
)

var (
	javaWord = lazy.Regexp(`[\pL\pN_]+`)
	// packageLine finds the package that a file declares.
	packageLine = lazy.Regexp(`\bpackage\s+([\pL\pN_$.]+)\s*;`)
	// commentOrQuote finds quoted text too, in which two slashes start no comment.
	commentOrQuote = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')`)
	// topLevelType finds the types that a file declares, which need not all be named after it.
	topLevelType = lazy.Regexp(`(?m)^(?:[a-z]+ )*(?:class|interface|enum|record)\s+([\pL\pN_]+)`)
)

// WithoutComments gives the code of a Java source file, with every kind of space as a plain one.
func WithoutComments(content []byte) []byte {
	text := bytes.Map(plainIfSpace, source.Text(content))
	return commentOrQuote.ReplaceAll(text, []byte("$1 "))
}

func plainIfSpace(r rune) rune {
	if unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

// PackageOf gives the package that some code without comments declares, or "".
func PackageOf(code []byte) string {
	declared := packageLine().FindSubmatch(code)
	if declared == nil {
		return ""
	}
	return string(declared[1])
}

// Alone shows only those files under top that a loose robot refers to, which are what Robocode's packer takes.
// So an upload of them holds no other bot, and does not change when another does.
func Alone(folder fs.FS, top, robot string) (fs.FS, error) {
	var files []string
	err := fs.WalkDir(folder, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != top && source.IsClutter(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && mayBelongToRobot(name):
			files = append(files, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	main := mainFile(folder, files, top, robot)
	return onlyFiles{folder, filesOfRobot(folder, files, main, robot)}, nil
}

// mainFile finds where a robot's own class lies. The path may lack its extension.
func mainFile(folder fs.FS, files []string, top, robot string) string {
	inPackage := path.Join(top, strings.ReplaceAll(robot, ".", "/"))
	if slices.Contains(files, inPackage+".java") || slices.Contains(files, inPackage+".class") {
		return inPackage
	}
	// Source may lie in any folder, under any name.
	class := lastPart(robot)
	packageName := strings.TrimSuffix(strings.TrimSuffix(robot, class), ".")
	declaration := regexp.MustCompile(`\bclass\s+` + regexp.QuoteMeta(class) + `[\s{<]`)
	for _, name := range files {
		code := sourceOf(folder, name)
		if PackageOf(code) == packageName && declaration.Match(code) {
			return name
		}
	}
	// A class file may lie at the top, outside its package's folder.
	return path.Join(top, class)
}

// mayBelongToRobot leaves out whatever could be a bot by itself.
func mayBelongToRobot(name string) bool {
	language := source.LanguageOf(name)
	isArchive := source.ArchiveEnding(name) != "" || hasExtension(name, ".jar")
	isOtherBot := isArchive || language != "" && language != source.Java
	return !isOtherBot || isLibrary(name) || strings.Contains(name, ".data/")
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

func isLibrary(name string) bool {
	return hasExtension(name, ".jar") && slices.Contains([]string{"lib", "libs"}, path.Base(path.Dir(name)))
}

// ownerOf gives the folder and the class that a file goes with: a/B.java, a/B$1.class and a/B.data/c all give a and B.
// So does a/$B$C.class, as Gson names its own.
func ownerOf(name string) (folder, class string) {
	name, _, _ = strings.Cut(name, ".data/")
	base := strings.TrimLeft(path.Base(name), "$")
	class, _, _ = strings.Cut(strings.ReplaceAll(base, "$", "."), ".")
	return path.Dir(name), class
}

// filesOfRobot follows the words in a robot's code to the files that they name, and so on from those.
// A file in another folder counts only if the code also names that folder, or the package that the file declares.
func filesOfRobot(folder fs.FS, files []string, main, robot string) map[string]bool {
	home, mainClass := ownerOf(main)
	words := map[string]bool{mainClass: true}
	for _, word := range javaWord().FindAllString(robot, -1) {
		words[word] = true
	}
	isWord := func(word string) bool { return words[word] }
	namesPackageOf := func(name string) bool {
		packageName := PackageOf(sourceOf(folder, name))
		return words[lastPart(packageName)]
	}
	kept := map[string]bool{}
	reached := map[string]bool{home: true}
	declared := map[string][]string{}
	for grew := true; grew; {
		grew = false
		for _, name := range files {
			if kept[name] {
				continue
			}
			inFolder, class := ownerOf(name)
			if reached[inFolder] && declared[name] == nil {
				declared[name] = typesOf(folder, name)
			}
			isNear := reached[inFolder] || words[path.Base(inFolder)] || !strings.Contains(robot, ".")
			isNamed := words[class] && (isNear || namesPackageOf(name))
			declaresNamedType := slices.ContainsFunc(declared[name], isWord)
			if !isNamed && !declaresNamedType && !isLibrary(name) {
				continue
			}
			kept[name] = true
			reached[inFolder] = true
			grew = true
			for _, word := range javaWord().FindAll(codeOf(folder, name), -1) {
				words[string(word)] = true
			}
		}
	}
	return kept
}

// sourceOf gives the code of a source file, and nothing for any other.
func sourceOf(folder fs.FS, name string) []byte {
	if !hasExtension(name, ".java") {
		return nil
	}
	return codeOf(folder, name)
}

// typesOf lists the types that a source file declares. The list is never nil.
func typesOf(folder fs.FS, name string) []string {
	types := []string{}
	for _, found := range topLevelType().FindAllSubmatch(sourceOf(folder, name), -1) {
		types = append(types, string(found[1]))
	}
	return types
}

// codeOf gives the part of a file that can name a class. If it cannot be read, packing it reports that.
func codeOf(folder fs.FS, name string) []byte {
	isSource := hasExtension(name, ".java")
	if !isSource && !hasExtension(name, ".class") {
		return nil
	}
	content, _ := readUpTo(folder, name, source.MaxUploadBytes)
	if isSource {
		return WithoutComments(content)
	}
	return content
}

// onlyFiles lists no files but some.
type onlyFiles struct {
	fs.FS
	kept map[string]bool
}

func (f onlyFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && !f.kept[path.Join(name, entry.Name())]
	}), err
}
