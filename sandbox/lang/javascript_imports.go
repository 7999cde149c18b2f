package lang

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/go-sourcemap/sourcemap"
	"golang.org/x/text/unicode/norm"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/module"
)

// scriptImport is a path that a script imports, and where its author wrote it.
type scriptImport struct {
	path         string
	line, column int
}

var requireCall = regexp.MustCompile(`(?:^|[^\w.$]|\.\.\.)require\(("(?:[^"\\]|\\.)*")\)`)

// findImports reads esbuild's output, where every import has become a call of require. The source
// map tells a real call from the same words in a string or comment: it leads back to the path.
func findImports(script module.Script, original []byte) []scriptImport {
	places, err := sourcemap.Parse("", script.SourceMap)
	if err != nil {
		// The script failed to build, or has no code.
		return nil
	}
	// Source maps count columns in UTF-16.
	var lines [][]uint16
	for line := range strings.SplitSeq(lineSeparators.Replace(string(original)), "\n") {
		lines = append(lines, inUTF16(line))
	}
	var imports []scriptImport
	for i, code := range strings.Split(script.Code, "\n") {
		offset, units := 0, 0
		for _, match := range requireCall.FindAllStringSubmatchIndex(code, -1) {
			units, offset = units+len(inUTF16(code[offset:match[2]])), match[2]
			wanted := unquote(code[match[2]:match[3]])
			_, _, line, quote, placed := places.Source(i+1, units)
			if placed && line <= len(lines) && isQuotedAt(lines[line-1], quote, inUTF16(wanted)) {
				imports = append(imports, scriptImport{wanted, line, quote + 1})
			}
		}
	}
	return imports
}

// lineSeparators also end a line in JavaScript.
var lineSeparators = strings.NewReplacer("\u2028", "\n", "\u2029", "\n")

func inUTF16(text string) []uint16 { return utf16.Encode([]rune(text)) }

func isQuotedAt(line []uint16, at int, text []uint16) bool {
	end := at + 1 + len(text)
	return end < len(line) && line[at] == line[end] && slices.Equal(line[at+1:end], text)
}

// unquote reads a string as esbuild prints it. There \xE9 is a letter, where Go would see a byte.
func unquote(literal string) string {
	text, err := strconv.Unquote(strings.NewReplacer(`\\`, `\\`, `\x`, `\u00`).Replace(literal))
	if err != nil {
		return literal
	}
	return text
}

// resolveImport follows TypeScript's rules: the extension or /index may be left out, and .js may stand for .ts.
func resolveImport(j *job, from, wanted string) (string, error) {
	if first, _, _ := strings.Cut(wanted, "/"); first != "." && first != ".." {
		if _, err := resolveImport(j, from, "./"+wanted); err == nil {
			return "", fmt.Errorf("cannot import %q: for the bot's own file, write %q", wanted, "./"+wanted)
		}
		return "", fmt.Errorf(
			`cannot import %q: a bot can import only "gunheat" and its own files, not npm packages or Node's modules`,
			wanted,
		)
	}
	target := path.Join(path.Dir(from), norm.NFC.String(wanted))
	if j.has(target) && source.LanguageOf(target) == "" && !strings.EqualFold(path.Ext(target), ".json") {
		return "", fmt.Errorf(
			`cannot import %q, which is neither code nor JSON: read it with readData or readText`,
			wanted,
		)
	}
	candidates := []string{target}
	if source.LanguageOf(target) == source.JavaScript {
		ext := path.Ext(target)
		candidates = append(candidates, strings.TrimSuffix(target, ext)+strings.Replace(ext, "js", "ts", 1))
	}
	for _, stem := range []string{target, path.Join(target, "index")} {
		for _, ext := range []string{".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"} {
			candidates = append(candidates, stem+ext)
		}
	}
	for _, candidate := range candidates {
		ext := path.Ext(candidate)
		for _, name := range []string{candidate, strings.TrimSuffix(candidate, ext) + strings.ToUpper(ext)} {
			_, isCode := j.project.Sources[name]
			isJSON := j.has(name) && strings.EqualFold(ext, ".json")
			if isCode || isJSON {
				return name, nil
			}
		}
	}
	return "", fmt.Errorf(
		`cannot import %q: the bot has no such file. Send a bot of several files as a folder or a zip`,
		wanted,
	)
}
