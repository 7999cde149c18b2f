package jail

import (
	"context"
	"os"
	"os/exec"
)

// launch starts the program directly: Windows has only the wall-clock limit.
func launch(ctx context.Context, command Command) *exec.Cmd {
	child := exec.CommandContext(ctx, command.Path, command.Args...)
	child.Env = append([]string{}, command.Env...)
	if !command.Unconfined {
		child.Err = confine(command.Read, command.Write)
	}
	return child
}

func setLimits(Limits) error { return nil }

func tieToParent(*exec.Cmd) {}

func wasKilled(*os.ProcessState) bool { return false }

func wroteTooMuch(*os.ProcessState) bool { return false }
