package dispatch

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/bus/job"
)

var (
	storageDesc = prometheus.NewDesc("gunheat_storage_bytes", "What the database holds.", nil, nil)
	ceilingDesc = prometheus.NewDesc("gunheat_storage_ceiling_bytes", "The most that it may hold.", nil, nil)
	waitingDesc = prometheus.NewDesc("gunheat_jobs_waiting", "Jobs that no worker has yet.", []string{"lane"}, nil)
	runningDesc = prometheus.NewDesc("gunheat_jobs_running", "Jobs that workers have.", []string{"lane"}, nil)
	workersDesc = prometheus.NewDesc("gunheat_workers", "Live workers.", nil, nil)
	rateDesc    = prometheus.NewDesc(
		"gunheat_ticks_per_second",
		"Ticks that all workers played in the last second.",
		nil,
		nil,
	)
	ticksDesc = prometheus.NewDesc(
		"gunheat_worker_ticks_total",
		"Ticks that a worker has played.",
		[]string{"worker"},
		nil,
	)
	memoryDesc = prometheus.NewDesc(
		"gunheat_worker_memory_reserved_bytes",
		"Memory that a worker has set aside for battles.",
		[]string{"worker"},
		nil,
	)
	budgetDesc = prometheus.NewDesc(
		"gunheat_worker_memory_budget_bytes",
		"Memory that a worker may set aside for battles.",
		[]string{"worker"},
		nil,
	)

	goroutinesDesc = prometheus.NewDesc(
		"gunheat_worker_goroutines",
		"A worker's goroutines.",
		[]string{"worker"},
		nil,
	)
	heapDesc = prometheus.NewDesc(
		"gunheat_worker_heap_bytes",
		"A worker's live heap.",
		[]string{"worker"},
		nil,
	)
	messagesDesc = prometheus.NewDesc(
		"gunheat_stream_messages",
		"Jobs or chunks that a NATS stream holds.",
		[]string{"stream"},
		nil,
	)
	streamBytesDesc = prometheus.NewDesc(
		"gunheat_stream_bytes",
		"The size of a NATS stream.",
		[]string{"stream"},
		nil,
	)
	subscriptionsDesc = prometheus.NewDesc(
		"gunheat_bus_subscriptions",
		"This gateway's subscriptions to NATS.",
		nil,
		nil,
	)
)

// metrics counts what this gateway did, and reads the rest of the cluster's state when scraped.
// Workers are seen through their reports, so they need no port of their own.
type metrics struct {
	dispatcher *Dispatcher
	failovers  prometheus.Counter
	finished   *prometheus.CounterVec
}

func newMetrics(d *Dispatcher) *metrics {
	return &metrics{
		dispatcher: d,
		failovers: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "gunheat_failovers_total", Help: "Jobs that this gateway moved from a lost worker to another.",
		}),
		finished: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "gunheat_jobs_finished_total", Help: "Jobs whose outcome this gateway stored.",
		}, []string{"lane", "outcome"}),
	}
}

func (m *metrics) countFinished(lane job.Lane, outcome job.Outcome) {
	label := "done"
	if outcome.Failure != "" {
		label = "failed"
	}
	m.finished.WithLabelValues(string(lane), label).Inc()
}

// Describe names nothing, since the set of workers changes.
func (*metrics) Describe(chan<- *prometheus.Desc) {}

func (m *metrics) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	m.failovers.Collect(out)
	m.finished.Collect(out)

	workers := m.dispatcher.Workers()
	rate := 0.0
	for _, w := range workers {
		rate += w.TickRate
		out <- prometheus.MustNewConstMetric(ticksDesc, prometheus.CounterValue, float64(w.Ticks), w.ID)
		gauge(memoryDesc, float64(w.MemoryUsed), w.ID)
		gauge(budgetDesc, float64(w.MemoryBudget), w.ID)
		gauge(goroutinesDesc, float64(w.Goroutines), w.ID)
		gauge(heapDesc, float64(w.HeapBytes), w.ID)
	}
	gauge(workersDesc, float64(len(workers)))
	gauge(rateDesc, rate)
	gauge(storageDesc, float64(m.dispatcher.Capacity().Used))
	gauge(ceilingDesc, float64(m.dispatcher.Capacity().Ceiling))
	gauge(subscriptionsDesc, float64(m.dispatcher.bus.Subscriptions()))
	for _, stream := range m.dispatcher.bus.StreamSizes(context.Background()) {
		gauge(messagesDesc, float64(stream.Messages), stream.Name)
		gauge(streamBytesDesc, float64(stream.Bytes), stream.Name)
	}

	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	// While the database is down, the other metrics matter most.
	queues, err := m.dispatcher.store.Queues(ctx)
	if err == nil {
		for _, q := range queues {
			gauge(waitingDesc, float64(q.Waiting), string(q.Lane))
			gauge(runningDesc, float64(q.Running), string(q.Lane))
		}
	}
}
