//go:build unix

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// NoToolchains is an environment in which a worker finds no compiler, and so starts quickly.
var NoToolchains = []string{"GUNHEAT_CLANG=none", "GUNHEAT_GO=none", "GUNHEAT_RUSTC=none"}

// Process is a child process that ends with its test. If the test fails, its output is shown.
type Process struct {
	t       testing.TB
	program string
	env     []string
	args    []string
	output  output
	command *exec.Cmd
	exited  chan struct{}
}

// Start runs a program with more variables in its environment.
func Start(t testing.TB, env []string, program string, args ...string) *Process {
	t.Helper()
	p := &Process{t: t, program: program, env: env, args: args}
	p.Restart()
	t.Cleanup(func() {
		p.Kill()
		text := p.output.String()
		if t.Failed() {
			t.Logf("%s %s:\n%s", filepath.Base(program), strings.Join(args, " "), text[max(0, len(text)-6000):])
		}
	})
	return p
}

// Restart runs the same command again, once the process has exited.
func (p *Process) Restart() {
	p.t.Helper()
	p.output.mark()
	command, exited := exec.Command(p.program, p.args...), make(chan struct{})
	// Ladders would keep the workers busy, and add battles that no test asked for.
	command.Env = slices.Concat(os.Environ(), []string{"GUNHEAT_NO_LADDERS=true"}, p.env)
	command.Stdout = &p.output
	command.Stderr = &p.output
	command.WaitDelay = 100 * time.Millisecond
	command.SysProcAttr = endWithParent()
	check(p.t, command.Start())
	p.command, p.exited = command, exited
	go func() {
		_ = command.Wait()
		close(exited)
	}()
}

// PID is the process's id.
func (p *Process) PID() int { return p.command.Process.Pid }

// Output is all that the process has written since it was last started, on either stream.
func (p *Process) Output() string { return p.output.sinceMark() }

// Await waits until the output matches a pattern, and returns the match and its groups.
func (p *Process) Await(pattern string) (match []string) {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	Eventually(p.t, "a process says "+pattern, func() bool {
		exited := p.Exited()
		match = expression.FindStringSubmatch(p.Output())
		if match == nil && exited {
			p.t.Fatalf("the process exited without saying %s", pattern)
		}
		return match != nil
	})
	return match
}

// Client waits until a serve or a gateway has printed its address, and returns a client for it.
func (p *Process) Client() *Client {
	p.t.Helper()
	return NewClient(p.t, p.Await(`gunheat is at (\S+)\n`)[1])
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Wait returns the process's exit status, or -1 if a signal killed it.
func (p *Process) Wait() int {
	p.t.Helper()
	Eventually(p.t, "a process exits", p.Exited)
	return p.command.ProcessState.ExitCode()
}

// Signal sends a signal, if the process still runs.
func (p *Process) Signal(signal syscall.Signal) { _ = p.command.Process.Signal(signal) }

// Kill is kill -9. It returns once the process has gone.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.exited
}

// Stop sends SIGTERM, and returns the exit status.
func (p *Process) Stop() int {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// Freeze suspends the process until Thaw.
func (p *Process) Freeze() { p.Signal(syscall.SIGSTOP) }

// Thaw lets a frozen process go on.
func (p *Process) Thaw() { p.Signal(syscall.SIGCONT) }

type output struct {
	mu     sync.Mutex
	text   bytes.Buffer
	marked int
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(text)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

func (o *output) mark() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.marked = o.text.Len()
}

func (o *output) sinceMark() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return string(o.text.Bytes()[o.marked:])
}
