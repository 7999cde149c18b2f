package lang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sdk"
)

// goPackage is one folder of a Go bot.
type goPackage struct {
	dir, importPath string
	files           []string
	isMain          bool
	imports         []goImport
}

type goImport struct {
	path string
	at   token.Position
}

// goPlan finds the order in which to compile a bot's packages.
type goPlan struct {
	job        *job
	module     string
	isStandard func(importPath string) bool
	byDir      map[string]*goPackage
	// started holds the packages whose imports have been looked at, and ordered those that are done.
	started map[*goPackage]bool
	ordered []*goPackage
}

var moduleLine = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"=]+)`)

// planGo lists the packages that the bot needs, each after those that it imports.
func planGo(j *job, isStandard func(importPath string) bool) []*goPackage {
	plan := &goPlan{
		job:        j,
		module:     "bot",
		isStandard: isStandard,
		byDir:      readGoPackages(j),
		started:    map[*goPackage]bool{},
	}
	if match := moduleLine.FindSubmatch(j.project.Sources["go.mod"]); match != nil {
		plan.module = string(match[1])
	}
	var mains []*goPackage
	for _, dir := range slices.Sorted(maps.Keys(plan.byDir)) {
		if p := plan.byDir[dir]; p.isMain {
			mains = append(mains, p)
		}
	}
	if top := plan.byDir["."]; slices.Contains(mains, top) {
		mains = []*goPackage{top}
	}
	switch len(mains) {
	case 0:
		j.fail("there is no bot here: its files must begin with package main")
	case 1:
		mains[0].importPath = "main"
		plan.add(mains[0])
	default:
		j.fail(
			"%s and %s could each be where the bot starts: leave only one package main",
			mains[0].files[0],
			mains[1].files[0],
		)
	}
	return plan.ordered
}

func readGoPackages(j *job) map[string]*goPackage {
	byDir := map[string]*goPackage{}
	files := j.sourceFiles()
	for _, name := range files {
		text := j.project.Sources[name]
		if len(files) > 1 && !isBuilt(name, text) {
			continue
		}
		dir := path.Dir(name)
		p := cmp.Or(byDir[dir], &goPackage{dir: dir})
		byDir[dir] = p
		p.files = append(p.files, name)
		// A syntax error is left to the compiler, which words it better.
		positions := token.NewFileSet()
		header, err := parser.ParseFile(positions, name, text, parser.ImportsOnly)
		unreadableAtTop := err != nil && dir == "."
		p.isMain = p.isMain || header.Name.Name == "main" || unreadableAtTop
		for _, spec := range header.Imports {
			if importPath, err := strconv.Unquote(spec.Path.Value); err == nil {
				p.imports = append(p.imports, goImport{importPath, positions.PositionFor(spec.Path.Pos(), false)})
			}
		}
	}
	return byDir
}

// isBuilt is false for tests, and for files whose name or build constraint is for another system.
func isBuilt(name string, text []byte) bool {
	base := strings.TrimSuffix(path.Base(name), path.Ext(name)) + ".go"
	target := build.Context{
		GOOS: "wasip1", GOARCH: "wasm", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
	}
	matches, err := target.MatchFile("", base)
	return (matches || err != nil) && !strings.HasSuffix(base, "_test.go")
}

func (plan *goPlan) add(p *goPackage) {
	plan.started[p] = true
	for _, wanted := range p.imports {
		if problem := plan.follow(wanted.path); problem != "" {
			plan.job.reportAtByte(source.Diagnostic{
				File: wanted.at.Filename, Line: wanted.at.Line, Column: wanted.at.Column, Severity: source.Error,
				Message: fmt.Sprintf("cannot import %q: %s", wanted.path, problem),
			})
		}
	}
	plan.ordered = append(plan.ordered, p)
}

// follow adds an imported package of the bot's own, or says what is wrong with the import.
func (plan *goPlan) follow(importPath string) (problem string) {
	dir, isOwn := strings.CutPrefix(importPath+"/", plan.module+"/")
	p := plan.byDir[path.Clean(dir)]
	switch {
	case importPath == sdk.GoImportPath || importPath == "unsafe":
	case isOwn && p != nil && p.isMain:
		return "it is a program, not a package"
	case isOwn && p != nil && !plan.started[p]:
		p.importPath = importPath
		plan.add(p)
	case isOwn && p != nil && !slices.Contains(plan.ordered, p):
		return "the packages import each other in a cycle"
	case isOwn && p != nil:
	case filepath.IsLocal(importPath) && !strings.Contains(importPath, "internal") && plan.isStandard(importPath):
	case isOwn:
		return "the bot has no such folder of Go files"
	case path.Base(importPath) == "gunheat":
		return "the SDK is " + strconv.Quote(sdk.GoImportPath)
	default:
		return fmt.Sprintf("a bot can import the SDK, its own folders as %q, "+
			"and the parts of the standard library that compute", plan.module+"/FOLDER")
	}
	return ""
}

var (
	embedLine    = regexp.MustCompile(`(?m)^\s*//go:embed\s(.*)`)
	embedPattern = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\S+")
)

// These bound the cost of matching each pattern against each file.
const maxEmbedPatterns, maxEmbedPatternBytes = 256, 256

// goEmbeds is the compiler's form of what each go:embed pattern stands for.
type goEmbeds struct {
	Patterns map[string][]string
	Files    map[string]string
}

// embeds matches patterns against the bot's data files by name, so none can lead anywhere else.
func (p *goPackage) embeds(j *job, src string) goEmbeds {
	var patterns []string
	for _, name := range p.files {
		for _, line := range embedLine.FindAllSubmatch(j.project.Sources[name], maxEmbedPatterns) {
			patterns = append(patterns, embedPattern.FindAllString(string(line[1]), maxEmbedPatterns-len(patterns))...)
		}
	}
	embeds := goEmbeds{map[string][]string{}, map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(j.project.Data)) {
		inner, inside := strings.CutPrefix(name, p.dir+"/")
		if !inside && p.dir != "." {
			continue
		}
		for _, pattern := range patterns {
			pattern = strings.Trim(pattern, "\"`")
			if matchesOrHolds(strings.TrimPrefix(pattern, "all:"), inner) {
				embeds.Patterns[pattern] = append(embeds.Patterns[pattern], inner)
				embeds.Files[inner] = filepath.Join(src, name)
			}
		}
	}
	return embeds
}

// matchesOrHolds says whether a pattern matches a file, or a folder that it is in.
func matchesOrHolds(pattern, name string) bool {
	for ; name != "." && len(pattern) <= maxEmbedPatternBytes; name = path.Dir(name) {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}
