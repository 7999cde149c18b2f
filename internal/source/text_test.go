package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	const want = "// Zoë’s bot, 5 €\n\nfire(1);\n"
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":              unicode.UTF8,
		"UTF-8 with a mark":  unicode.UTF8BOM,
		"UTF-16":             unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":           unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, unmarked":   unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, unmarked": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":             utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE":           utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		"Windows-1252":       charmap.Windows1252,
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			content, err := saved.NewEncoder().String(strings.ReplaceAll(want, "\n", lineEnd))
			if got := string(Text([]byte(content))); err != nil || got != want {
				t.Errorf("%s with %q: got %q, %v", name, lineEnd, got, err)
			}
		}
	}
}

func TestTextMendsMixedEncodingsAndAnEndMark(t *testing.T) {
	if got := string(Text([]byte("戦車 Zo\xeb\x1a"))); got != "戦車 Zoë" {
		t.Errorf("got %q", got)
	}
}
