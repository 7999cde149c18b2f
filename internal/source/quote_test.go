package source

import (
	"strings"
	"testing"
)

func TestQuoteGivesADiagnosticItsLine(t *testing.T) {
	long := strings.Repeat("é", 300) + "!" + strings.Repeat("x", 300)
	cases := []struct {
		name, content, file string
		line, column        int
		source              string
		offset              int
	}{
		{"a line of a Windows file", "a\r\nb = ;\r\n", "bot.js", 2, 5, "b = ;", 0},
		{"a last line with no ending", "a\nb", "bot.js", 2, 0, "b", 0},
		{"UTF-16", "\xff\xfea\x00\n\x00\xf6\x00", "bot.js", 2, 1, "ö", 0},
		{"a long line", long, "bot.js", 1, 301, strings.Repeat("é", 100) + "!" + strings.Repeat("x", 99), 200},
		{"a column past the end", "abc", "bot.js", 1, 900, "abc", 0},
		{"a line past the end", "abc", "bot.js", 7, 1, "", 0},
		{"the whole file", "abc", "bot.js", 0, 0, "", 0},
		{"a file that is not the author's", "abc", "gunheat.js", 1, 1, "", 0},
	}
	for _, c := range cases {
		upload := Upload{FileName: "bot.js", Content: []byte(c.content)}
		got := Quote(upload, []Diagnostic{{File: c.file, Line: c.line, Column: c.column}})[0]
		if got.Source != c.source || got.SourceOffset != c.offset {
			t.Errorf("%s: got %q from %d, want %q from %d", c.name, got.Source, got.SourceOffset, c.source, c.offset)
		}
	}
}
