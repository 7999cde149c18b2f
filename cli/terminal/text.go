// Package terminal formats what the commands print: text that is safe to show, tables, results and progress.
package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"golang.org/x/term"

	"github.com/gunheat/gunheat/internal/lazy"
)

// Printable escapes control characters, so that someone else's text stays on one line and cannot control the terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			safe.WriteString("    ")
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// PrintableLines is printable for text of several lines, which it joins with the separator.
func PrintableLines(text, separator string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, Printable(strings.TrimRight(line, "\r\n")))
	}
	return strings.Join(lines, separator)
}

// Columns is the room that printable text takes in a terminal.
func Columns(text string) (columns int) {
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			columns++
		}
	}
	return columns
}

// PrintJSON writes one indented document.
func PrintJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// Counted gives a number with its noun, such as "1 round" or "3 rounds".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// WriteTable aligns the names to the left and all else to the right.
func WriteTable(text *strings.Builder, rows [][]string) {
	const nameColumn = 1
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Columns(cell))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-Columns(cell))
			if i == nameColumn {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		fmt.Fprintln(text, strings.Join(row, "  "))
	}
}

// IsTerminal reports whether w is a terminal, and not a file or a pipe.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

var plainPath = lazy.Regexp(`^[\pL\pN_./:+-]+$`)

// ShellWord quotes a path, if it needs that, so that it can be pasted into this system's shell.
func ShellWord(path string) string {
	switch {
	case plainPath().MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
