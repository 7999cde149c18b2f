package gateway

import (
	"context"
	"net/http"
	"runtime"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gunheat/gunheat/api"
)

// relay serves the sockets of spectators, rooms and mailboxes. It keeps one feed for each battle that has spectators.
type relay struct {
	Config
	routes   *api.API
	upgrader websocket.Upgrader
	// replayTurns keeps replays, which cost CPU as fast as clients read, from crowding out live frames.
	replayTurns chan struct{}

	spectators, battles prometheus.Gauge
	dropped             prometheus.Counter

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	feeds map[string]*feed
}

func newRelay(config Config, routes *api.API) *relay {
	metrics := promauto.With(config.Metrics)
	r := &relay{
		Config: config, routes: routes, feeds: map[string]*feed{},
		replayTurns: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
		upgrader: websocket.Upgrader{
			ReadBufferSize: 128, WriteBufferPool: &sync.Pool{},
			// Any page may watch. Visit ignores a cookie that comes from another site.
			CheckOrigin: func(*http.Request) bool { return true },
			Error: func(w http.ResponseWriter, r *http.Request, status int, reason error) {
				// The protocol requires it, and the library leaves it to this function.
				w.Header().Set("Sec-WebSocket-Version", "13")
				routes.WriteProblem(w, r, huma.NewError(status, reason.Error()))
			},
		},
		spectators: metrics.NewGauge(prometheus.GaugeOpts{Name: "gunheat_spectators", Help: "Open watch sockets."}),
		battles:    metrics.NewGauge(prometheus.GaugeOpts{Name: "gunheat_watched_battles", Help: "Battles that have spectators here."}),
		dropped: metrics.NewCounter(prometheus.CounterOpts{
			Name: "gunheat_spectators_dropped_total", Help: "Spectators dropped because they stopped reading.",
		}),
	}
	r.ctx, r.stop = context.WithCancel(context.Background())
	return r
}

func (r *relay) close() {
	r.stop()
	r.running.Wait()
}

// join counts a spectator of a battle until leave, and returns its feed, which may need starting.
func (r *relay) join(battleID string) *feed {
	r.mu.Lock()
	defer r.mu.Unlock()
	f := r.feeds[battleID]
	if f == nil {
		f = newFeed(r, battleID)
		r.feeds[battleID] = f
		r.battles.Inc()
	}
	f.spectators++
	r.spectators.Inc()
	return f
}

func (r *relay) leave(f *feed) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spectators.Dec()
	if f.spectators--; f.spectators == 0 {
		f.stop()
		delete(r.feeds, f.battleID)
		r.battles.Dec()
	}
}
