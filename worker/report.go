package worker

import (
	"context"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

func (w *worker) reportSoon() {
	select {
	case w.rollCall <- struct{}{}:
	default:
	}
}

func (w *worker) keepReporting(ctx context.Context) {
	ticker := time.NewTicker(job.ReportInterval)
	defer ticker.Stop()
	var ticks int64
	var rate float64
	since := time.Now()
	for {
		report := w.report()
		report.TickRate = rate
		report.Leaving = ctx.Err() != nil
		w.Bus.Report(report)
		if report.Leaving {
			return
		}
		select {
		case <-ctx.Done():
		case <-w.rollCall:
		case <-ticker.C:
			played := w.ticks.Load()
			rate = float64(played-ticks) / time.Since(since).Seconds()
			ticks = played
			since = time.Now()
		}
	}
}

func (w *worker) report() job.Report {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	load := w.ledger.load()
	report := job.Report{
		Goroutines: runtime.NumGoroutine(), HeapBytes: int64(heap[0].Value.Uint64()),
		ID: w.id, Slots: w.Slots, Ticks: w.ticks.Load(),
		MemoryBudget: w.MemoryBytes, MemoryUsed: load.MemoryUsed(),
		Jobs: load.Jobs, CPUByUser: w.recent.heaviest(),
	}
	if languages := w.languages.Load(); languages != nil {
		report.Languages = *languages
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, a := range w.attempts {
		switch {
		case !a.working.Load():
		case a.lease.Lane.Builds():
			report.Builds++
		default:
			report.Battles++
		}
	}
	return report
}
