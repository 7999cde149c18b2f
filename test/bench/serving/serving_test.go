//go:build linux

package serving

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

var (
	spectators = flag.Int("spectators", 5000, "the size of the audience")
	battles    = flag.Int("battles", 200, "how many live battles to play at once")
)

func TestMain(m *testing.M) { e2e.Main(m) }

func program(t testing.TB) string { return e2e.Gunheat(t, "") }

func BenchmarkAudience(b *testing.B) {
	cost, err := Audience(b.Context(), program(b), *spectators, 3, 2*time.Second)
	check(b, err)
	b.ReportMetric(float64(cost.Serve), "ns/op")
	b.ReportMetric(float64(cost.Bare), "bare-ns/op")
	b.ReportMetric(float64(cost.Serve)/float64(cost.Bare), "ratio")
	b.ReportMetric(float64(cost.Bytes), "B/spectator")
	b.ReportMetric(float64(cost.Dropped), "dropped")
}

func BenchmarkLiveBattles(b *testing.B) {
	delays, err := LiveBattles(b.Context(), program(b), *battles, 10*time.Second)
	check(b, err)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(delays.Median), "median-ms")
	b.ReportMetric(milliseconds(delays.P99), "p99-ms")
	b.ReportMetric(milliseconds(delays.Worst), "worst-ms")
	b.ReportMetric(delays.Cores, "cores")
}

func TestAFrameIsAsLateAsItCameOrHasGot(t *testing.T) {
	const ms = time.Millisecond
	start := time.Now()
	line := timeline{{0, start.Add(7 * ms)}, {3, start.Add(100 * ms)}, {6, start.Add(240 * ms)}}
	got := line.delays(start.Add(50*ms), start.Add(450*ms))
	if want := []time.Duration{0, 40 * ms, 150 * ms, 50 * ms}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
