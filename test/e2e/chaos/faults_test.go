//go:build linux

package chaos_test

import (
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

// fault is one way to break an arena. When inflict returns, every process runs again.
type fault struct {
	name    string
	inflict func(strike)
	// deadly says that it costs battles a worker, and doomed that its target must fail.
	deadly, doomed bool
	// endsRooms marks the one fault that the manual says a room's battle does not survive.
	endsRooms bool
}

var clusterFaults = []fault{
	{name: "kill -9 a worker", inflict: strike.killWorker, deadly: true},
	{name: "freeze a worker", inflict: strike.freezeWorker, deadly: true},
	{name: "SIGTERM a worker", inflict: strike.drainWorker},
	{name: "a battle kills its workers", inflict: strike.killEveryHolder, deadly: true, doomed: true},
	{name: "kill -9 a gateway", inflict: strike.killGateway},
	{name: "SIGTERM a gateway", inflict: strike.drainGateway},
	{name: "a spectator stops reading", inflict: strike.stallSpectator},
	{name: "kill -9 a NATS node", inflict: strike.killNode},
	{name: "wipe NATS", inflict: strike.wipeNATS, endsRooms: true},
	{name: "fill a NATS node's disk", inflict: strike.fillNodesDisk},
	{name: "fill the workers' disks", inflict: strike.fillWorkersDisks},
	{name: "crash Postgres", inflict: strike.crashPostgres},
	{name: "promote Postgres's standby", inflict: strike.promoteStandby},
	{name: "step the clock, and lose data", inflict: strike.stepClock},
}

// strike is one fault under way.
type strike struct {
	*run
	step
	target *bout
	wave   []*bout
	began  time.Time
}

func (r *run) inflict(s step, wave []*bout) {
	f := s.Fault
	if f.deadly {
		r.spareTheInnocent()
	}
	if f.endsRooms {
		r.awaitBouts("every room has ended", func(b *bout) bool { return b.driver != nil })
	}
	if s.Room != nil {
		r.beginRoom(&bout{order: *s.Room})
	}
	target := wave[0]
	target.doomed = f.doomed
	r.begin(target)
	r.await("the fault's target is running: "+target.String(), func() bool { return target.seen.Load() > 0 })
	for _, b := range wave[1:] {
		r.begin(b)
	}
	f.inflict(strike{r, s, target, wave, time.Now()})
	for _, p := range r.processes {
		if p.Exited() {
			r.t.Fatalf("a process ended by itself, with status %d", p.Wait())
		}
	}
	r.awaitReadiness(http.StatusOK)
	r.rejoinRooms()
}

// spareTheInnocent waits for the battles that have lived through so many deaths that another may
// rightly fail them. So any battle that does fail is a bug.
func (r *run) spareTheInnocent() {
	r.awaitBouts(
		"the battles that have seen many deaths have ended",
		func(b *bout) bool { return b.deaths >= r.size.spareAfter && !b.doomed },
	)
}

// holder returns the worker that plays the target, or nil if the target has ended.
func (s strike) holder() (found *e2e.Process) {
	said := regexp.MustCompile(`msg=(started|finished|"gave up") \S+ battle=` + s.target.id())
	s.await("a worker has "+s.target.String(), func() bool {
		for _, found = range s.workers {
			lines := said.FindAllStringSubmatch(found.Output(), -1)
			if lines != nil &&
				lines[len(lines)-1][1] == "started" {
				return true
			}
		}
		found = nil
		return s.target.over()
	})
	return found
}

// victim is the target's worker, or on a machine so slow that the target has ended, any.
func (s strike) victim() *e2e.Process {
	if worker := s.holder(); worker != nil {
		return worker
	}
	return s.workers[s.Choice%len(s.workers)]
}

func (s strike) countDeath() {
	for _, b := range s.bouts {
		b.deaths++
	}
}

// awaitRecovery waits until spectators have frames that cannot have been on their way already.
func (s strike) awaitRecovery() {
	stored := max(s.auditor.stored(s.target.id()), int(s.target.seen.Load()))
	beyond := min(stored+s.target.pace()/4, len(s.target.want.frames)-1)
	total := len(s.target.want.frames)
	what := fmt.Sprintf("frame %d of %d comes, with %d stored, in %v", beyond, total, stored, s.target)
	s.await(what, func() bool { return int(s.target.seen.Load()) > beyond })
	s.recoveries[s.Fault.name] = append(s.recoveries[s.Fault.name], time.Since(s.began))
}

func (s strike) killWorker() {
	worker := s.victim()
	worker.Kill()
	s.countDeath()
	s.awaitRecovery()
	worker.Restart()
}

// freezeWorker wakes the worker while its successor is publishing the same battle.
func (s strike) freezeWorker() {
	worker := s.victim()
	worker.Freeze()
	s.countDeath()
	s.awaitRecovery()
	worker.Thaw()
}

func (s strike) drainWorker() { s.drain(s.victim()) }

func (s strike) drainGateway() {
	gateway := s.gateways[s.Choice%len(s.gateways)]
	s.drain(gateway)
	gateway.Client()
}

func (s strike) drain(p *e2e.Process) {
	// One that has only just been started may not yet catch the signal.
	p.Await(`worker started|gunheat is at`)
	if status := p.Stop(); status != 0 {
		s.t.Errorf("after SIGTERM the exit status is %d", status)
	}
	s.awaitRecovery()
	p.Restart()
}

// killEveryHolder stands in for a bot that crashes whichever worker plays it.
func (s strike) killEveryHolder() {
	// A battle that runs for a minute is forgiven its earlier deaths, so a slow machine may need more.
	enough := s.size.maxDeaths + 5
	deaths := 0
	for ; s.holder() != nil && deaths < enough; deaths++ {
		s.spareTheInnocent()
		worker := s.victim()
		worker.Kill()
		s.countDeath()
		worker.Restart()
	}
	if deaths == enough || deaths < 2 {
		s.t.Errorf("%v took %d workers with it", s.target, deaths)
	}
}

func (s strike) killGateway() {
	gateway := s.gateways[s.Choice%len(s.gateways)]
	gateway.Kill()
	s.awaitRecovery()
	gateway.Restart()
	gateway.Client()
}

// stallSpectator reads nothing until the gateway has dropped it. It must then be able to resume.
func (s strike) stallSpectator() {
	const dropped = "gunheat_spectators_dropped_total"
	door := s.doors[s.Choice%len(s.doors)]
	before := door.Metric(dropped)
	stalled := &spectator{run: s.run, bout: s.target}
	conn, err := stalled.dial(door, &tinyWindow)
	check(s.t, err)
	s.awaitRecovery()
	s.await("the stalled spectator is dropped", func() bool { return door.Metric(dropped) > before })
	_ = conn.Close()
	s.visit(s.target, stalled.watch)
}

func (s strike) killNode() {
	node := s.nats.Nodes[s.Choice%len(s.nats.Nodes)]
	node.Kill()
	s.awaitRecovery()
	node.Restart()
	node.Await("Server is ready")
}

func (s strike) wipeNATS() {
	s.auditor.pause()
	for _, node := range s.nats.Nodes {
		node.Kill()
	}
	s.expectRefusals()
	s.nats.Wipe()
	s.auditor.resume()
	s.awaitRecovery()
}

func (s strike) expectRefusals() {
	s.awaitReadiness(http.StatusServiceUnavailable)
	for _, door := range s.doors {
		s.users[0].Through(door).
			Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1)).
			Decode(http.StatusServiceUnavailable, nil)
		door.Get("/healthz").Decode(http.StatusOK, nil)
	}
}
