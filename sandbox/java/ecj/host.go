package ecj

import (
	"encoding/binary"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/project"
)

const (
	maxMistakes    = 100
	maxOutputBytes = 64 << 20
	// questionPrice stands for the host's work in finding an answer.
	questionPrice = 10_000
)

var errTooMuchOutput = refusal.New(refusal.Invalid, "the compiled classes are over the limit of 64 MiB")

// The questions that the compiler asks, as gunheat.compiler.Host numbers them.
const (
	askRelease = iota
	askRoots
	askText
	askSourceOf
	askClass
	askPackage
)

// host is the compiler's view of one project. Text crosses as UTF-16, and its length counts bytes.
type host struct {
	release   string
	roots     []string
	texts     map[string][]byte
	sourceOf  map[string]string
	classPath map[string][]byte
	packages  map[string]bool
	api       []fs.FS

	answer      []byte
	outputBytes int
	result      Result
}

func newHost(library *java.Library, files *project.Project, release string) *host {
	h := &host{
		release:   release,
		roots:     files.Roots(),
		texts:     map[string][]byte{},
		sourceOf:  map[string]string{},
		classPath: files.ClassPath(),
		packages:  map[string]bool{},
		api:       library.API(),
		result:    Result{Classes: map[string][]byte{}},
	}
	for _, file := range files.Sources {
		h.texts[file.Path] = file.Text
		h.addPackage(file.Package)
		for _, name := range file.Types {
			h.sourceOf[name] = file.Path
		}
	}
	for name := range h.classPath {
		h.addPackage(path.Dir(name))
	}
	return h
}

// addPackage adds those above it too. A name that is too long for a class file is left for the compiler to refuse.
func (h *host) addPackage(name string) {
	for len(name) < 1<<16 && name != "" && !h.packages[name] {
		h.packages[name] = true
		name = name[:max(strings.LastIndexByte(name, '/'), 0)]
	}
}

// find answers a question about a name, unless there is no such thing.
func (h *host) find(question uint32, name string) (answer []byte, found bool) {
	switch question {
	case askRelease:
		return encode(h.release), true
	case askRoots:
		return encode(strings.Join(h.roots, "\n")), true
	case askText:
		return encode(string(h.texts[name])), true
	case askSourceOf:
		return encode(h.sourceOf[name]), h.sourceOf[name] != ""
	case askClass:
		// As when the robot runs, the library's class wins over a copy in the project.
		for _, archive := range h.api {
			content, err := fs.ReadFile(archive, name+".class")
			if err == nil {
				return content, true
			}
		}
		answer, found = h.classPath[name]
		return answer, found
	case askPackage:
		return nil, h.packages[name] || slices.ContainsFunc(h.api, func(archive fs.FS) bool {
			info, err := fs.Stat(archive, name)
			return err == nil && info.IsDir()
		})
	}
	return nil, false
}

// report places a mistake, whose offset counts UTF-16 units.
func (h *host) report(file, message string, offset int) {
	if len(h.result.Mistakes) >= maxMistakes {
		return
	}
	mistake := source.Diagnostic{File: file, Line: 1, Column: 1, Severity: source.Error, Message: message}
	for _, r := range string(h.texts[file]) {
		offset -= utf16.RuneLen(r)
		if offset < 0 {
			break
		}
		mistake.Column++
		if r == '\n' {
			mistake.Line++
			mistake.Column = 1
		}
	}
	h.result.Mistakes = append(h.result.Mistakes, mistake)
}

func encode(text string) []byte {
	encoded := make([]byte, 0, 2*len(text))
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = binary.LittleEndian.AppendUint16(encoded, unit)
	}
	return encoded
}

// textAt reads text whose address and length are the first two arguments.
func textAt(in *sandbox.Instance, args []uint64) string {
	encoded := in.Bytes(uint32(args[0]), uint32(args[1]))
	units := make([]uint16, len(encoded)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(encoded[2*i:])
	}
	return string(utf16.Decode(units))
}

var imports = []sandbox.Import{
	hostCall("ask", 3, func(h *host, in *sandbox.Instance, args []uint64) int {
		answer, found := h.find(uint32(args[0]), textAt(in, args[1:]))
		in.Charge(questionPrice + int64(len(answer)))
		h.answer = answer
		if !found {
			return -1
		}
		return len(answer)
	}),
	hostCall("takeAnswer", 1, func(h *host, in *sandbox.Instance, args []uint64) int {
		return copy(in.Bytes(uint32(args[0]), uint32(len(h.answer))), h.answer)
	}),
	hostCall("putClass", 4, func(h *host, in *sandbox.Instance, args []uint64) int {
		content := in.Bytes(uint32(args[2]), uint32(args[3]))
		h.outputBytes += len(content)
		if h.outputBytes > maxOutputBytes {
			in.Fail(errTooMuchOutput)
		}
		h.result.Classes[textAt(in, args)] = slices.Clone(content)
		return 0
	}),
	hostCall("putMistake", 5, func(h *host, in *sandbox.Instance, args []uint64) int {
		h.report(textAt(in, args), textAt(in, args[2:]), int(int32(args[4])))
		return 0
	}),
}

// hostCall is a function that takes and returns only I32s.
func hostCall(name string, params int, call func(*host, *sandbox.Instance, []uint64) int) sandbox.Import {
	return sandbox.Import{
		Module:  java.CompilerModule,
		Name:    name,
		Params:  slices.Repeat([]sandbox.ValueType{sandbox.I32}, params),
		Results: []sandbox.ValueType{sandbox.I32},
		Call: func(in *sandbox.Instance, stack []uint64) {
			stack[0] = uint64(uint32(call(in.Host().(*host), in, stack)))
		},
	}
}
