package project

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gunheat/gunheat/internal/source"
)

// Each type's full name repeats its package's, so without these limits a small file could fill the memory.
const (
	maxPackageBytes = 200
	maxTypes        = source.MaxJavaFiles
)

// Source is a source file, with what it declares. Names have slashes.
type Source struct {
	Path    string
	Text    []byte
	Package string
	// Types lists its top-level types, by their full names.
	Types  []string
	isTest bool
}

func (s Source) root() root { return rootOf(s.Path, s.Package) }

var (
	typeKeywords = []string{"class", "interface", "enum", "record"}
	testImports  = []string{"org/junit/", "junit/", "org/testng/", "org/mockito/"}
)

// outline reads a file's package and types from its text, since pasted source seldom has the right path.
// It is only a guide for the compiler, which reports any mistake. It refuses more types than there is room for.
func outline(name string, text []byte, room int) (Source, error) {
	file := Source{Path: name, Text: withPlainSpaces(text)}
	depth := 0
	previous := ""
	for len(text) > 0 {
		var token string
		token, text = nextToken(text)
		switch {
		case token == "":
			continue
		case token == "{" || token == "(":
			depth++
		case token == "}" || token == ")":
			depth--
		case depth > 0:
		case previous == "package":
			if len(token) > maxPackageBytes {
				return file, fmt.Errorf("its package's name is over the limit of %d bytes", maxPackageBytes)
			}
			file.Package = strings.ReplaceAll(token, ".", "/")
		case previous == "import" || previous == "static":
			imported := strings.ReplaceAll(token, ".", "/")
			isForTests := func(prefix string) bool { return strings.HasPrefix(imported, prefix) }
			file.isTest = file.isTest || slices.ContainsFunc(testImports, isForTests)
		case slices.Contains(typeKeywords, previous):
			if len(file.Types) == room {
				return file, fmt.Errorf("it takes the source over the limit of %d top-level types", maxTypes)
			}
			file.Types = append(file.Types, path.Join(file.Package, token))
		}
		previous = token
	}
	return file, nil
}

// withPlainSpaces mends code that was pasted from a web page, whose no-break spaces Java does not allow.
// Comments and literals stay as they are.
func withPlainSpaces(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for len(text) > 0 {
		_, rest := nextToken(text)
		first, _ := utf8.DecodeRune(text)
		if unicode.Is(unicode.Zs, first) {
			plain = append(plain, ' ')
		} else {
			plain = append(plain, text[:len(text)-len(rest)]...)
		}
		text = rest
	}
	return plain
}

// skipped gives the two ends of each kind of comment and literal.
var skipped = [][2]string{{"//", "\n"}, {"/*", "*/"}, {`"""`, `"""`}, {`"`, `"`}, {"'", "'"}}

// nextToken takes a dotted name or one character off the text. Space, comments and literals give "".
func nextToken(text []byte) (token string, rest []byte) {
	for _, ends := range skipped {
		inside, begins := bytes.CutPrefix(text, []byte(ends[0]))
		if begins {
			return "", skipPast(inside, ends[1], ends[0] == ends[1])
		}
	}
	rest = bytes.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$' || r == '.'
	})
	if len(rest) == len(text) {
		_, size := utf8.DecodeRune(text)
		rest = text[size:]
	}
	return strings.TrimSpace(string(text[:len(text)-len(rest)])), rest
}

func skipPast(text []byte, end string, hasEscapes bool) []byte {
	for i := 0; i < len(text); i++ {
		if hasEscapes && text[i] == '\\' {
			i++
		} else if bytes.HasPrefix(text[i:], []byte(end)) {
			return text[i+len(end):]
		}
	}
	return nil
}
