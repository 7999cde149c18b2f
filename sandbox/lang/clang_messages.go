package lang

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
)

var (
	clangMessage = regexp.MustCompile(`^(?:(.+?):(\d+):(\d+): |clang\S*: )?(fatal error|error|warning|note): (.*)`)
	includedFrom = regexp.MustCompile(`^In file included from (.+?):(\d+):`)
)

// reportClang puts each message in one of the author's files. For an error deep in a template or
// a header, that is the nearest place which clang mentions along with it.
func reportClang(j *job, printed string) {
	var messages []source.Diagnostic
	includer := source.Diagnostic{File: j.current}
	placed := true
	for line := range strings.Lines(printed) {
		if match := includedFrom.FindStringSubmatch(line); match != nil && j.has(cleanPath(match[1])) {
			includer = source.Diagnostic{File: cleanPath(match[1]), Line: number(match[2])}
		}
		match := clangMessage.FindStringSubmatch(line)
		if match == nil || strings.HasPrefix(match[5], "too many errors emitted") {
			continue
		}
		d := source.Diagnostic{
			File:     cleanPath(match[1]),
			Line:     number(match[2]),
			Column:   number(match[3]),
			Severity: source.Error,
			Message:  explainClang(match[5]),
		}
		if match[4] == "note" {
			if !placed && j.has(d.File) {
				last := &messages[len(messages)-1]
				last.File = d.File
				last.Line = d.Line
				last.Column = d.Column
				placed = true
			}
			continue
		}
		if match[4] == "warning" {
			d.Severity = source.Warning
		}
		placed = j.has(d.File)
		if !placed {
			d.File = includer.File
			d.Line = includer.Line
			d.Column = 0
		}
		messages = append(messages, d)
	}
	for _, d := range messages {
		j.reportAtByte(d)
	}
}

func explainClang(message string) string {
	switch {
	case strings.HasSuffix(message, "with exceptions disabled"):
		return message + ": bots are built without C++ exceptions"
	case strings.HasPrefix(message, "cannot open file") && strings.HasSuffix(message, "Permission denied"):
		return strings.TrimSuffix(message, "Permission denied") + "a build can read only the bot's own files"
	}
	return message
}

var (
	linkerMessage   = regexp.MustCompile(`(?m)^wasm-ld\S*: (error|warning): (.*)((?:\n>>> .*)*)`)
	undefinedSymbol = regexp.MustCompile(`undefined symbol: (.*)`)
	objectFile      = regexp.MustCompile(`object(\d+)\.o`)
	// plainName finds "aim" in "Gun::aim(double)".
	plainName = regexp.MustCompile(`(\w+)(?:\(|$)`)
)

// reportLinker rewords the linker's messages, which speak of symbols and object files.
func reportLinker(j *job, files []string, printed string) {
	for _, match := range linkerMessage.FindAllStringSubmatch(printed, -1) {
		var involved []string
		whole := objectFile.ReplaceAllStringFunc(match[2]+match[3], func(object string) string {
			index := min(number(objectFile.FindStringSubmatch(object)[1]), len(files)-1)
			involved = append(involved, files[index])
			return files[index]
		})
		d := source.Diagnostic{
			File:     j.current,
			Severity: source.Error,
			Message:  strings.ReplaceAll(whole, "\n>>> ", "; "),
		}
		if len(involved) > 0 {
			d.File = involved[len(involved)-1]
		}
		_, symbol, _ := strings.Cut(match[2], ": ")
		undefined := undefinedSymbol.FindStringSubmatch(match[2])
		switch {
		case strings.HasPrefix(match[2], "too many errors"):
			continue
		case undefined != nil:
			symbol = undefined[1]
			d.Message = explainUndefined(symbol)
		case strings.HasPrefix(match[2], "duplicate symbol"):
			d.Message = explainDuplicate(symbol, involved)
		case strings.HasPrefix(match[2], "function signature mismatch"):
			// The linker only warns, and makes the call trap.
			d.Message = fmt.Sprintf(
				"%s is declared with other parameters or another result than it is defined with",
				symbol,
			)
		case match[1] == "warning":
			d.Severity = source.Warning
		}
		d.Line, d.Column = firstMention(j.project.Sources[d.File], symbol)
		j.report(d)
	}
}

func explainUndefined(symbol string) string {
	if symbol == "__cxa_throw" || symbol == "__cxa_allocate_exception" {
		return "bots are built without C++ exceptions"
	}
	return fmt.Sprintf(
		"%s is used, but no file of the bot defines it, and the sandbox's libraries do not have it",
		symbol,
	)
}

func explainDuplicate(symbol string, involved []string) string {
	switch {
	case len(involved) > 1:
		return fmt.Sprintf(
			"%s is defined in both %s and %s: keep one, and send one bot at a time",
			symbol,
			involved[0],
			involved[1],
		)
	case strings.Contains(symbol, "main"):
		return "a bot has no main function: the SDK supplies it, and calls run at the start of each round"
	}
	return fmt.Sprintf("%s is already defined by the SDK: choose another name", symbol)
}

// firstMention guesses a symbol's place, which the linker does not know.
func firstMention(text []byte, symbol string) (line, column int) {
	name := plainName.FindStringSubmatch(symbol)
	if name == nil {
		return 0, 0
	}
	if strings.Contains(name[1], "_main") {
		name[1] = "main"
	}
	for _, after := range []string{`\s*\(`, `\b`} {
		if at := regexp.MustCompile(`\b` + name[1] + after).FindIndex(text); at != nil {
			return placeOf(text, at[0])
		}
	}
	return 0, 0
}
