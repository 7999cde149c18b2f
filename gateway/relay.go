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
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"
	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/gateway/form"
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

// watch serves /ws/watch/{token}.
func (r *relay) watch(w http.ResponseWriter, request *http.Request) {
	r.serveSocket(w, request, func(visitor *api.Visitor) (session, error) {
		s, err := r.admit(request, visitor)
		return session{run: s.begin}, err
	})
}

// refusal ends a socket with a close code that tells the client not to try again.
type refusal struct {
	code   int
	reason string
}

func (r refusal) Error() string { return r.reason }

func (r *relay) admit(request *http.Request, visitor *api.Visitor) (*spectator, error) {
	query := request.URL.Query()
	from, err := seqParameter(query, "from", 0)
	if err != nil {
		return nil, err
	}
	to, err := seqParameter(query, "to", math.MaxInt)
	if err != nil {
		return nil, err
	}
	shape, err := form.Parse(query)
	if err != nil {
		return nil, refusal{frame.CloseBadRequest, err.Error()}
	}
	battle, err := r.findWatched(request.Context(), chi.URLParam(request, "token"), visitor.User)
	if err != nil {
		return nil, err
	}
	view := api.ViewOf(battle, visitor.User)
	if shape != nil && shape.Seat != form.NoSeat && !view.MaySee(shape.Seat) {
		return nil, refusal{frame.CloseBadRequest, "seat must hold a bot of yours, or a teammate of one"}
	}
	return &spectator{
		relay: r, battleID: battle.ID, view: view, next: from, to: to,
		watchToken: battle.WatchToken, visitor: visitor, checked: time.Now(), form: shape,
	}, nil
}

func (r *relay) findWatched(ctx context.Context, watchToken string, user store.User) (store.Battle, error) {
	battle, err := r.Store.BattleByToken(ctx, watchToken)
	if errors.Is(err, store.ErrNotFound) || err == nil && !api.ViewOf(battle, user).MayWatch(battle) {
		err = errUnknownBattle
	}
	return battle, err
}

func seqParameter(query url.Values, name string, otherwise int) (int, error) {
	if !query.Has(name) {
		return otherwise, nil
	}
	seq, err := strconv.Atoi(query.Get(name))
	if err != nil || seq < 0 {
		return 0, refusal{frame.CloseBadRequest, fmt.Sprintf("%s must be a seq: a whole number from 0", name)}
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
