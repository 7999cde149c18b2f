package source

import (
	"bytes"
	"slices"
)

// quoteReach is how many characters a quote has on each side of the column. Minified code is one long line.
const quoteReach = 100

// Quote returns a copy of the diagnostics in which each has the text of its line, if the upload has that line.
func Quote(upload Upload, diagnostics []Diagnostic) []Diagnostic {
	if !slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Line > 0 }) {
		return diagnostics
	}
	project, problem := Read(upload)
	if problem != nil {
		return diagnostics
	}
	quoted := slices.Clone(diagnostics)
	for i, d := range quoted {
		if !project.IsText(d.File) {
			continue
		}
		line := bytes.Runes(lineOf(project.Sources[d.File], d.Line))
		at := min(max(d.Column-1, 0), len(line))
		start := max(at-quoteReach, 0)
		end := min(at+quoteReach, len(line))
		quoted[i].Source = string(line[start:end])
		quoted[i].SourceOffset = start
	}
	return quoted
}

// lineOf returns a line, counted from 1, without its ending. It is empty if there is no such line.
func lineOf(text []byte, number int) []byte {
	count := 0
	for line := range bytes.Lines(text) {
		count++
		if count == number {
			return bytes.TrimSuffix(line, []byte("\n"))
		}
	}
	return nil
}
