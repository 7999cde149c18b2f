package source

import (
	"path"
	"slices"
	"strings"
)

// Languages lists every language, in the order in which people are shown them.
var Languages = []Language{Python, JavaScript, TypeScript, Java, C, CPP, Go, Rust, Wasm}

var languageFacts = map[Language]struct {
	title      string
	extensions []string
}{
	Python:     {"Python", []string{".py"}},
	JavaScript: {"JavaScript", []string{".js", ".mjs", ".cjs"}},
	TypeScript: {"TypeScript", []string{".ts", ".mts", ".cts"}},
	Java:       {"Java", []string{".java", ".jar", ".class"}},
	C:          {"C", []string{".c"}},
	CPP:        {"C++", []string{".cpp", ".cc", ".cxx", ".c++"}},
	Go:         {"Go", []string{".go"}},
	Rust:       {"Rust", []string{".rs"}},
	Wasm:       {"WebAssembly", []string{".wasm"}},
}

var headerExtensions = []string{".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp"}

// Title is the language's name for people.
func (l Language) Title() string { return languageFacts[l].title }

// Extensions lists the language's file extensions, the usual one first.
func (l Language) Extensions() []string { return languageFacts[l].extensions }

// family is the same for languages whose files can be mixed in one bot.
func (l Language) family() Language {
	switch l {
	case TypeScript:
		return JavaScript
	case CPP:
		return C
	}
	return l
}

// LanguageOf tells a file's language by its extension, in either case. It is "" for any other file.
func LanguageOf(name string) Language {
	ext := extension(name)
	for _, language := range Languages {
		if slices.Contains(language.Extensions(), ext) {
			return language
		}
	}
	return ""
}

// owns says whether a file is source text in a bot of this language.
func (l Language) owns(name string) bool {
	switch {
	case l.family() == C && slices.Contains(headerExtensions, extension(name)):
		return true
	case l == Go && name == "go.mod":
		return true
	}
	return LanguageOf(name).family() == l.family()
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Detect tells an upload's language from file names alone, or "" if they do not settle it.
func Detect(upload Upload) Language {
	files, problem := list(upload)
	if problem != nil {
		return ""
	}
	language, _ := chooseLanguage(upload, namesOf(files))
	return language
}

// chooseLanguage lets a bot carry files of another language, such as the script that trained it,
// so long as only one language has a file with an entry's name.
func chooseLanguage(upload Upload, names []string) (Language, *Diagnostic) {
	if isJava(upload, names) {
		return Java, nil
	}
	code := filter(names, func(name string) bool { return LanguageOf(name) != "" && !isJavaFile(name) })
	if len(code) == 0 {
		return "", noCode(upload.name(), names)
	}
	deciding := onePerFamily(code)
	if named := namedAsEntry(code); len(deciding) > 1 && len(named) > 0 {
		deciding = onePerFamily(named)
	}
	if len(deciding) > 1 {
		return "", severalEntries(deciding)
	}
	family := LanguageOf(deciding[0]).family()
	for _, name := range code {
		if language := LanguageOf(name); language != family && language.family() == family {
			return language, nil
		}
	}
	return family, nil
}

func onePerFamily(names []string) []string {
	seen := map[Language]bool{}
	return filter(names, func(name string) bool {
		family := LanguageOf(name).family()
		first := !seen[family]
		seen[family] = true
		return first
	})
}

func noCode(uploadName string, names []string) *Diagnostic {
	for _, name := range names {
		switch extension(name) {
		case ".team":
			return refuse(name, "Robocode's teams cannot be read yet: give each of its robots a seat on one team")
		case ".zip":
			return refuse(name, "this is a zip inside a zip: send the inner one")
		}
	}
	var usual []string
	for _, language := range Languages {
		usual = append(usual, language.Extensions()[0])
	}
	if len(names) == 1 && names[0] == uploadName {
		return refuse(
			uploadName,
			"the file's name does not tell its language: it must end in %s or .zip",
			strings.Join(usual, ", "),
		)
	}
	return refuse(
		uploadName,
		"there is no source file in it: a bot needs a file that ends in %s",
		enumerate(usual, "or"),
	)
}
