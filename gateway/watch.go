package gateway

import (
	"context"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/gateway/form"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

var errUnknownBattle = refusal.New(refusal.NotFound, "no battle has this watch link, or it is private")

// watch serves /ws/watch/{token}.
func (r *relay) watch(w http.ResponseWriter, request *http.Request) {
	r.serveSocket(w, request, func(visitor *access.Visitor) (session, error) {
		s, err := r.admit(request, visitor)
		return session{run: s.begin}, err
	})
}

func (r *relay) admit(request *http.Request, visitor *access.Visitor) (*spectator, error) {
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
		return nil, refusal.New(refusal.Malformed, err.Error())
	}
	battle, err := r.findWatched(request.Context(), chi.URLParam(request, "token"), visitor.Caller)
	if err != nil {
		return nil, err
	}
	view := access.ViewOf(battle, visitor.User)
	if err := checkSeat(shape, view); err != nil {
		return nil, err
	}
	return &spectator{
		relay: r, battleID: battle.ID, view: view, next: from, to: to,
		watchToken: battle.WatchToken, visitor: visitor, checked: time.Now(), form: shape,
	}, nil
}

func checkSeat(shape *form.Form, view access.View) error {
	if shape != nil && shape.Seat != form.NoSeat && !view.MaySee(shape.Seat) {
		return refusal.New(refusal.Malformed, "seat must hold a bot of yours, or a teammate of one")
	}
	return nil
}

func (r *relay) findWatched(ctx context.Context, watchToken string, caller access.Caller) (store.Battle, error) {
	battle, err := r.routes.Gate.WatchedBattle(ctx, caller, watchToken)
	return battle, store.MissingAs(err, errUnknownBattle)
}

func seqParameter(query url.Values, name string, otherwise int) (int, error) {
	if !query.Has(name) {
		return otherwise, nil
	}
	seq, err := strconv.Atoi(query.Get(name))
	if err != nil || seq < 0 {
		return 0, refusal.Newf(refusal.Malformed, "%s must be a seq: a whole number from 0", name)
	}
	return seq, nil
}
