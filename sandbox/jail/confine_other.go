//go:build !linux

package jail

import (
	"errors"
	"os"
)

var errNotLinux = errors.New("only Linux can confine a compiler")

func confine(_, _ []string) error { return errNotLinux }

// CanLockOut says why a Lockout would not work on this machine.
func CanLockOut() error { return errors.New("only Linux can confine a process") }

func landlockVersion() (int, error) { return 0, errNotLinux }

func ownPath() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}
