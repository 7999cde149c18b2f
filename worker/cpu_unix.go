//go:build unix

package worker

import (
	"syscall"
	"time"
)

// processCPU is the CPU time that this process has used.
func processCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It cannot fail for the caller's own process.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
