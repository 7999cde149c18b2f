package symbols

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/gunheat/gunheat/internal/profile"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/dwarf"
)

// A module that was built elsewhere does not say which files and functions are its author's. These are not.
var (
	libraryFile = regexp.MustCompile(`^(/rustc/|/rust/deps/|/usr/(include|lib|local|share)/|/gunheat/|wasisdk:|<)|` +
		`libc-(top|bottom)-half/|/sysroot/|wasi-sysroot/|dlmalloc/|compiler-rt/|/libcxx|/\.cargo/registry/|` +
		`/rustlib/|/lib/std/|(^|/)gunheat(_\w+)?(\.gen)?\.(h|hpp|c)$`)
	libraryFunction = regexp.MustCompile(
		`^(_start|__|gh_|gunheat_|dl(malloc|free|realloc)|<?&?(core|std|alloc|gunheat|dlmalloc|compiler_builtins)::)`)
)

func isAuthors(file string) bool { return strings.HasPrefix(file, dwarf.AuthorsRoot) }

// guessAuthors returns a test of whether a file may be the author's. It matches each name only once, which is slow.
func guessAuthors() func(file string) bool {
	answers := map[string]bool{"": false}
	return func(file string) bool {
		if _, known := answers[file]; !known {
			answers[file] = !libraryFile.MatchString(file)
		}
		return answers[file]
	}
}

// WithSourceMap adds what a module's DWARF says of its author's functions, so that most of that can be dropped.
func WithSourceMap(original []byte) []byte {
	// This is many times what a real bot has.
	const maxMappedFrames = 1_000_000
	m := readModule(original)
	find, info := m.byDWARF()
	if find == nil {
		return original
	}
	var s SourceMap
	addresses, frameCount := info.Addresses(), 0
	for i, body := range m.bodies {
		first, _ := slices.BinarySearch(addresses, body[0])
		end, _ := slices.BinarySearch(addresses, body[1])
		for _, address := range slices.Concat(body[:1], addresses[first:end]) {
			var frames []profile.Frame
			if frameCount < maxMappedFrames {
				frames = find(meter.Call{Function: uint32(m.imports + i), Offset: address})
			}
			frameCount += 1 + len(frames)
			s.Add(int(address), frames)
		}
	}
	return s.AppendTo(original)
}

func (m *module) byDWARF() (finder, *dwarf.Info) {
	isOwn := isAuthors
	info := dwarf.Read(m.custom, isOwn)
	if info == nil {
		isOwn = guessAuthors()
		info = dwarf.Read(m.custom, isOwn)
	}
	if info == nil {
		return nil, nil
	}
	return func(call meter.Call) (frames []profile.Frame) {
		// The code that a compiler adds at a function's start has no line.
		_, end := m.body(call.Function)
		inlined := info.Calls(call.Offset)
		if len(inlined) == 0 {
			inlined = info.Calls(info.FirstAddress(call.Offset, end))
		}
		for _, c := range inlined {
			if isOwn(c.File) {
				name := c.Function
				if name == "" {
					name = demangled(m.names[call.Function])
				}
				frames = append(frames, profile.Frame{
					Function: shortName(name),
					File:     strings.TrimPrefix(c.File, dwarf.AuthorsRoot),
					Line:     c.Line,
				})
			}
		}
		return frames
	}, info
}

// rustHash ends a name in Rust's older mangling.
var rustHash = regexp.MustCompile(`::h[0-9a-f]{16}$`)

func demangled(name string) string {
	const lengthBits = 9
	name = demangle.Filter(name, demangle.NoParams, demangle.NoTemplateParams, demangle.MaxLength(lengthBits))
	return rustHash.ReplaceAllString(name, "")
}

// shortName cuts a name of C++ or Rust down to what DWARF has for an inlined call, so that a function has one name
// whether it was inlined or not. A closure's is empty.
func shortName(name string) string {
	_, operator, isOperator := strings.Cut("::"+name, "::operator")
	switch {
	case isOperator && strings.HasPrefix(operator, "()"):
		return ""
	case isOperator:
		symbol, _, _ := strings.Cut(operator, "(")
		return "operator" + symbol
	}
	var outside strings.Builder
	depth := 0
	for _, r := range strings.ReplaceAll(name, "->", "") {
		switch {
		case r == '<' || r == '(':
			depth++
		case r == '>' || r == ')':
			depth--
		case depth == 0:
			outside.WriteRune(r)
		}
	}
	parts := strings.FieldsFunc(outside.String(), func(r rune) bool { return r == ':' || r == ' ' })
	for i := len(parts) - 1; i >= 0; i-- {
		switch {
		case strings.HasPrefix(parts[i], "{"):
			return ""
		case parts[i] != "const":
			return parts[i]
		}
	}
	return name
}
