//go:build unix && !linux

package e2e

import "syscall"

func endWithParent() *syscall.SysProcAttr { return nil }
