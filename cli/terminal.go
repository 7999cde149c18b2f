package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gunheat/gunheat/battle/frame"
)

// printable escapes control characters, so that someone else's text stays on one line and cannot control the terminal.
func printable(text string) string {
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

// printableLines is printable for text of several lines, which it joins with the separator.
func printableLines(text, separator string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, printable(strings.TrimRight(line, "\r\n")))
	}
	return strings.Join(lines, separator)
}

// columnsOf is the room that printable text takes in a terminal.
func columnsOf(text string) (columns int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			columns++
		}
	}
	return columns
}

func printJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// printLogs shows what the bots printed in one tick, with each line under its bot's name.
func printLogs(w io.Writer, f *frame.Frame, names []string) {
	for _, part := range f.Private {
		if part.Log != "" {
			label := fmt.Sprintf("round %d tick %d %s: ", f.Round+1, f.Tick, printable(names[part.Seat]))
			fmt.Fprintln(w, label+printableLines(part.Log, "\n"+label))
		}
	}
}
