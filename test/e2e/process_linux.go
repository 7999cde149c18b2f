package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/prometheus/procfs"
)

// endWithParent leaves nothing running after a test that timed out.
func endWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// Children returns the ids of a process's children whose command line has some words.
func Children(t testing.TB, parent int, words string) (children []int) {
	t.Helper()
	all, err := procfs.AllProcs()
	check(t, err)
	for _, other := range all {
		stat, err := other.Stat()
		// One may have ended since it was listed.
		if err != nil || stat.PPID != parent {
			continue
		}
		command, _ := other.CmdLine()
		if strings.Contains(strings.Join(command, " "), words) {
			children = append(children, other.PID)
		}
	}
	return children
}
