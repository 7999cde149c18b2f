package advice

import (
	"regexp"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
)

// slip is a habit from another language, or from a word processor.
type slip struct {
	pattern func() *regexp.Regexp
	advice  string
}

var curlyQuotes = slip{lazy.Regexp(`[“”‘’]`), `write straight quotes, as in "red"`}

var pythonSlips = []slip{
	curlyQuotes,
	{lazy.Regexp(`^\s*/[/*]`), "a comment begins with #"},
	{lazy.Regexp(`\bclass \w+ extends\b`), "write class Bot(Robot):"},
	{lazy.Regexp(`^\s*(public|private|void|function) \w`), "a method begins with def: write def run(self):"},
	{lazy.Regexp(`^\s*(let|var|const|int|double|boolean) \w+ *=`), "a variable needs no word before its name"},
	{lazy.Regexp(`\belse if\b`), "write elif"},
	{lazy.Regexp(`&&`), "write and for &&"},
	{lazy.Regexp(`\|\|`), "write or for ||"},
	{lazy.Regexp(`[=!]==`), "compare with == or !="},
	{lazy.Regexp(`![\w(]`), "write not for !"},
	{lazy.Regexp(`\w(\+\+|--)`), "write += 1 or -= 1"},
	{lazy.Regexp(`\bnew [A-Z]`), "leave out the word new"},
	{
		lazy.Regexp(`^\s*(def|class|if|elif|else|for|while)\b.*\{\s*$|^\s*\}\s*$`),
		"a block has no braces: end its first line with a colon, and indent the rest",
	},
}

func aboutPythonSyntax(c *Code, e *Error, _ []string) string {
	line := c.lineText(e.File, e.Line)
	for _, s := range pythonSlips {
		if s.pattern().MatchString(line) {
			return s.advice
		}
	}
	return ""
}

// aboutJavaScriptSyntax explains one of esbuild's errors.
func aboutJavaScriptSyntax(message string, words []word, column int) string {
	switch {
	case curlyQuotes.pattern().MatchString(message):
		return curlyQuotes.advice
	case strings.HasSuffix(message, "end of file"):
		return "a brace was never closed. Add a } where its block should end"
	case strings.HasPrefix(message, "Expected "):
		return aboutForeignSyntax(words, column)
	}
	return ""
}

// lineText returns the start of a line, which counts from 1.
func (c *Code) lineText(file string, line int) string {
	for text := range strings.Lines(c.files[file]) {
		line--
		if line == 0 {
			return text[:min(len(text), reach)]
		}
	}
	return ""
}
