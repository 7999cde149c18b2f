// Package watch serves spectators, on the socket /ws/watch/{token}.
//
// A Relay has one feed for each battle that has spectators on this gateway. A feed holds the newest snapshot
// of its battle. Each spectator is a cursor into the battle's frames, which reads from that snapshot, from
// the stream or from the replay. Those who are up to date and see only public frames join the feed's fanout.
package watch

import (
	"context"
	"encoding/json"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/gateway/form"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

var errUnknownBattle = refusal.New(refusal.NotFound, "no battle has this watch link, or it is private")

// Config is what a Relay works with.
type Config struct {
	// Gate also gives the store, the dispatcher and the log.
	Gate    *access.Gate
	Bus     *bus.Conn
	Sockets *socket.Server
	Metrics prometheus.Registerer
}

// Relay passes battles' frames on to this gateway's spectators.
type Relay struct {
	gate    *access.Gate
	bus     *bus.Conn
	sockets *socket.Server

	spectators prometheus.Gauge
	battles    prometheus.Gauge

	mu sync.Mutex
	// feeds are keyed by the battle's id.
	feeds map[string]*feed
}

// NewRelay returns a Relay that lasts as long as its socket server.
func NewRelay(config Config) *Relay {
	metrics := promauto.With(config.Metrics)
	return &Relay{
		gate:       config.Gate,
		bus:        config.Bus,
		sockets:    config.Sockets,
		spectators: metrics.NewGauge(prometheus.GaugeOpts{Name: "gunheat_spectators", Help: "Open watch sockets."}),
		battles: metrics.NewGauge(
			prometheus.GaugeOpts{Name: "gunheat_watched_battles", Help: "Battles that have spectators here."},
		),
		feeds: map[string]*feed{},
	}
}

// Serve opens a spectator's socket. The request's route must have a {token}.
func (r *Relay) Serve(w http.ResponseWriter, request *http.Request) {
	r.sockets.Serve(w, request, func(visitor *access.Visitor) (socket.Session, error) {
		s, err := r.admit(request, visitor)
		return socket.Session{Run: s.begin}, err
	})
}

func (r *Relay) admit(request *http.Request, visitor *access.Visitor) (*spectator, error) {
	query := request.URL.Query()
	from, err := socket.SeqParameter(query, "from", 0)
	if err != nil {
		return nil, err
	}
	to, err := socket.SeqParameter(query, "to", math.MaxInt)
	if err != nil {
		return nil, err
	}
	shape, err := form.Parse(query)
	if err != nil {
		return nil, refusal.New(refusal.Malformed, err.Error())
	}
	battle, err := r.findBattle(request.Context(), chi.URLParam(request, "token"), visitor.Caller)
	if err != nil {
		return nil, err
	}
	view := access.ViewOf(battle, visitor.User)
	if err := checkSeat(shape, view); err != nil {
		return nil, err
	}
	result, err := json.Marshal(battle.Result)
	if err != nil {
		return nil, err
	}
	return &spectator{
		relay: r, battleID: battle.ID, ownerID: battle.OwnerID, view: view, next: from, to: to,
		watchToken: battle.WatchToken, visitor: visitor, checkedAt: time.Now(), form: shape,
		resultBytes: len(result),
	}, nil
}

// checkSeat refuses a form that shows what a seat sensed, unless the viewer may see inside that seat.
func checkSeat(shape *form.Form, view access.View) error {
	asksForSeat := shape != nil && shape.Seat != form.NoSeat
	if asksForSeat && !view.MaySee(shape.Seat) {
		return refusal.New(refusal.Malformed, "seat must hold a bot of yours, or a teammate of one")
	}
	return nil
}

func (r *Relay) findBattle(ctx context.Context, watchToken string, caller access.Caller) (store.Battle, error) {
	battle, err := r.gate.WatchedBattle(ctx, caller, watchToken)
	return battle, store.MissingAs(err, errUnknownBattle)
}

// subscribe counts a spectator of a battle until unsubscribe, and returns its feed, which may need starting.
func (r *Relay) subscribe(battleID, ownerID string) *feed {
	r.mu.Lock()
	defer r.mu.Unlock()
	f := r.feeds[battleID]
	if f == nil {
		f = newFeed(r, battleID, ownerID)
		r.feeds[battleID] = f
		r.battles.Inc()
	}
	f.spectators++
	r.spectators.Inc()
	return f
}

func (r *Relay) unsubscribe(f *feed) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spectators.Dec()
	f.spectators--
	if f.spectators == 0 {
		f.stop()
		delete(r.feeds, f.battleID)
		r.battles.Dec()
	}
}
