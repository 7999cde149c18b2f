package gateway

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"runtime"
	"strconv"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"
	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// relay serves the watch sockets. It keeps one feed for each battle that has spectators.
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
			ReadBufferSize: 256, WriteBufferPool: &sync.Pool{},
			// Any page may watch. Identify ignores a cookie that comes from another site.
			CheckOrigin: func(*http.Request) bool { return true },
			Error: func(w http.ResponseWriter, r *http.Request, status int, reason error) {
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

// watch opens a socket even for a bad request, because a browser can read a close code but not
// an HTTP status. It returns at once, so that the request's buffers are freed.
func (r *relay) watch(w http.ResponseWriter, request *http.Request) {
	r.running.Add(1)
	defer r.running.Done()
	s, err := r.admit(request)
	conn, upgradeErr := r.upgrader.Upgrade(w, request, nil)
	if upgradeErr != nil {
		return
	}
	r.running.Go(func() {
		r.spectators.Inc()
		defer r.spectators.Dec()
		socket := openSocket(r.ctx, conn, r.StallTimeout)
		if err == nil {
			err = s.follow(socket)
		}
		socket.close(r.farewell(err))
	})
}

// refusal ends a socket with a close code that tells the client not to try again.
type refusal struct {
	code   int
	reason string
}

func (r refusal) Error() string { return r.reason }

func (r *relay) admit(request *http.Request) (*spectator, error) {
	query := request.URL.Query()
	from, err := seqParameter(query, "from", 0)
	if err != nil {
		return nil, err
	}
	to, err := seqParameter(query, "to", math.MaxInt)
	if err != nil {
		return nil, err
	}
	battle, err := r.Store.BattleByToken(request.Context(), chi.URLParam(request, "token"))
	if errors.Is(err, store.ErrNotFound) {
		return nil, refusal{frame.CloseUnknown, "no battle has this watch link"}
	}
	if err != nil {
		return nil, err
	}
	user, err := r.routes.Identify(request)
	return &spectator{relay: r, battleID: battle.ID, view: api.ViewOf(battle, user), next: from, to: to}, err
}

func seqParameter(query url.Values, name string, otherwise int) (int, error) {
	if !query.Has(name) {
		return otherwise, nil
	}
	seq, err := strconv.Atoi(query.Get(name))
	if err != nil || seq < 0 {
		return 0, refusal{frame.CloseBadRequest, fmt.Sprintf("%s must be a frame's seq: a whole number from 0", name)}
	}
	return seq, nil
}

// farewell chooses the close code for whatever ended a socket.
func (r *relay) farewell(err error) (code int, reason string) {
	refused, isRefusal := errors.AsType[refusal](err)
	switch {
	case err == nil:
		return frame.CloseFinished, ""
	case isRefusal:
		return refused.code, refused.reason
	case r.ctx.Err() != nil:
		return frame.CloseRestarting, "this gateway is stopping"
	case errors.Is(err, errStalled):
		r.dropped.Inc()
		return websocket.CloseAbnormalClosure, ""
	case errors.Is(err, errGone), errors.Is(err, context.Canceled):
		return websocket.CloseAbnormalClosure, ""
	case dispatch.Unavailable(err):
		return frame.CloseTryLater, "the server cannot reach its database or its message bus"
	}
	r.Log.Error("a watch socket failed", "error", err)
	return websocket.CloseInternalServerErr, "something went wrong in the server"
}

// join returns a battle's feed once it is ready, and the function with which to leave it.
func (r *relay) join(battleID string) (f *feed, leave func(), err error) {
	r.mu.Lock()
	if f = r.feeds[battleID]; f == nil {
		f = newFeed(r, battleID)
		r.feeds[battleID] = f
		r.battles.Inc()
	}
	f.spectators++
	r.mu.Unlock()
	return f, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if f.spectators--; f.spectators == 0 {
			f.stop()
			delete(r.feeds, battleID)
			r.battles.Dec()
		}
	}, f.start()
}
