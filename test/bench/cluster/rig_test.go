//go:build linux

package cluster_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// series is battles that differ only in their seeds, which count from 1.
type series struct {
	samples       []string
	rounds, count int
	// trifling battles are as short as inactivity can make them.
	trifling bool
}

func (s series) recipe(seed int) recipe.Recipe {
	r := recipe.Default()
	if r.Seed, r.Rounds = int64(seed), s.rounds; s.trifling {
		r.InactivityTicks = 1
	}
	for _, name := range s.samples {
		r.Seats = append(r.Seats, recipe.Seat{Name: name})
	}
	return r
}

func (s series) ids() (ids []string) {
	for _, name := range s.samples {
		ids = append(ids, "sample/"+name)
	}
	return ids
}

// rate returns how many battles a second play got through.
func (s series) rate(play func()) float64 {
	began := time.Now()
	play()
	return float64(s.count) / time.Since(began).Seconds()
}

// rig is the three ways to play a series: on a cluster, with gunheat fight, and in this process.
type rig struct {
	t       testing.TB
	cluster *e2e.Cluster
	gateway *e2e.Process
	workers []*e2e.Process
	user    *e2e.Client
	// asked counts the battles that the user has asked for, and so their messages.
	asked int

	runner  *battle.Runner
	modules map[string][]byte
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, cluster: e2e.NewCluster(t, 1, storetest.PostgresURL(t)), modules: map[string][]byte{}}
	r.cluster.Env = append(r.cluster.Env, "GUNHEAT_NO_LIMITS=true")
	r.gateway = r.cluster.Gateway("--ack-wait=4s")
	var err error
	r.runner, err = battle.NewRunner(battle.Config{})
	r.check(err)
	t.Cleanup(func() { r.runner.Close() })
	for _, name := range []string{"walls", "spinner", "duck"} {
		sample, _ := bots.Find(name)
		built, err := r.runner.Build(t.Context(), sample.Upload)
		r.check(err)
		r.modules[name] = built.Module
	}
	r.user = r.gateway.Client().Guest()
	return r
}

// addWorker returns once the new worker has loaded its interpreters, and has nothing left to do.
func (r *rig) addWorker() {
	worker := r.cluster.Worker("--slots=1")
	r.workers = append(r.workers, worker)
	worker.Await("worker started")
	r.playBatch(series{samples: []string{"walls", "spinner"}, rounds: 1, count: 4})
	e2e.Eventually(r.t, "the workers are idle", func() bool {
		before := r.cpu()
		time.Sleep(time.Second)
		return r.cpu().since(before, 1).workers < 50*time.Millisecond
	})
}

// playBatch asks for a series in one request, and returns once its last result is in the mailbox.
func (r *rig) playBatch(s series) {
	var battles []e2e.JSON
	for i := range s.count {
		settings := s.recipe(i + 1)
		battles = append(
			battles,
			e2e.JSON{
				"bots":            s.ids(),
				"seed":            settings.Seed,
				"rounds":          settings.Rounds,
				"inactivityTicks": settings.InactivityTicks,
			},
		)
	}
	r.user.Batch(battles...)
	r.asked += s.count
	e2e.Eventually(r.t, "the batch has ended", func() bool {
		if s.trifling {
			// Asking often would add to the very cost that is being measured.
			time.Sleep(time.Second / 2)
		}
		var last api.MessageList
		r.user.Get(fmt.Sprint("/api/v1/me/messages?after=", r.asked-1)).Decode(http.StatusOK, &last)
		return len(last.Messages) > 0
	})
	// Battles that fail would make for a fine figure.
	if failed := r.user.Metric(`gunheat_jobs_finished_total{lane="batch",outcome="failed"}`); failed > 0 {
		r.t.Fatalf("%v battles failed", failed)
	}
}

// inLoops shares a series out among loops that each play one battle at a time.
func (r *rig) inLoops(count int, s series, play func(series, int) error) {
	var loops errgroup.Group
	var taken atomic.Int64
	for range count {
		loops.Go(func() (err error) {
			for seed := int(taken.Add(1)); err == nil && seed <= s.count; seed = int(taken.Add(1)) {
				err = play(s, seed)
			}
			return err
		})
	}
	r.check(loops.Wait())
}

func (r *rig) fight(s series, seed int) error {
	args := append(
		[]string{"fight", "--json", fmt.Sprint("--seed=", seed), fmt.Sprint("--rounds=", s.rounds)},
		s.ids()...)
	if output, err := exec.Command(r.cluster.Program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

// playBare is the floor: it starts no process, and has its bots already built.
func (r *rig) playBare(s series, seed int) error {
	var modules [][]byte
	for _, name := range s.samples {
		modules = append(modules, r.modules[name])
	}
	b, err := r.runner.Start(r.t.Context(), s.recipe(seed), modules, battle.Options{})
	if err != nil {
		return err
	}
	defer b.Close()
	for b.Step() {
	}
	return b.Err()
}
