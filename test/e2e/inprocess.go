package e2e

import (
	"context"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/worker"
)

// sharedRunner saves each test from loading the interpreters and testing the toolchains again.
var sharedRunner = sync.OnceValues(func() (*battle.Runner, error) { return battle.NewRunner(battle.Config{}) })

// Local is an arena inside the test's process, on a real NATS and a real database.
type Local struct {
	NATS  bustest.Server
	Store *store.Store
	// These three are for the gateways started from then on.
	MaxSeats int
	Storage  dispatch.StorageLimits
	Ladders  dispatch.Ladders
	t        testing.TB
}

// NewLocal starts NATS and opens the database, and as yet no gateway or worker.
func NewLocal(t testing.TB, databaseURL string) *Local {
	t.Helper()
	return &Local{NATS: bustest.Start(t), Store: storetest.Open(t, databaseURL), t: t}
}

// InProcess starts one gateway and one worker, and returns a client who has not signed in.
func InProcess(t testing.TB, databaseURL string) *Client {
	t.Helper()
	local := NewLocal(t, databaseURL)
	client := local.Gateway()
	local.Worker()
	return client
}

// Gateway starts a gateway, after letting the caller adjust its settings. Its pages are a
// stand-in, and of the samples it has duck, walls and spinner, with no showcase.
func (l *Local) Gateway(adjust ...func(*gateway.Config)) *Client {
	l.t.Helper()
	conn := l.NATS.Gateway()
	metrics := prometheus.NewRegistry()
	log := bustest.Log(l.t)
	dispatcher, err := dispatch.Start(l.t.Context(), dispatch.Config{
		Store:     l.Store,
		Bus:       conn,
		Streams:   bustest.Streams,
		MaxDeaths: 3,
		MaxSeats:  l.MaxSeats,
		Storage:   l.Storage,
		Ladders:   l.Ladders,
		Metrics:   metrics,
		Log:       log,
	})
	check(l.t, err)
	l.t.Cleanup(dispatcher.Close)
	samples := slices.DeleteFunc(slices.Clone(bots.Samples()), func(s bots.Sample) bool {
		return s.Name != "duck" && s.Name != "walls" && s.Name != "spinner"
	})
	for _, sample := range samples {
		_, _, err := dispatcher.Upload(l.t.Context(), store.SampleUser, sample.Name, sample.Upload)
		check(l.t, err)
	}
	config := gateway.Config{
		Config: api.Config{
			Store:          l.Store.Records,
			Dispatcher:     dispatcher,
			Samples:        samples,
			MaxFuelPerTick: 50_000_000,
			Log:            log,
		},
		Bus:          conn,
		Metrics:      metrics,
		StallTimeout: Patience,
		Web: fstest.MapFS{
			"index.html":      {Data: []byte("<!doctype html>")},
			"client.js":       {Data: []byte("export {};")},
			"static/app-0.js": {Data: make([]byte, 1000)},
		},
	}
	for _, edit := range adjust {
		edit(&config)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(l.t, err)
	l.run(func(ctx context.Context) error { return gateway.Serve(ctx, listener, config) })
	return NewClient(l.t, "http://"+listener.Addr().String())
}

// Worker starts a worker, after letting the caller adjust its settings, and returns what stops it.
func (l *Local) Worker(adjust ...func(*worker.Config)) (stop func()) {
	l.t.Helper()
	runner, err := sharedRunner()
	check(l.t, err)
	config := worker.Config{
		Bus: l.NATS.Worker(
			bustest.Release,
		),
		Runner:      runner,
		Slots:       2,
		MemoryBytes: 8 << 30,
		BattleCPU:   time.Hour,
		BattleLife:  time.Hour,
		Log:         bustest.Log(l.t),
	}
	for _, edit := range adjust {
		edit(&config)
	}
	return l.run(func(ctx context.Context) error { return worker.Run(ctx, config) })
}

func (l *Local) run(serve func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			l.t.Error(err)
		}
	})
	l.t.Cleanup(stop)
	return stop
}
