//go:build linux

// Package chaos_test breaks a cluster and a serve, as real processes, in every way that they claim to survive,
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

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var (
	fullRun    = flag.Bool("full", false, "run at the size of make chaos")
	firstSeed  = flag.Uint64("seed", 1, "chooses the battles, the faults and their order")
	seedCount  = flag.Int("seeds", 5, "how many seeds a full run plays at once, from -seed on")
	faultCount = flag.Int("faults", 100, "how many faults a full run has for each seed")
	ackWait    = flag.Duration("ack-wait", time.Second, "the gateways' --ack-wait")
	unfenced   = flag.Bool("unfenced", false, "build gunheat without its fencing, which must fail the run")
)

type size struct {
	// faults is for each seed. With 0, each kind comes once.
	seeds, faults int
	// maxDeaths is the gateways' --max-deaths. No fault adds to the deaths of a battle that has seen spareAfter.
	maxDeaths, spareAfter int
}

func chosenSize() size {
	if !*fullRun {
		return size{seeds: 1, maxDeaths: 3, spareAfter: 2}
	}
	// This leaves a margin, since a worker that is kept from the CPU for a second is taken for dead.
	return size{seeds: *seedCount, faults: *faultCount, maxDeaths: 5, spareAfter: 3}
}

func TestMain(m *testing.M) { e2e.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run is an arena, and all that has been asked of it. Only the test's own goroutine touches processes.
type run struct {
	t    *testing.T
	size size
	// A serve counts as a gateway. processes has all that must keep running.
	gateways, workers, processes []*e2e.Process
	// Only a cluster has these.
	postgres    *storetest.PostgresPair
	databaseURL string
	nats        *e2e.NATS
	// disk is a serve's, or that of a cluster's first NATS node.
	disk *e2e.SmallDisk

	// doors has a client of each gateway, who has not signed in.
	doors []*e2e.Client
	users []*e2e.Client
	// javaBots has the id of each user's Java bot.
	javaBots []string
	auditor  *auditor
	bouts    []*bout
	visitors sync.WaitGroup
	// turn spreads requests and sockets over the gateways.
	turn atomic.Int64

	frames, driven, sockets, retries atomic.Int64
	// recoveries has, by kind of fault, how long each took until its target's frames came again.
	recoveries map[string][]time.Duration
}

func startRun(t *testing.T, a arena, s size) *run {
	r := &run{t: t, size: s, auditor: newAuditor(t), recoveries: map[string][]time.Duration{}}
	a.start(r)
	for _, gateway := range r.gateways {
		r.doors = append(r.doors, gateway.Client())
	}
	r.awaitReadiness(http.StatusOK)
	jar := e2e.JavaJar(t)
	for range users {
		var session api.Session
		r.repeat(func() e2e.Answer { return r.doors[0].Call(http.MethodPost, "/api/v1/guests", nil) }, &session)
		user := e2e.NewClient(t, r.doors[0].URL)
		user.Header.Set("Authorization", "Bearer "+session.Token)
		var bot api.Bot
		r.repeat(func() e2e.Answer { return user.Put(java, jar.FileName, string(jar.Content), true) }, &bot)
		r.users = append(r.users, user)
		r.javaBots = append(r.javaBots, bot.ID)
	}
	t.Cleanup(r.visitors.Wait)
	return r
}

func TestNobodyCanTellThatTheClusterIsFailing(t *testing.T) {
	s := chosenSize()
	referee := newReferee(t)
	var survived atomic.Int64
	// The runs mostly wait, so all go at once, however few the cores.
	var runs sync.WaitGroup
	for seed := *firstSeed; seed < *firstSeed+uint64(s.seeds); seed++ {
		for _, a := range arenas {
			runs.Go(func() {
				t.Run(fmt.Sprint("seed", seed, "-", a.name), func(t *testing.T) {
					steps := plan(seed, a, s)
					startRun(t, a, s).play(steps, referee)
					if !t.Failed() {
						survived.Add(int64(len(steps)))
					}
				})
			})
		}
	}
	runs.Wait()
	t.Logf("%d faults were survived.", survived.Load())
}

func (r *run) play(steps []step, referee referee) {
	began := time.Now()
	for i, step := range steps {
		r.t.Logf("%3.0f s: fault %d of %d: %s", time.Since(began).Seconds(), i+1, len(steps), step.Fault.name)
		var wave []*bout
		for _, o := range step.Battles {
			wave = append(wave, &bout{order: o, want: referee.play(r.t, o)})
		}
		r.inflict(step, wave)
	}
	r.awaitBouts("every battle has ended", func(*bout) bool { return true })
	r.await("no job is left", func() bool {
		// The samples in C wait for ever, since these workers have no compilers.
		var status api.Status
		r.repeat(func() e2e.Answer { return r.doors[0].Get("/api/v1/status") }, &status)
		return !slices.ContainsFunc(status.Queues, func(q store.Queue) bool {
			return q.Waiting+q.Running > 0 && (!q.Lane.Builds() || q.Lane == job.BuildLane(source.JavaScript))
		})
	})
	r.checkMailboxes()
	r.report(len(steps), time.Since(began))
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

// repeat makes a request until it succeeds. Even between faults, a starved server may ask for patience.
func (r *run) repeat(request func() e2e.Answer, into any) {
	r.t.Helper()
	var answer e2e.Answer
	r.await("a request is taken", func() bool {
		answer = request()
		return !tryLater(answer.Status)
	})
	answer.Decode(min(answer.Status, http.StatusCreated), into)
}

// tryLater reports whether a status is that of a server which is unwell, or whose disk is full.
func tryLater(status int) bool {
	return status == http.StatusServiceUnavailable || status == http.StatusInsufficientStorage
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
		untold := told[b.id()] == 0 || b.Upload != "" && told[b.build] == 0
		if untold && b.driver == nil {
			r.t.Errorf("nobody was told of %v, or of its build %q", b, b.build)
		}
	}
}

func (r *run) count(among func(*bout) bool) (count int) {
	for _, b := range r.bouts {
		if among(b) {
			count++
		}
	}
	return count
}

func (r *run) report(faults int, took time.Duration) {
	r.t.Logf("%d faults in %v: %d battles, of which %d had a Java bot, %d a new build and %d a room.",
		faults, took.Round(time.Second), len(r.bouts),
		r.count(func(b *bout) bool { return slices.Contains(b.Samples, java) }),
		r.count(func(b *bout) bool { return b.Upload != "" }),
		r.count(func(b *bout) bool { return b.driver != nil }))
	r.t.Logf("%d frames checked on %d sockets, %d drivers' ticks, %d stored chunks audited, %d requests retried.",
		r.frames.Load(), r.sockets.Load(), r.driven.Load(), r.auditor.chunks.Load(), r.retries.Load())
	r.t.Log("From each fault to its target's next new frame:")
	for _, name := range slices.Sorted(maps.Keys(r.recoveries)) {
		times := slices.Sorted(slices.Values(r.recoveries[name]))
		r.t.Logf(
			"  %-30s %2d times, median %4.1f s, longest %4.1f s",
			name,
			len(times),
			times[len(times)/2].Seconds(),
			times[len(times)-1].Seconds(),
		)
	}
	if r.driven.Load() == 0 || r.nats != nil && r.auditor.chunks.Load() == 0 {
		r.t.Error("no driver's tick or no stored chunk was checked")
	}
}
