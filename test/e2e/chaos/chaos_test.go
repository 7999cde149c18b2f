//go:build unix

// Package chaos_test breaks a cluster of real processes in every way that it claims to survive,
// and checks that no user could tell. docs/contributing.md describes the run.
package chaos_test

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var (
	fullRun  = flag.Bool("full", false, "run at the size and with the timings of make chaos")
	seed     = flag.Uint64("seed", 1, "chooses the battles, the faults and their order")
	unfenced = flag.Bool("unfenced", false, "build gunheat without its fencing, which must fail the run")
)

type size struct {
	faults, battlesPerFault int
	// length is how long each fault's target battle takes undisturbed.
	length time.Duration
	// ackWait is "" for the gateway's default.
	ackWait string
}

var (
	short = size{faults: len(faults), battlesPerFault: 3, length: 3 * time.Second, ackWait: "1s"}
	full  = size{faults: 50, battlesPerFault: 6, length: 6 * time.Second}
)

func TestMain(m *testing.M) { e2e.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run is the cluster, and all that has been asked of it. Only the test's own goroutine touches processes.
type run struct {
	t                 *testing.T
	postgres          *storetest.Postgres
	nats              *e2e.NATS
	gateways, workers []*e2e.Process
	// doors has a client of each gateway, who has not signed in.
	doors    []*e2e.Client
	users    []*e2e.Client
	auditor  *auditor
	bouts    []*bout
	visitors sync.WaitGroup
	// turn spreads requests and sockets over the gateways.
	turn atomic.Int64

	frames, sockets, retries atomic.Int64
	// recoveries has, by kind of fault, how long each took until its target's frames came again.
	recoveries map[string][]time.Duration
}

func startRun(t *testing.T, s size) *run {
	r := &run{t: t, postgres: storetest.StartPostgres(t), recoveries: map[string][]time.Duration{}}
	cluster := e2e.NewCluster(t, 3, r.postgres.NewDatabase(t))
	r.nats = cluster.NATS
	cluster.Env = slices.Concat(
		e2e.NoToolchains,
		[]string{
			"GUNHEAT_NO_LIMITS=true",
			"GUNHEAT_STALL_TIMEOUT=1s",
			"GUNHEAT_STARTUP_TIMEOUT=" + e2e.Patience.String(),
		},
	)
	if s.ackWait != "" {
		cluster.Env = append(cluster.Env, "GUNHEAT_ACK_WAIT="+s.ackWait)
	}
	if *unfenced {
		cluster.Program = e2e.Gunheat(t, "unfenced")
	}
	r.gateways = []*e2e.Process{cluster.Gateway(), cluster.Gateway()}
	for range 3 {
		r.workers = append(r.workers, cluster.Worker("--slots=1", "--memory=8GiB"))
	}
	r.doors = []*e2e.Client{r.gateways[0].Client(), r.gateways[1].Client()}
	r.awaitReadiness(http.StatusOK)
	for range users {
		r.users = append(r.users, r.doors[0].Guest())
	}
	r.auditor = newAuditor(t, r.nats)
	t.Cleanup(r.visitors.Wait)
	return r
}

func TestNobodyCanTellThatTheClusterIsFailing(t *testing.T) {
	s := short
	if *fullRun {
		s = full
	}
	referee, r, began := newReferee(t), startRun(t, s), time.Now()
	for i, step := range plan(*seed, s) {
		t.Logf("%3.0f s: fault %d of %d, seed %d: %s", time.Since(began).Seconds(), i+1, s.faults, *seed, step.Fault)
		var wave []*bout
		for _, o := range step.Battles {
			wave = append(wave, &bout{order: o, want: referee.play(o)})
		}
		r.inflict(step, wave)
	}
	r.awaitBouts("every battle has ended", func(*bout) bool { return true })
	r.await("no job is left", func() bool {
		// The samples in C wait for ever, since these workers have no compilers.
		return !slices.ContainsFunc(r.doors[0].Status().Queues, func(q store.Queue) bool {
			return q.Waiting+q.Running > 0 && (!q.Lane.Builds() || q.Lane == job.BuildLane(source.JavaScript))
		})
	})
	r.checkMailboxes()
	r.report(time.Since(began))
}

// await ends the run as soon as anything has gone wrong, while the logs still show why.
func (r *run) await(what string, holds func() bool) {
	r.t.Helper()
	e2e.Eventually(r.t, what, func() bool {
		if r.t.Failed() {
			r.t.FailNow()
		}
		return holds()
	})
}

// awaitBouts waits until some battles have ended, and their spectators have seen it.
func (r *run) awaitBouts(what string, among func(*bout) bool) {
	r.t.Helper()
	for _, b := range r.bouts {
		if among(b) {
			r.await(fmt.Sprintf("%s, such as %v", what, b), b.over)
		}
	}
}

func (r *run) awaitReadiness(status int) {
	r.t.Helper()
	for _, door := range r.doors {
		r.await(fmt.Sprint("/readyz answers ", status), func() bool { return door.Get("/readyz").Status == status })
	}
}

// checkMailboxes demands one message for each accepted build and battle. A request whose answer was
// lost may have been accepted as well, and may have one too.
func (r *run) checkMailboxes() {
	told := map[string]int{}
	for _, user := range r.users {
		for i, m := range user.Messages() {
			subject := m.Battle
			if m.Type == "build" {
				subject = fmt.Sprint(m.Bot, " version ", m.Version)
			}
			if told[subject]++; told[subject] > 1 || m.Seq != int64(i+1) || m.State == store.Failed {
				r.t.Errorf("message %d is out of order, a repeat, or of a failed build: %+v", i+1, m)
			}
		}
	}
	for _, b := range r.bouts {
		if told[b.id()] == 0 || b.Upload != "" && told[b.build] == 0 {
			r.t.Errorf("nobody was told of %v, or of its build %q", b, b.build)
		}
	}
}

func (r *run) report(took time.Duration) {
	builds := 0
	for _, b := range r.bouts {
		if b.Upload != "" {
			builds++
		}
	}
	r.t.Logf(
		"In %v: %d battles, %d builds, %d frames checked on %d sockets, %d stored chunks audited, %d requests retried.",
		took.Round(
			time.Second,
		),
		len(r.bouts),
		builds,
		r.frames.Load(),
		r.sockets.Load(),
		r.auditor.chunks.Load(),
		r.retries.Load(),
	)
	r.t.Log("From each fault to its target's next new frame:")
	for _, name := range slices.Sorted(maps.Keys(r.recoveries)) {
		times := slices.Sorted(slices.Values(r.recoveries[name]))
		r.t.Logf(
			"  %-28s %2d times, median %4.1f s, longest %4.1f s",
			name,
			len(times),
			times[len(times)/2].Seconds(),
			times[len(times)-1].Seconds(),
		)
	}
	if r.auditor.chunks.Load() == 0 {
		r.t.Error("no stored chunk was audited")
	}
}
