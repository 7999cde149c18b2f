package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func readSavedAs(t *testing.T, saved encoding.Encoding, text string) (*Project, *Diagnostic) {
	t.Helper()
	content, err := saved.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return Read(Upload{FileName: "bot.js", Content: content})
}

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	const want = "// Zoë’s bot, 5 €\n\nfire(1);\n"
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16":            unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			project, problem := readSavedAs(t, saved, strings.ReplaceAll(want, "\n", lineEnd))
			if problem != nil || string(project.Sources["bot.js"]) != want || len(project.Warnings) > 0 {
				t.Errorf("%s with %q: got %+v, %v", name, lineEnd, project, problem)
			}
		}
	}
}

func TestLatin1KeepsItsCodeAndIsWarnedOfItsLetters(t *testing.T) {
	project, problem := readSavedAs(t, charmap.Windows1252, "fire(1);\r\n// Zoë, 5 €\r\nahead(2);")
	if problem != nil {
		t.Fatal(problem)
	}
	if got := string(project.Sources["bot.js"]); got != "fire(1);\n// Zo\uFFFD, 5 \uFFFD\nahead(2);" {
		t.Errorf("got %q", got)
	}
	if len(project.Warnings) != 1 {
		t.Fatalf("warnings: %v", project.Warnings)
	}
	warning := project.Warnings[0]
	if warning.Line != 2 || warning.Column != 6 || !strings.Contains(warning.Message, "save the file as UTF-8") {
		t.Errorf("%+v", warning)
	}
}

func TestMixedEncodingsLoseOnlyWhatIsNotUTF8(t *testing.T) {
	for _, mark := range []string{"", "\uFEFF"} {
		if got := string(Text([]byte(mark + "戦車 Zo\xeb"))); got != "戦車 Zo\uFFFD" {
			t.Errorf("got %q", got)
		}
	}
}

func TestAnEncodingThatCannotBeReadIsNamed(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-16, unmarked":   unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, unmarked": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":             utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE":           utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		_, problem := readSavedAs(t, saved, "fire(1);\n")
		if problem == nil || !strings.Contains(problem.Message, "UTF-32, or UTF-16 with no byte-order mark") {
			t.Errorf("%s: %v", name, problem)
		}
	}
}
