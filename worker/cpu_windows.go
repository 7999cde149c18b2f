package worker

import (
	"time"

	"golang.org/x/sys/windows"
)

// processCPU is the CPU time that this process has used.
func processCPU() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// It cannot fail for the caller's own process.
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	span := func(t windows.Filetime) time.Duration {
		return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100
	}
	return span(kernel) + span(user)
}
