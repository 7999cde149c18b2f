package java

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// CompilerModule is what the compiler imports the functions of gunheat.compiler.Host from.
const CompilerModule = "gunheat_compiler"

const ecjFolder = "org/eclipse/jdt/internal/compiler"

// ecjResourceFolders hold the parser's tables, the letters of Java 8 and of Java 21, and the messages.
var ecjResourceFolders = []string{"", "/parser", "/parser/unicode6_2", "/parser/unicode15", "/problem"}

// TranslateCompiler makes a module of ecj, the Eclipse compiler, and our driver for it. Package ecj runs it.
func TranslateCompiler(library *Library) (Result, error) {
	resources := map[string][]byte{}
	err := fs.WalkDir(library.ecj, ecjFolder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".class" {
			return err
		}
		if slices.Contains(ecjResourceFolders, strings.TrimPrefix(path.Dir(name), ecjFolder)) {
			resources[name], err = fs.ReadFile(library.ecj, name)
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	// The compiler takes the place of Robocode's API, so no robot can reach it.
	withCompiler := &Library{overlay: library.overlay, jdk: library.jdk, robocode: library.ecj}
	return Translate(withCompiler, Program{Main: "gunheat/compiler/Driver", Resources: resources})
}

// API gives the archives of the classes that a robot's source is compiled against, in the order of search.
// The overlay comes last, for the few classes that it adds to the library.
func (l *Library) API() []fs.FS { return []fs.FS{l.jdk, l.robocode, l.overlay} }
