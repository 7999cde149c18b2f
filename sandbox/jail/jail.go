// Package jail runs work on untrusted input in a child process that has limits: a compiler,
// confined to the files of one build, or a function of our own.
//
// Each child starts as this same binary and is taken over during package initialisation, so any
// program or test that imports the package can use it with no hook in main.
package jail

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"time"

	"github.com/gunheat/gunheat/internal/costs"
)

// Limits bound a child process. A zero field sets no limit.
type Limits struct {
	// CPU is rounded up to whole seconds.
	CPU, Wall   time.Duration
	MemoryBytes int64
	// FileBytes bounds each file that the child writes.
	FileBytes int64
}

// Resource is something that a child can use up.
type Resource int

// The resources, one for each field of Limits.
const (
	CPU Resource = iota
	Wall
	Memory
	FileSize
)

// LimitError reports a child that was stopped at one of its limits.
type LimitError struct {
	Resource Resource
	Limits   Limits
}

// Error is a sentence without its subject, to be used as in "the build " + err.Error().
func (e *LimitError) Error() string {
	switch e.Resource {
	case CPU:
		return fmt.Sprintf("went over its limit of %g s of CPU time", e.Limits.CPU.Seconds())
	case Wall:
		return fmt.Sprintf("went over its time limit of %g s", e.Limits.Wall.Seconds())
	case Memory:
		return fmt.Sprintf("went over its limit of %d MiB of memory", e.Limits.MemoryBytes>>20)
	}
	return fmt.Sprintf("went over its limit of %d MiB for one file of output", e.Limits.FileBytes>>20)
}

// maxOutputBytes holds more messages than anyone reads. The rest is dropped.
const maxOutputBytes = 1 << 20

// Result is how a child ended, if it kept within its limits.
type Result struct {
	// Status is the exit status, or -1 if the child crashed.
	Status int
	// Output is what the child printed, cut short if there was very much.
	Output []byte
	CPU    time.Duration
}

// An exit status does not say that a process ran out of memory or wrote too large a file, so these
// match what LLVM, C++, Rust and Go print when that happens.
var (
	outOfMemory = regexp.MustCompile(`(?m)^((rustc-)?LLVM ERROR: out of memory` +
		`|terminate called .*bad_alloc` +
		`|memory allocation of \d+ bytes failed` +
		`|fatal error: (runtime: )?(out of memory|cannot allocate memory)` +
		`|runtime: goroutine stack exceeds)`)
	fileTooLarge = regexp.MustCompile(`(?im)(: file too large|: file size limit exceeded.*|signal: 25, SIGXFSZ.*)$`)
)

// supervise runs the child that prepare sets up. It collects standard error, and standard output
// too unless prepare has a use for that.
func supervise(ctx context.Context, limits Limits, prepare func(context.Context) *exec.Cmd) (Result, error) {
	timed := ctx
	if limits.Wall > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, limits.Wall)
		defer cancel()
	}
	child := prepare(timed)
	var output cappedBuffer
	child.Stderr = &output
	if child.Stdout == nil {
		child.Stdout = &output
	}
	child.WaitDelay = 5 * time.Second
	tieToParent(child)
	// Linux ties a child to the thread that started it, so that thread must stay.
	runtime.LockOSThread()
	err := child.Run()
	runtime.UnlockOSThread()
	state := child.ProcessState
	if state != nil {
		costs.PayerOf(ctx).AddChildCPU(state.UserTime() + state.SystemTime())
	}

	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if err != nil && timed.Err() != nil {
		return Result{}, &LimitError{Wall, limits}
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return Result{}, err
	}
	result := Result{state.ExitCode(), output.kept.Bytes(), state.UserTime() + state.SystemTime()}
	// The kernel enforces the limit by sampling, and reports an exact figure that can be well under it.
	usedUpCPU := result.CPU >= limits.CPU || wasKilled(state) && result.CPU >= limits.CPU/2
	switch {
	case state.Success():
	case limits.CPU > 0 && usedUpCPU:
		return result, &LimitError{CPU, limits}
	case limits.MemoryBytes > 0 && outOfMemory.Match(result.Output):
		return result, &LimitError{Memory, limits}
	case limits.FileBytes > 0 && (wroteTooMuch(state) || fileTooLarge.Match(result.Output)):
		return result, &LimitError{FileSize, limits}
	}
	return result, nil
}

type cappedBuffer struct{ kept bytes.Buffer }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	b.kept.Write(p[:min(len(p), maxOutputBytes-b.kept.Len())])
	return len(p), nil
}
