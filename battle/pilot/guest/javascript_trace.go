package guest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/go-sourcemap/sourcemap"

	"github.com/gunheat/gunheat/sandbox/module"
)

// A bot can put anything in an error's stack, so only this much of it is read.
const maxStackBytes = 4 << 10

var stackLine = regexp.MustCompile(`(?m)^ +at (.*?) \((.+):(\d+):(\d+)\)$`)

// locator leads from a place in a script, as it was run, back to the author's source.
type locator struct {
	// maps are parsed on first use, as most bots never throw.
	maps map[string]func() (*sourcemap.Consumer, error)
}

func newLocator(scripts map[string]module.Script) *locator {
	l := &locator{map[string]func() (*sourcemap.Consumer, error){}}
	for path, script := range scripts {
		l.maps[path] = sync.OnceValues(
			func() (*sourcemap.Consumer, error) { return sourcemap.Parse("", script.SourceMap) },
		)
	}
	return l
}

// rewrite returns the lines of a QuickJS stack trace that are in the author's files, with the author's places.
func (l *locator) rewrite(stack []byte) string {
	var trace strings.Builder
	for _, match := range stackLine.FindAllStringSubmatch(string(stack[:min(len(stack), maxStackBytes)]), -1) {
		function, path := match[1], match[2]
		parse, ours := l.maps[path]
		if !ours {
			continue
		}
		places, err := parse()
		if err != nil {
			continue
		}
		line, _ := strconv.Atoi(match[3])
		column, _ := strconv.Atoi(match[4])
		// The first line is the wrapper's. QuickJS counts columns from 1, and source maps from 0.
		if _, _, line, column, ok := places.Source(line-1, column-1); ok {
			fmt.Fprintf(&trace, "    at %s (%s:%d:%d)\n", function, path, line, column+1)
		}
	}
	return trace.String()
}
