//go:build linux

package serving

import (
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/test/e2e"
)

// server is a new gunheat serve with one worker, no ladders and no limits on users.
type server struct {
	*e2e.Client
	t               testing.TB
	process         *e2e.Process
	gateway, worker process
	data            string
}

func startServer(t testing.TB, program string, env ...string) *server {
	data, err := os.MkdirTemp("", "gunheat-load-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(data) })
	// Memory is set aside for worst cases, which these bots are far from.
	env = append(append([]string{"GUNHEAT_NO_LIMITS=true", "GUNHEAT_MEMORY=1024GiB"}, e2e.NoToolchains...), env...)
	s := &server{t: t, data: data, process: e2e.Start(t, env, program, "serve", "--listen=127.0.0.1:0", "--data="+data)}
	s.attach()
	return s
}

// attach finds the address and the processes of a serve that has just started.
func (s *server) attach() {
	s.Client, s.gateway = s.process.Client(), process{s.t, s.process.PID()}
	s.process.Await("worker started")
	workers := s.gateway.children("worker --supervised")
	if len(workers) != 1 {
		s.t.Fatalf("serve has %d workers", len(workers))
	}
	s.worker = workers[0]
}

// warm has the samples built and the showcase played. It then restarts the server, so that the gateway
// has no spare memory that would hide what the load uses.
func (s *server) warm() {
	user := s.Guest()
	user.Result(user.Play(e2e.Duel(1, 1), 0).ID)
	until(s.t, "the showcase is played", func() bool { return s.Get("/api/v1/showcase").Status == http.StatusOK })
	s.restart()
}

func (s *server) restart() {
	s.process.Stop()
	s.process.Restart()
	s.attach()
	s.settle()
}

func (s *server) cpu() time.Duration { return s.gateway.cpu() + s.worker.cpu() }

// settle returns once the server has finished preparing itself, and uses under a twentieth of a core.
func (s *server) settle() {
	const while = 300 * time.Millisecond
	until(s.t, "the server is idle", func() bool {
		before := s.cpu()
		s.pause(while)
		return s.cpu()-before < while/20
	})
}

func (s *server) pause(d time.Duration) { check(s.t, bus.Pause(s.t.Context(), d)) }

// process reads what Linux knows of one.
type process struct {
	t   testing.TB
	pid int
}

// cpu is the time of all its threads, in user and kernel mode.
func (p process) cpu() time.Duration {
	// This is how clock_getcpuclockid names a process's clock.
	return readClock(p.t, int32(^p.pid<<3|2))
}

func readClock(t testing.TB, clock int32) time.Duration {
	var now unix.Timespec
	check(t, unix.ClockGettime(clock, &now))
	return time.Duration(now.Nano())
}

// resident is its memory in bytes, without the pages of files, which the system can take back.
func (p process) resident() int {
	status, err := p.proc().NewStatus()
	check(p.t, err)
	return int(status.RssAnon)
}

// children returns those whose command line has some words.
func (p process) children(words string) (children []process) {
	for _, pid := range e2e.Children(p.t, p.pid, words) {
		children = append(children, process{p.t, pid})
	}
	return children
}

func (p process) signal(signal unix.Signal) { check(p.t, unix.Kill(p.pid, signal)) }

func (p process) proc() procfs.Proc {
	proc, err := procfs.NewProc(p.pid)
	check(p.t, err)
	return proc
}
