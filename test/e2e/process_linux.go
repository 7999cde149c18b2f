package e2e

import "syscall"

// endWithParent leaves nothing running after a test that timed out.
func endWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
