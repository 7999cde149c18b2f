package jail

import (
	"context"
	"fmt"
	"os/exec"
)

// Command is a program to run on untrusted input.
type Command struct {
	// Path is absolute. Args does not include it.
	Path string
	Args []string
	// Dir is where the program starts.
	Dir string
	// Env is its whole environment.
	Env []string
	// Read lists the files and folders that it may read and run, beside the system's libraries.
	// Those that do not exist are ignored. Write lists the folders that it may also change.
	Read, Write []string
	Limits      Limits
	// Unconfined gives it all our files, for a machine that has no confinement. Limits still hold.
	Unconfined bool
}

// Run waits for the program to end. If a limit stopped it, the error is a *LimitError.
func Run(ctx context.Context, command Command) (Result, error) {
	result, err := supervise(ctx, command.Limits, func(ctx context.Context) *exec.Cmd {
		child := launch(ctx, command)
		child.Dir = command.Dir
		return child
	})
	if err == nil && result.Status == statusBroken {
		return Result{}, fmt.Errorf("start %s: %s", command.Path, result.Output)
	}
	return result, err
}
