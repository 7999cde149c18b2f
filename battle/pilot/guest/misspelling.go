package guest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/sandbox/module"
)

// maxSuspects bounds what one line can hand to the SDK.
const maxSuspects = 16

var mention = regexp.MustCompile(`(this\.)?([\w$]+)(\()?`)

type scriptLine struct {
	path   string
	number int
}

// suspects lists, for each line of the code that runs, the methods that are probably misspelt: the line calls
// them on this, and no script mentions them in any other way, so none can have defined them.
// This is needed because QuickJS's own error names no method, and its column points at an argument.
type suspects map[scriptLine][]string

func findSuspects(scripts map[string]module.Script) suspects {
	calls, defined := suspects{}, map[string]bool{}
	for path, script := range scripts {
		for i, text := range strings.Split(script.Code, "\n") {
			for _, match := range mention.FindAllStringSubmatch(text, -1) {
				// Lines count from 1, and the first is the wrapper's.
				line := scriptLine{path, i + 2}
				isCallOnThis := match[1] != "" && match[3] != ""
				if !isCallOnThis {
					defined[match[2]] = true
				} else if len(calls[line]) < maxSuspects {
					calls[line] = append(calls[line], match[2])
				}
			}
		}
	}
	for line, names := range calls {
		calls[line] = slices.DeleteFunc(names, func(name string) bool { return defined[name] })
	}
	return calls
}

// at returns the suspects on the line at the top of a stack trace.
func (s suspects) at(stack []byte) []string {
	match := stackLine.FindSubmatch(stack[:min(len(stack), maxStackBytes)])
	if match == nil {
		return nil
	}
	number, _ := strconv.Atoi(string(match[3]))
	return s[scriptLine{string(match[2]), number}]
}
