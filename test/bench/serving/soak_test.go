//go:build linux

package serving

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"text/tabwriter"
	"time"
)

var soakTime = flag.Duration("soak", 0, "how long to soak; without it, each chore is done once and nothing is judged")

const mebibyte = 1 << 20

// gauge is something that must level off.
type gauge struct {
	name string
	read func(s *server, metrics string) float64
	// Its level may rise by slack, and by a share of itself.
	slack, share float64
}

func metric(series string, unit float64) func(*server, string) float64 {
	pattern := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + `(?:\{worker=.*\})? (\S+)$`)
	return func(s *server, metrics string) float64 {
		match := pattern.FindStringSubmatch(metrics)
		if match == nil {
			return missing
		}
		value, err := strconv.ParseFloat(match[1], 64)
		check(s.t, err)
		return value / unit
	}
}

// missing is read when a busy machine has kept the worker from reporting, or NATS from answering.
const missing = -1

var gauges = []gauge{
	{
		"gateway: resident MiB",
		func(s *server, _ string) float64 { return float64(s.gateway.resident()) / mebibyte },
		4,
		0.1,
	},
	{"gateway: heap goal MiB", metric("go_memstats_next_gc_bytes", mebibyte), 2, 0.1},
	{"gateway: goroutines", metric("go_goroutines", 1), 10, 0},
	{"gateway: open files", func(s *server, _ string) float64 { return s.gateway.files() }, 10, 0},
	{"gateway: subscriptions", metric("gunheat_bus_subscriptions", 1), 3, 0},
	{
		"worker: resident MiB",
		func(s *server, _ string) float64 { return float64(s.worker.resident()) / mebibyte },
		4,
		0.1,
	},
	{"worker: live heap MiB", metric("gunheat_worker_heap_bytes", mebibyte), 2, 0.1},
	{"worker: goroutines", metric("gunheat_worker_goroutines", 1), 10, 0},
	{"worker: open files", func(s *server, _ string) float64 { return s.worker.files() }, 3, 0},
	{"worker: memory maps", func(s *server, _ string) float64 { return s.worker.maps() }, 20, 0},
	{"worker: reserved MiB", metric("gunheat_worker_memory_reserved_bytes", mebibyte), 0, 0},
	{"stream: jobs", metric(`gunheat_stream_messages{stream="JOBS"}`, 1), 2, 0},
	{"stream: chunks", metric(`gunheat_stream_messages{stream="FRAMES"}`, 1), 20, 0},
	{
		"stream: MiB on disk",
		func(s *server, _ string) float64 { return folderSize(filepath.Join(s.data, "jetstream")) / mebibyte },
		8,
		0,
	},
}

func (p process) files() float64 {
	count, err := p.proc().FileDescriptorsLen()
	check(p.t, err)
	return float64(count)
}

func (p process) maps() float64 {
	maps, err := p.proc().ProcMaps()
	check(p.t, err)
	return float64(len(maps))
}

func folderSize(dir string) (bytes float64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		// Files come and go meanwhile.
		if err == nil {
			if info, err := entry.Info(); err == nil {
				bytes += float64(info.Size())
			}
		}
		return nil
	})
	return bytes
}

// levels returns a gauge's level in each third of the run, and whether the last has risen too far
// above the one before. A level is the lowest tenth's top: work under way lifts the other readings,
// but only what is never given back lifts these.
func (g gauge) levels(readings []float64) (levels [3]float64, rising bool) {
	for i := range levels {
		levels[i] = quantile(readings[i*len(readings)/3:(i+1)*len(readings)/3], 0.1)
	}
	return levels, levels[2] > levels[1]*(1+g.share)+g.slack
}

func TestSoak(t *testing.T) {
	env := []string{"GUNHEAT_CLANG=" + os.Getenv("GUNHEAT_CLANG")}
	// Filling the ladders takes a minute.
	if *soakTime > 0 {
		env = append(env, "GUNHEAT_NO_LADDERS=false", "GUNHEAT_LADDER_MARGIN=50")
	}
	s := startServer(t, program(t), env...)
	began, cpuBefore := time.Now(), s.cpu()
	end, done := began.Add(*soakTime), make([]int, len(chores))
	var load sync.WaitGroup
	for i, c := range chores {
		load.Go(func() {
			t.Run(c.name, func(t *testing.T) { done[i] = c.repeat(t, s.URL, end) })
		})
	}
	defer load.Wait()
	readings := make([][]float64, len(gauges))
	for time.Now().Before(end) && !t.Failed() || len(readings[0]) < 3 {
		metrics := string(s.Get("/metrics").Body)
		for i, g := range gauges {
			if value := g.read(s, metrics); value != missing {
				readings[i] = append(readings[i], value)
			}
		}
		s.pause(min(time.Second, *soakTime))
	}
	load.Wait()
	if *soakTime == 0 {
		for _, g := range gauges {
			until(t, g.name+" can be read", func() bool { return g.read(s, string(s.Get("/metrics").Body)) != missing })
		}
		return
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(
		table,
		"\n%v at %.2f cores, with %.0f batch and ladder battles.\n",
		*soakTime,
		float64(s.cpu()-cpuBefore)/float64(time.Since(began)),
		s.Metric(`gunheat_jobs_finished_total{lane="batch",outcome="done"}`),
	)
	for i, c := range chores {
		fmt.Fprintf(table, "%s\t%d times\n", c.name, done[i])
	}
	fmt.Fprintln(table, "\nLevel\tFirst third\tSecond\tLast\tPeak")
	for i, g := range gauges {
		if len(readings[i]) <= len(readings[0])/2 {
			t.Fatalf("%s was mostly missing", g.name)
		}
		levels, rising := g.levels(readings[i])
		fmt.Fprintf(
			table,
			"%s\t%.1f\t%.1f\t%.1f\t%.1f\n",
			g.name,
			levels[0],
			levels[1],
			levels[2],
			quantile(readings[i], 1),
		)
		if rising {
			t.Errorf("%s rose from %.1f to %.1f", g.name, levels[1], levels[2])
		}
	}
	check(t, table.Flush())
	for line := range strings.Lines(s.process.Output()) {
		if strings.Contains(line, "level=ERROR") || strings.Contains(line, "a worker process ended") {
			t.Errorf("the server said: %s", line)
		}
	}
}

func TestALeakRaisesTheLevelAndBusyMomentsDoNot(t *testing.T) {
	var leaking, busy []float64
	for i := range 900 {
		work := float64(i % 7 * i)
		leaking, busy = append(leaking, 50+work+float64(i)/20), append(busy, 50+work)
	}
	g := gauge{slack: 10}
	if levels, rising := g.levels(leaking); !rising {
		t.Errorf("a leak passed at the levels %v", levels)
	}
	if levels, rising := g.levels(busy); rising {
		t.Errorf("a busy server failed at the levels %v", levels)
	}
}
