//go:build linux

package serving

import (
	"fmt"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

const (
	// tolerance is how much faster than its job a cost may seem to grow, for the noise in one run.
	tolerance = 1.5
	// leastMemory is about what the timing of a garbage collection can hide.
	leastMemory = 8 * mebibyte
)

// dimension is one way in which a job can be larger.
type dimension struct {
	name  string
	usual int
	// prepare does what is not measured, and returns the job, which returns how large it was.
	prepare func(s *server, size int) (job func() int)
}

var dimensions = []dimension{
	{"rounds", 10, func(s *server, rounds int) func() int {
		return func() int { return s.watchAndReplay(e2e.Duel(1, rounds)) }
	}},
	{"tanks", 10, func(s *server, tanks int) func() int {
		// Each tank has the same room.
		side := int(500 * math.Sqrt(float64(tanks)))
		melee := e2e.JSON{
			"bots":   slices.Repeat([]string{"sample/walls", "sample/spinner"}, tanks/2),
			"seed":   1,
			"rounds": 1,
			"width":  side,
			"height": side,
		}
		return func() int { return tanks * s.watchAndReplay(melee) }
	}},
	{"spectators", 500, func(s *server, spectators int) func() int {
		return func() int { return s.broadcast(s.Guest(), spectators, 2*time.Second).frames }
	}},
	{"bots", 100, func(s *server, bots int) func() int {
		fillLadder(s.t, s.databaseURL(), bots)
		return func() int {
			for range 50 {
				s.Get(ladderPage).Decode(http.StatusOK, nil)
			}
			return bots
		}
	}},
	{"stored battles", 10_000, storeBattles},
}

func (s *server) databaseURL() string { return "sqlite:" + filepath.Join(s.data, "gunheat.db") }

func (s *server) execute(statement string, args ...any) {
	execute(s.t, s.databaseURL(), statement, args...)
}

// watchAndReplay watches an unpaced battle live and then from its replay, and returns its ticks.
func (s *server) watchAndReplay(settings e2e.JSON) int {
	user := s.Guest()
	link := user.Play(settings, 0)
	for range 2 {
		viewer := newWatchers(s.t)
		viewer.add(1, s.URL, link.WatchToken, 0, nil)
		if viewer.reading.Wait(); viewer.frames.Load() != int64(user.Result(link.ID).Ticks) {
			s.t.Fatalf("a spectator got only %d frames", viewer.frames.Load())
		}
	}
	return user.Result(link.ID).Ticks
}

// storeBattles copies a real battle of one user's bot. The job is that user's everyday requests.
func storeBattles(s *server, battles int) func() int {
	author := user{Client: s.Guest(), t: s.t}
	bot := author.put(author.Client, "walls")
	duel := e2e.JSON{"bots": []string{bot, "sample/spinner"}, "rounds": 1}
	original := author.Batch(duel)[0].ID
	author.Result(original)
	s.execute(`WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < $2)
		INSERT INTO battles (id, watch_token, batch, state, recipe, pace, result, created_at, finished_at, owner_id, lane, job_since)
		SELECT printf('%031d', n), printf('%026d', n), batch, state, recipe, pace, result, created_at, finished_at, owner_id, lane, job_since
		FROM battles, copies WHERE id = $1`, original, battles)
	s.execute(`INSERT INTO seats (battle_id, seat, version_id) SELECT b.id, s.seat, s.version_id FROM battles b, seats s
		WHERE s.battle_id = $1 AND b.id < '00001'`, original)
	s.execute(`INSERT INTO bot_battles (battle_id, bot_id, starter_id, listed)
		SELECT b.id, o.bot_id, o.starter_id, o.listed FROM battles b, bot_battles o
		WHERE o.battle_id = $1 AND b.id < '00001'`, original)
	return func() int {
		author := author.Through(s.Client)
		for range 5 {
			author.Result(author.Batch(duel)[0].ID)
			for _, path := range []string{"/me/battles", "/bots/" + bot + "/battles", "/battles", "/me/bots", "/me/quotas", "/status"} {
				author.Get("/api/v1"+path).Decode(http.StatusOK, nil)
			}
		}
		return battles
	}
}

// cost is what the gateway and the worker spent on a job. memory is the peak above their idle size.
type cost struct {
	job, memory int
	// worker is its part of cpu.
	cpu, worker time.Duration
}

func (d dimension) measure(b *testing.B, size int) (c cost) {
	binary := program(b)
	check(b, try(b.Context(), patience, func(t testing.TB) {
		s := startServer(t, binary)
		job := d.prepare(s, size)
		s.warm()
		// The server would otherwise build its other samples in the middle of the job.
		s.execute(`UPDATE versions SET job = NULL WHERE job = 'blocked'`)
		// What only the first battle pays would make the usual job seem dearer.
		s.watchAndReplay(e2e.Duel(1, 1))
		s.settle()
		resident := func() int { return s.gateway.resident() + s.worker.resident() }
		idle, before, workerBefore, done := resident(), s.cpu(), s.worker.cpu(), make(chan struct{})
		go func() {
			defer close(done)
			c.job = job()
		}()
		until(t, "the job is done", func() bool {
			c.memory = max(c.memory, resident()-idle)
			select {
			case <-done:
				return true
			default:
				return false
			}
		})
		c.cpu, c.worker = s.cpu()-before, s.worker.cpu()-workerBefore
	}))
	return c
}

// BenchmarkScale fails if a job ten times the usual costs much more than ten times as much.
func BenchmarkScale(b *testing.B) {
	for _, d := range dimensions {
		b.Run(d.name, func(b *testing.B) {
			usual, large := d.measure(b, d.usual), d.measure(b, 10*d.usual)
			job := float64(large.job) / float64(usual.job)
			cpu, memory := float64(
				large.cpu,
			)/float64(
				usual.cpu,
			), float64(
				large.memory,
			)/float64(
				max(usual.memory, leastMemory),
			)
			fmt.Printf(
				"%s, %d to %d: the job %.1f×; CPU %.2f to %.2f s (the worker's %.2f to %.2f), %.1f×; memory %d to %d MiB, %.1f×\n",
				d.name,
				d.usual,
				10*d.usual,
				job,
				usual.cpu.Seconds(),
				large.cpu.Seconds(),
				usual.worker.Seconds(),
				large.worker.Seconds(),
				cpu,
				usual.memory/mebibyte,
				large.memory/mebibyte,
				memory,
			)
			if b.ReportMetric(0, "ns/op"); max(cpu, memory) > tolerance*job {
				b.Error("the cost grows faster than the job")
			}
		})
	}
}
