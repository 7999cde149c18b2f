//go:build linux

package chaos_test

import (
	"net/http"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var serveFaults = []fault{
	{name: "fill serve's disk", inflict: strike.fillDisk},
	{name: "fill serve's disk twice", inflict: strike.fillDiskTwice},
	{name: "kill -9 serve", inflict: strike.killServe, deadly: true},
	{name: "Ctrl-C serve", inflict: strike.interruptServe},
}

// fillDisk keeps the disk full until NATS has failed to store a frame.
func (s strike) fillDisk() {
	serve := s.gateways[0]
	const stuck = "the embedded NATS stores nothing"
	before := strings.Count(serve.Output(), stuck)
	s.await("/readyz fails, and NATS has stopped", func() bool {
		// The end of a battle frees some room.
		s.disk.Fill()
		stopped := strings.Count(serve.Output(), stuck) > before || s.target.allSeen()
		return s.doors[0].Get("/readyz").Status == http.StatusServiceUnavailable && stopped
	})
	s.doors[0].Get("/healthz").Decode(http.StatusOK, nil)
	s.disk.Free()
	s.awaitRecovery()
}

func (s strike) fillDiskTwice() {
	s.disk.Fill()
	s.awaitReadiness(http.StatusServiceUnavailable)
	s.disk.Free()
	// The second time may fall within the restart of NATS.
	check(s.t, s.pause(time.Duration(s.Choice)*100*time.Millisecond))
	s.fillDisk()
}

func (s strike) killServe() {
	serve := s.gateways[0]
	serve.Kill()
	s.countDeath()
	serve.Restart()
	serve.Client()
	s.awaitRecovery()
}

func (s strike) interruptServe() {
	serve := s.gateways[0]
	serve.Signal(syscall.SIGINT)
	if status := serve.Wait(); status != 0 {
		s.t.Errorf("after Ctrl-C the exit status is %d", status)
	}
	serve.Restart()
	serve.Client()
	s.awaitRecovery()
}

// limitFiles sets how far a process can write into any file. At 0, its writes fail as on a full disk.
func (s strike) limitFiles(p *e2e.Process, bytes uint64) {
	check(s.t, unix.Prlimit(p.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
}

// fillNodesDisk leaves the work to the other two nodes. Its own node needs a restart, as the manual says.
func (s strike) fillNodesDisk() {
	node := s.nats.Nodes[0]
	s.await("the node fails to write", func() bool {
		s.disk.Fill()
		return strings.Contains(node.Output(), "no space left") || s.target.allSeen()
	})
	s.awaitRecovery()
	s.disk.Free()
	node.Kill()
	node.Restart()
	node.Await("Server is ready")
}

// fillWorkersDisks lasts until all the step's battles, and their uploads, have been asked for.
func (s strike) fillWorkersDisks() {
	for _, worker := range s.workers {
		worker.Await("worker started")
		s.limitFiles(worker, 0)
	}
	s.awaitRecovery()
	for _, b := range s.wave {
		s.await("it has been asked for: "+b.String(), func() bool { return b.link.Load() != nil })
	}
	for _, worker := range s.workers {
		s.limitFiles(worker, unix.RLIM_INFINITY)
	}
}

func (s strike) crashPostgres() {
	s.postgres.Primary.Stop()
	// The standby still answers, and takes no writes.
	s.expectRefusals()
	// Frames need no database.
	s.awaitRecovery()
	check(s.t, s.postgres.Primary.Start())
}

func (s strike) promoteStandby() {
	s.postgres.AwaitStandby()
	s.postgres.Primary.Stop()
	s.expectRefusals()
	s.postgres.Promote()
	s.awaitReadiness(http.StatusOK)
	s.awaitRecovery()
	s.postgres.RebuildStandby()
}

// stepClock leaves the jobs as a step of an hour would, which no test may make on a real clock. NATS then
// loses them, and the target's frames, since that is when stored times count.
func (s strike) stepClock() {
	step := time.Hour.Milliseconds()
	if s.Choice%2 == 0 {
		step = -step
	}
	db := storetest.OpenRaw(s.t, s.databaseURL+"&target_session_attrs=read-write")
	defer db.Close()
	// Now and then one of these loses a deadlock with a gateway.
	for _, statement := range []string{
		`UPDATE battles SET job_since = job_since + $1, started_at = started_at + $1 WHERE job IS NOT NULL`,
		`UPDATE versions SET job_since = job_since + $1 WHERE job IS NOT NULL`,
	} {
		s.await("the times are moved", func() bool {
			_, err := db.Exec(statement, step)
			return err == nil
		})
	}
	s.await("NATS has lost the jobs and the frames", func() bool { return s.auditor.lose(s.target.id()) == nil })
	s.awaitRecovery()
}
