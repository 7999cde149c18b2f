// Package lazy puts off work that most runs never need, since every command and every child process pays for
// what packages do as they load.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first asked for. Use it for a table of patterns, and for one that is slow
// to compile because it has a class such as \pL or a count such as {1,200}.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
