//go:build unix

package jail

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

const launcherRole = "launcher"

func launch(ctx context.Context, command Command) *exec.Cmd {
	child := ourselves(ctx, launcherRole, nil)
	// A long list of files does not fit in one argument.
	settings, err := json.Marshal(command)
	child.Stdin = bytes.NewReader(settings)
	child.Err = errors.Join(child.Err, err)
	return child
}

// The launcher confines itself, then becomes the program.
func init() {
	if os.Getenv(roleVariable) != launcherRole {
		return
	}
	// Confinement holds for one thread, and passes to what that thread executes.
	runtime.LockOSThread()
	settings, err := io.ReadAll(os.Stdin)
	exitIf(err, statusBroken)
	var command Command
	exitIf(json.Unmarshal(settings, &command), statusBroken)
	if !command.Unconfined {
		exitIf(confine(command.Read, command.Write), statusBroken)
	}
	exitIf(setLimits(command.Limits), statusBroken)
	exitIf(syscall.Exec(command.Path, append([]string{command.Path}, command.Args...), command.Env), statusBroken)
}

// setLimits makes each soft limit the hard one, so that a child cannot catch a warning and go on.
func setLimits(limits Limits) error {
	wanted := map[int]uint64{
		unix.RLIMIT_CPU:   uint64(math.Ceil(limits.CPU.Seconds())),
		unix.RLIMIT_FSIZE: uint64(limits.FileBytes),
		unix.RLIMIT_CORE:  0,
	}
	if runtime.GOOS == "linux" {
		// Elsewhere this limit does not cover mapped memory.
		wanted[unix.RLIMIT_DATA] = uint64(limits.MemoryBytes)
	}
	for resource, most := range wanted {
		if most == 0 && resource != unix.RLIMIT_CORE {
			continue
		}
		// EPERM means that the machine already has a lower limit.
		err := unix.Setrlimit(resource, &unix.Rlimit{Cur: most, Max: most})
		if err != nil && !errors.Is(err, unix.EPERM) {
			return fmt.Errorf("set resource limit %d: %w", resource, err)
		}
	}
	return nil
}

// tieToParent makes cancelling a child also end whatever it started.
func tieToParent(child *exec.Cmd) {
	child.SysProcAttr = processAttributes()
	child.Cancel = func() error { return syscall.Kill(-child.Process.Pid, syscall.SIGKILL) }
}

func wasKilled(state *os.ProcessState) bool {
	return endedBy(state, syscall.SIGKILL) || endedBy(state, syscall.SIGXCPU)
}

func wroteTooMuch(state *os.ProcessState) bool { return endedBy(state, syscall.SIGXFSZ) }

func endedBy(state *os.ProcessState, signal syscall.Signal) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == signal
}
