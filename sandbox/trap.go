package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/sandbox/meter"
)

// Exit is how an instance ends when the guest calls exit.
type Exit struct{ Code uint32 }

func (e *Exit) Error() string { return fmt.Sprintf("the program exited with status %d", e.Code) }

// Trap is how an instance ends when the guest does what it may not.
type Trap struct {
	Cause error
	// Functions are the innermost calls that have names, the innermost first.
	Functions []string
	// File and Line are the innermost place in the author's own files, if the module says.
	File string
	Line int
}

const maxTrapFunctions = 4

func (t *Trap) Unwrap() error { return t.Cause }

func (t *Trap) Error() string {
	text := t.Cause.Error()
	if t.File != "" {
		text = fmt.Sprintf("%s:%d: %s", t.File, t.Line, text)
	}
	if len(t.Functions) > 0 {
		text += " (in " + strings.Join(t.Functions, ", called from ") + ")"
	}
	return text
}

// plainWords rewords the engine's trap messages for a bot's author.
var plainWords = map[string]string{
	"unreachable":                   "the program aborted: a panic, a failed assertion, or code that should never be reached",
	"out of bounds memory access":   "memory was accessed out of bounds, as by a bad pointer or index, or a full stack",
	"integer divide by zero":        "an integer was divided by zero",
	"integer overflow":              "a division or a conversion gave a number too large for its integer type",
	"invalid conversion to integer": "NaN was converted to an integer",
	"invalid table access":          "a null or invalid function pointer was called",
	"indirect call type mismatch":   "a function was called through a pointer of the wrong type",
	"stack overflow":                errTooDeep.Error(),
}

// The engine gives its stack trace only as text: a line for each function, and under it the code offset.
var (
	functionLine = regexp.MustCompile(`(?m)^\t\.\$(\d+)\(`)
	offsetLine   = regexp.MustCompile(`(?m)^\t\t0x([0-9a-f]+): `)
)

func newTrap(err error, symbols *meter.Symbols) *Trap {
	// The last one, since a cause may quote the guest.
	const heading = "\nwasm stack trace:"
	text, trace := err.Error(), ""
	if i := strings.LastIndex(text, heading); i >= 0 {
		text, trace = text[:i], text[i:]
	}
	trap := &Trap{}
	if failed, ok := errors.AsType[failure](err); ok {
		trap.Cause = failed.error
	} else if words, ok := plainWords[strings.TrimPrefix(text, "wasm error: ")]; ok {
		trap.Cause = errors.New(words)
	} else {
		trap.Cause = fmt.Errorf("internal error in the sandbox: %w", err)
	}

	for _, index := range numbers(functionLine, trace, 10) {
		if name := symbols.Name(index); name != "" {
			trap.Functions = append(trap.Functions, name)
		}
	}
	trap.Functions = slices.Compact(trap.Functions)
	trap.Functions = trap.Functions[:min(len(trap.Functions), maxTrapFunctions)]
	trap.File, trap.Line = symbols.Line(numbers(offsetLine, trace, 16))
	return trap
}

func numbers(pattern *regexp.Regexp, text string, base int) []uint32 {
	var found []uint32
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		if n, err := strconv.ParseUint(match[1], base, 32); err == nil {
			found = append(found, uint32(n))
		}
	}
	return found
}
