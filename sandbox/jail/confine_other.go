//go:build !linux

package jail

import (
	"errors"
	"os"
)

var errNotLinux = errors.New("only Linux can confine a compiler")

func confine(_, _ []string) error { return errNotLinux }

func landlockVersion() (int, error) { return 0, errNotLinux }

func ownPath() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}
