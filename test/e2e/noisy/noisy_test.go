//go:build linux

// Package noisy_test has some guests do their worst to a server with default limits, and checks that
// nobody else suffers. docs/contributing.md describes the run.
package noisy_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

var (
	seed    = flag.Uint64("seed", 1, "chooses the battles, and when each noise begins")
	only    = flag.String("noise", "", "make only the noises whose names match this pattern")
	length  = flag.Duration("length", 2*time.Minute, "how long the benchmark's noise lasts")
	program = flag.String("program", "", "run this binary, and not the checkout's")
)

// size says how large a run is.
type size struct {
	// storedBattles is how many battles the database holds at the start.
	storedBattles int
	// stagger is the time within which every noise begins.
	stagger time.Duration
	// Newcomers arrive one after another, until there have been this many and the noise has lasted this long.
	newcomers int
	length    time.Duration
}

func TestMain(m *testing.M) { e2e.Main(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoiseHarmsNoBystander(t *testing.T) {
	play(t, size{storedBattles: 2000, newcomers: 2})
}

// BenchmarkNoise also fails if the noise makes any newcomer wait much longer.
func BenchmarkNoise(b *testing.B) {
	quiet, noisy := play(b, size{
		storedBattles: 100_000,
		stagger:       10 * time.Second,
		newcomers:     10,
		length:        *length,
	})
	usual := median(quiet)
	allowed := max(3*usual, usual+2*time.Second)
	worst := slices.Max(noisy)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(usual.Seconds(), "idle-s")
	b.ReportMetric(median(noisy).Seconds(), "median-s")
	b.ReportMetric(worst.Seconds(), "worst-s")
	b.Logf("the waits of %d newcomers: %v", len(noisy), noisy)
	if worst > allowed {
		b.Errorf("a newcomer waited %v for the first frame, where the idle server takes %v", worst, usual)
	}
}

// play returns the newcomers' waits for their first frames, before the noise and during it.
func play(t testing.TB, s size) (quiet, noisy []time.Duration) {
	random := rand.New(rand.NewPCG(*seed, 0))
	server := startServer(t)
	gang := prepareGang(t, server, s.storedBattles)
	others := &bystanders{t: t, server: server}

	// The first newcomer also waits for the server to load its interpreter.
	others.arrive(0)
	for range s.newcomers {
		quiet = append(quiet, others.arrive(random.Int64N(1<<53)))
	}
	others.settleIn()

	stop := gang.start(random, s.stagger)
	defer stop()
	for began := time.Now(); len(noisy) < s.newcomers || time.Since(began) < s.length || !gang.allHeard(); {
		noisy = append(noisy, others.arrive(random.Int64N(1<<53)))
		if t.Failed() {
			t.FailNow()
		}
	}
	others.checkUnharmed()
	stop()
	gang.checkAnswers()
	server.checkAlive()
	return quiet, noisy
}

// start begins each noise at a random moment, and returns what ends them all.
func (g *gang) start(random *rand.Rand, stagger time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(g.t.Context())
	chosen := regexp.MustCompile(*only)
	var running sync.WaitGroup
	for _, kind := range noises {
		delay := time.Duration(random.Float64() * float64(stagger))
		n := &noise{gang: g, name: kind.name, seed: random.Int64N(1 << 53), answers: map[int]int{}}
		if !chosen.MatchString(kind.name) {
			continue
		}
		g.noises = append(g.noises, n)
		running.Go(func() {
			if pause(ctx, delay) {
				g.t.Logf("%s begin after %v", kind.name, delay.Round(time.Millisecond))
				kind.make(ctx, n)
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func median(waits []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(waits))[len(waits)/2]
}
