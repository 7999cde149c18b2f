//go:build linux

package serving

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

// Delays are how late frames reach their spectators, by the clock.
type Delays struct {
	Median, P99, Worst time.Duration
	// Cores is how many the server kept busy meanwhile.
	Cores float64
}

// LiveBattles plays JavaScript duels at once, each with a spectator, and times the frames that
// come in a while after the last has begun.
func LiveBattles(ctx context.Context, program string, battles int, watch time.Duration) (d Delays, err error) {
	err = try(ctx, patience+watch, func(t testing.TB) {
		s := startServer(t, program)
		s.warm()

		viewers, timelines := newWatchers(t), make([]timeline, battles)
		var begun atomic.Int64
		for i := range timelines {
			viewers.add(1, s.URL, s.Guest().Play(e2e.Duel(i+1, 100), pace).WatchToken, 0, func(_ []byte, first, _ int) {
				timelines[i] = append(timelines[i], arrival{first, time.Now()})
				if first == 0 {
					begun.Add(1)
				}
			})
		}
		until(t, "every battle has begun", func() bool { return begun.Load() == int64(battles) })
		from, before := time.Now(), s.cpu()
		s.pause(watch)
		end := time.Now()
		d.Cores = float64(s.cpu()-before) / float64(end.Sub(from))
		viewers.leave()
		if viewers.dropped.Load() > 0 {
			t.Fatalf("%d spectators were dropped", viewers.dropped.Load())
		}
		var delays []time.Duration
		for _, line := range timelines {
			delays = append(delays, line.delays(from, end)...)
		}
		d.Median = quantile(delays, 0.5)
		d.P99 = quantile(delays, 0.99)
		d.Worst = slices.Max(delays)
	})
	return d, err
}

// timeline is the messages of one battle.
type timeline []arrival

type arrival struct {
	seq int
	at  time.Time
}

func frameTime(seq int) time.Duration { return time.Duration(seq) * time.Second / pace }

// delays returns how late the first frame was of each message that came between two moments. The
// most punctual message of the battle counts as on time. A frame that never came is as late as it had got.
func (line timeline) delays(from, end time.Time) (delays []time.Duration) {
	start := end
	for _, a := range line {
		if implied := a.at.Add(-frameTime(a.seq)); implied.Before(start) {
			start = implied
		}
	}
	for _, a := range line {
		if a.at.After(from) {
			delays = append(delays, a.at.Sub(start)-frameTime(a.seq))
		}
	}
	const framesPerMessage = pace / 10
	for seq := line[len(line)-1].seq + framesPerMessage; start.Add(frameTime(seq)).Before(end); seq += framesPerMessage {
		delays = append(delays, end.Sub(start)-frameTime(seq))
	}
	return delays
}
