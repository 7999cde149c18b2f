package lang

import (
	"path"
	"regexp"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/module"
)

// codingLine is Python's way to declare an encoding, in one of a file's first two lines.
var codingLine = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+`)

// packPython leaves syntax to the interpreter, which checks it when the module is first loaded.
func packPython(project *source.Project) *module.Module {
	// Python imports only files that end in lower-case .py.
	importable := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) + ".py" }
	scripts := map[string]module.Script{}
	for name, text := range project.Sources {
		if _, taken := project.Sources[importable(name)]; !taken || name == importable(name) {
			// The text is UTF-8 by now, whatever it says of itself.
			scripts[importable(name)] = module.Script{Code: codingLine.ReplaceAllString(string(text), "${1}utf-8")}
		}
	}
	return &module.Module{Entry: importable(project.Entry), Scripts: scripts}
}
