package jail

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"
)

// roleVariable tells a child which task it is. Its limits are its one argument.
const roleVariable = "GUNHEAT_JAIL_ROLE"

// A child's exit statuses. Compilers use neither.
const (
	statusRefused = 120
	statusBroken  = 121
)

// Task is a function of ours that an input could make crash, hang or eat memory.
type Task struct{ name string }

// NewTask must initialise a package-level variable. In a child that was started for this task it
// does not return: it does the work and exits, before the package's init functions run.
func NewTask(name string, work func(input []byte) ([]byte, error)) *Task {
	if os.Getenv(roleVariable) != name {
		return &Task{name}
	}
	var limits Limits
	exitIf(json.Unmarshal([]byte(os.Args[1]), &limits), statusBroken)
	if limits.MemoryBytes > 0 {
		debug.SetMemoryLimit(limits.MemoryBytes * 3 / 4)
		debug.SetMaxStack(int(limits.MemoryBytes / 4))
		go watchMemory(uint64(limits.MemoryBytes))
	}
	exitIf(setLimits(Limits{CPU: limits.CPU, FileBytes: limits.FileBytes}), statusBroken)
	input, err := io.ReadAll(os.Stdin)
	exitIf(err, statusBroken)
	output, err := work(input)
	exitIf(err, statusRefused)
	_, err = os.Stdout.Write(output)
	exitIf(err, statusBroken)
	// Unlike os.Exit, this skips the hooks of coverage and the race detector, which would print or wait.
	syscall.Exit(0)
	return nil
}

func exitIf(err error, status int) {
	if err != nil {
		fmt.Fprint(os.Stderr, err)
		syscall.Exit(status)
	}
}

// watchMemory is used in place of an rlimit, which not every system has, and which breaks the race detector.
func watchMemory(limit uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(5 * time.Millisecond) {
		metrics.Read(samples)
		if samples[0].Value.Uint64()-samples[1].Value.Uint64() > limit {
			exitIf(errors.New("\nfatal error: out of memory"), statusBroken)
		}
	}
}

// TaskError is the error that a task's function returned.
type TaskError string

func (e TaskError) Error() string { return string(e) }

// Run does the task in a child process. A *LimitError or a TaskError is caused by the input. Any
// other error is a failure of our own.
func (t *Task) Run(ctx context.Context, input []byte, limits Limits) ([]byte, error) {
	var output bytes.Buffer
	result, err := supervise(ctx, limits, func(ctx context.Context) *exec.Cmd {
		child := ourselves(ctx, t.name, limits)
		child.Stdin, child.Stdout = bytes.NewReader(input), &output
		return child
	})
	switch {
	case err != nil:
		return nil, err
	case result.Status == statusRefused:
		return nil, TaskError(result.Output)
	case result.Status != 0:
		return nil, fmt.Errorf("the %s process ended with status %d: %.2000s", t.name, result.Status, result.Output)
	}
	return output.Bytes(), nil
}

// ourselves starts this binary again in a role, with none of our environment.
func ourselves(ctx context.Context, role string, settings any) *exec.Cmd {
	argument, err := json.Marshal(settings)
	child := exec.CommandContext(ctx, ownPath(), string(argument))
	child.Env = []string{roleVariable + "=" + role}
	child.Err = errors.Join(child.Err, err)
	return child
}
