package local

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/source"
)

// PrintDiagnostics writes them as a compiler would, so that editors can jump to each.
func (b *Bot) PrintDiagnostics(w io.Writer) {
	if len(b.Diagnostics) == 0 {
		return
	}
	project, _ := source.Read(b.Upload)
	for _, d := range b.Diagnostics {
		place := b.pathOf(d.File)
		for _, number := range []int{d.Line, d.Column} {
			if number > 0 {
				place += fmt.Sprint(":", number)
			}
		}
		fmt.Fprintf(
			w,
			"%s: %s: %s\n",
			terminal.Printable(place),
			d.Severity,
			terminal.PrintableLines(d.Message+b.aboutLoneFile(d), "\n    "),
		)
		if project != nil && project.IsText(d.File) {
			printExcerpt(w, string(project.Sources[d.File]), d.Line, d.Column)
		}
	}
}

// pathOf gives the path of one of the bot's files, relative to the working folder.
func (b *Bot) pathOf(file string) string {
	argument, _ := SplitArgument(b.Argument)
	uploaded, _ := source.SplitRobot(b.Upload.FileName)
	if file == "" || file == b.Argument || file == uploaded {
		return argument
	}
	path := filepath.Join(argument, source.Wrapper(b.Upload), file)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	return fmt.Sprintf("%s(%s)", argument, file) // as linkers name a file in an archive
}

// printExcerpt shows a line of source, with a caret under its column.
func printExcerpt(w io.Writer, text string, line, column int) {
	const reach = 100
	number := 0
	for content := range strings.SplitSeq(text, "\n") {
		number++
		if number != line || strings.TrimSpace(content) == "" {
			continue
		}
		characters := []rune(content)
		at := min(max(column-1, 0), len(characters))
		before := string(characters[max(at-reach, 0):at])
		after := string(characters[at:min(at+reach, len(characters))])
		if at > reach {
			before = "…" + before
		}
		if at+reach < len(characters) {
			after += "…"
		}
		fmt.Fprintf(w, "%5d | %s\n", line, terminal.Printable(before+after))
		if column > 0 {
			fmt.Fprintf(w, "      | %s^\n", strings.Repeat(" ", terminal.Columns(terminal.Printable(before))))
		}
		return
	}
}

// Quoted returns the diagnostics as the page shows them: with their lines, and with their files' paths on this machine.
func (b *Bot) Quoted() (quoted []source.Diagnostic) {
	for _, d := range source.Quote(b.Upload, b.Diagnostics) {
		d.File = b.pathOf(d.File)
		quoted = append(quoted, d)
	}
	return quoted
}
