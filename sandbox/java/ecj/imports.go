package ecj

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/java/project"
)

// jdkImport matches an import from any part of a JDK, old or new.
var jdkImport = regexp.MustCompile(`\bimport\s+(static\s+)?(javax?|jdk|sun|com\.sun|org\.(omg|w3c|xml))\.[\w.*]+\s*;`)

// withoutMissingImports takes out the imports of those parts of a JDK that the library lacks. Editors
// leave such lines behind, and a robot that never uses them compiles in Robocode.
func withoutMissingImports(
	files *project.Project,
	mistakes []source.Diagnostic,
) (mended *project.Project, changed bool) {
	copied := *files
	copied.Sources = slices.Clone(files.Sources)
	for _, mistake := range mistakes {
		i := slices.IndexFunc(copied.Sources, func(file project.Source) bool { return file.Path == mistake.File })
		if i < 0 || !strings.HasPrefix(mistake.Message, "The import ") {
			continue
		}
		lines := bytes.Split(copied.Sources[i].Text, []byte("\n"))
		line := lines[mistake.Line-1]
		if jdkImport.Match(line) {
			lines[mistake.Line-1] = jdkImport.ReplaceAll(line, nil)
			copied.Sources[i].Text = bytes.Join(lines, []byte("\n"))
			changed = true
		}
	}
	return &copied, changed
}
