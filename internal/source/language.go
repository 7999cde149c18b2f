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

// Detect tells an upload's language, or "" if that is not clear. It reads files only if their names do not settle it.
func Detect(upload Upload) Language {
	f, problem := list(upload)
	if problem != nil {
		return ""
	}
	language, _ := f.chooseLanguage(upload)
	if language == Rust {
		if built, _ := f.builtByCargo(); built != nil {
			return Wasm
		}
	}
	return language
}

// chooseLanguage lets a bot carry files of another language, such as the script that trained it.
func (f *folder) chooseLanguage(upload Upload) (Language, *Diagnostic) {
	names := f.ownNames()
	if isJava(upload, names) {
		return Java, nil
	}
	code := filter(names, func(name string) bool { return LanguageOf(name) != "" && !isJavaFile(name) })
	if len(code) == 0 {
		return "", noCode(upload.name(), names)
	}
	deciding := onePerFamily(code)
	if len(deciding) > 1 {
		deciding = onePerFamily(f.likeliestEntries(code))
	}
	if len(deciding) > 1 {
		return "", severalEntries(deciding)
	}
	family := LanguageOf(deciding[0]).family()
	code = filter(code, func(name string) bool { return LanguageOf(name).family() == family })
	// A test in C++ does not make a C bot one, since its compiler may be missing.
	untested := filter(code, func(name string) bool { return !isTestFolder(topFolder(name)) })
	if len(untested) > 0 {
		code = untested
	}
	for _, name := range code {
		if language := LanguageOf(name); language != family {
			return language, nil
		}
	}
	return family, nil
}

// likeliestEntries narrows down the code of several languages, by the files' names and then by what they hold.
func (f *folder) likeliestEntries(code []string) []string {
	code = f.withoutAside(code)
	starting := filter(code, f.startsBot)
	starts := map[Language]bool{}
	for _, name := range starting {
		starts[LanguageOf(name).family()] = true
	}
	named := namedAsEntry(code)
	both := filter(named, func(name string) bool { return starts[LanguageOf(name).family()] })
	for _, likeliest := range [][]string{both, filter(named, isCalledBot), starting, named} {
		// Beside source that is as likely, a module is its output or its data.
		source := filter(likeliest, func(name string) bool { return LanguageOf(name) != Wasm })
		if len(source) > 0 {
			return source
		}
		if len(likeliest) > 0 {
			return likeliest
		}
	}
	return code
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
		if extension(name) == ".team" {
			return refuse(
				name,
				"a .team file only names its robots: send it together with them, or send the team's jar",
			)
		}
		if ArchiveEnding(name) != "" {
			return refuse(name, "this is an archive inside an archive: send the inner one")
		}
	}
	var usual []string
	for _, language := range Languages {
		usual = append(usual, language.Extensions()[0])
	}
	if len(names) == 1 && names[0] == uploadName {
		return refuse(
			uploadName,
			"the file's name does not tell its language: it must end in %s, .jar, .zip or .tar.gz",
			strings.Join(usual, ", "),
		)
	}
	return refuse(
		uploadName,
		"there is no source file in it: a bot needs a file that ends in %s",
		enumerate(usual, "or"),
	)
}
