package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	defaultPace = 30
	// maxPace limits how many frames a second a paced battle can publish, since it does so without holding one of
	// a worker's slots.
	maxPace = 2000
)

// LiveSettings is a battle that publishes its frames.
type LiveSettings struct {
	Settings
	Pace *int `json:"pace,omitempty" doc:"Ticks a second, up to 2000, or 0 for as fast as possible. 30 unless given."`
}

// BattleLink is a battle's id, and the way to watch it.
type BattleLink struct {
	ID         string `json:"id"`
	WatchToken string `json:"watchToken,omitempty" doc:"Lets anyone watch. Unless the battle is public, only its owner and its bots' owners get it."`
	WatchURL   string `json:"watchUrl,omitempty"`
}

// BattleStatus is where a battle stands.
type BattleStatus struct {
	BattleLink
	State        string        `json:"state" enum:"queued,running,done,failed,cancelled"`
	Batch        bool          `json:"batch,omitempty"`
	Bots         []string      `json:"bots" doc:"The bots' ids, in seat order. A driver's seat has their name."`
	DeletedSeats []int         `json:"deletedSeats,omitempty" doc:"The seats whose bot has been deleted, or whose driver has left the server."`
	Place        int           `json:"place,omitempty" doc:"A queued battle's place in the queue, from 1."`
	Result       *frame.Result `json:"result,omitempty"`
	Failure      string        `json:"failure,omitempty" doc:"Why the battle failed."`

	Visibility string      `json:"visibility" enum:"public,unlisted,private"`
	Ranked     bool        `json:"ranked,omitempty"`
	Mine       bool        `json:"mine,omitempty" doc:"The caller started it."`
	Rounds     int         `json:"rounds"`
	Game       *PlayedGame `json:"game,omitempty"`
	CreatedAt  time.Time   `json:"createdAt"`
}

func linkTo(ctx context.Context, b store.Battle) BattleLink {
	return BattleLink{ID: b.ID, WatchToken: b.WatchToken, WatchURL: link(ctx, "/watch/"+b.WatchToken)}
}

func describeBattle(ctx context.Context, b store.Battle) BattleStatus {
	view := access.ViewOf(b, caller(ctx).User)
	status := BattleStatus{
		BattleLink: BattleLink{
			ID: b.ID,
		},
		State:      b.State,
		Batch:      b.Kind.Batch(),
		Result:     view.Result(b),
		Failure:    b.Failure,
		Visibility: b.Visibility,
		Ranked:     b.Kind.Ranked(),
		Mine:       view.Owner(),
		Rounds:     b.Recipe.Rounds,
		CreatedAt:  b.CreatedAt,
	}
	if view.Involved() || b.Visibility == store.Public {
		status.BattleLink = linkTo(ctx, b)
	}
	if b.Room.ForGame() {
		status.markGame(b)
	}
	for i, seat := range b.Seats {
		status.Bots = append(status.Bots, cmp.Or(seat.Bot, b.Recipe.Seats[i].Name))
		if seat.Deleted {
			status.DeletedSeats = append(status.DeletedSeats, i)
		}
	}
	return status
}

func (a *API) battleRoutes() {
	route(a, huma.Operation{
		OperationID:   "addBattle",
		Method:        http.MethodPost,
		Path:          "/battles",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Start a battle",
		Description:   "It waits for any of its bots that are still being built.",
	}, a.addBattle)
	route(a, huma.Operation{
		OperationID: "getBattle",
		Method:      http.MethodGet,
		Path:        "/battles/{id}",
		Security:    anyone,
		Summary:     "Get a battle's state and result",
	}, a.getBattle)
	route(a, huma.Operation{
		OperationID: "cancelBattle", Method: http.MethodPost, Path: "/battles/{id}/cancel", Security: signedIn,
		Summary: "Cancel a queued or running battle of the caller's",
	}, a.cancelBattle)
}

func (a *API) addBattle(ctx context.Context, in *struct{ Body LiveSettings }) (*answer[BattleLink], error) {
	if err := a.Gate.AdmitBattles(ctx, caller(ctx), 1); err != nil {
		return nil, err
	}
	b, err := a.plan(ctx, in.Body.Settings, map[string]store.Bot{})
	if err != nil {
		return nil, err
	}
	b.Pace = *cmp.Or(in.Body.Pace, new(defaultPace))
	if b.Pace < 0 || b.Pace > maxPace {
		return nil, refusal.Newf(refusal.Invalid, "pace must be from 0 to %d, not %d", maxPace, b.Pace)
	}
	battles := []store.Battle{b}
	err = a.Dispatcher.Play(ctx, battles)
	return &answer[BattleLink]{linkTo(ctx, battles[0])}, err
}

func (a *API) getBattle(ctx context.Context, in *pathID) (*answer[BattleStatus], error) {
	return respond(a.loadBattle(ctx, in.ID))
}

func (a *API) loadBattle(ctx context.Context, id string) (BattleStatus, error) {
	b, err := a.Gate.Battle(ctx, caller(ctx), id)
	if err != nil {
		return BattleStatus{}, err
	}
	status := describeBattle(ctx, b)
	status.Place, err = a.Store.Place(ctx, b)
	return status, err
}

func (a *API) cancelBattle(ctx context.Context, in *pathID) (*answer[BattleStatus], error) {
	b, err := a.Gate.Battle(ctx, caller(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	if b.OwnerID != caller(ctx).ID {
		return nil, huma.Error403Forbidden("only the user who started a battle can cancel it")
	}
	if err := a.checkStillHost(ctx, b); err != nil {
		return nil, err
	}
	if b.State != store.Cancelled {
		err := a.Dispatcher.Cancel(ctx, b)
		if errors.Is(err, dispatch.ErrEnded) {
			return nil, huma.Error409Conflict(err.Error())
		}
		if err != nil {
			return nil, err
		}
	}
	return respond(a.loadBattle(ctx, in.ID))
}
