package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/profile"
	"github.com/gunheat/gunheat/store"
)

type profileRequest struct {
	Token string `path:"token"`
	Seat  int    `query:"seat" default:"-1" doc:"Needed only if the caller has several bots in the battle."`
}

func (a *API) profileRoutes() {
	route(a, huma.Operation{
		OperationID:   "addProfile",
		Method:        http.MethodPost,
		Path:          "/watch/{token}/profile",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Start a battle like this one, to profile the caller's bot",
		Description: "It is private, and runs at full speed with the same settings, seed and versions of the " +
			"caller's bots. Other people's bots fight as they are now.",
	}, a.addProfile)
	route(a, huma.Operation{
		OperationID: "getProfile",
		Method:      http.MethodGet,
		Path:        "/watch/{token}/profile",
		Security:    signedIn,
		Metadata:    slow,
		Summary:     "Get the profile that a finished battle took of the caller's bot",
	}, a.getProfile)
	route(a, huma.Operation{
		OperationID: "getPprof",
		Method:      http.MethodGet,
		Path:        "/watch/{token}/pprof",
		Security:    signedIn,
		Metadata:    slow,
		Summary:     "Download that profile in pprof's format",
		Responses:   download("application/octet-stream"),
	}, a.getPprof)
}

func (a *API) addProfile(ctx context.Context, in *profileRequest) (*answer[BattleLink], error) {
	old, err := a.watched(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	var asked *int
	if in.Seat != -1 {
		asked = &in.Seat
	}
	seat, err := access.ViewOf(old, caller(ctx).User).OwnSeat(asked)
	if err != nil {
		return nil, err
	}
	b := store.Battle{OwnerID: caller(ctx).ID, Recipe: old.Recipe, Visibility: store.Private}
	b.Recipe.ProfiledSeat = &seat
	if err := a.seatAgain(ctx, old, &b); err != nil {
		return nil, err
	}
	b.Recipe.ProfiledSeat = new(sameSeat(old.Seats, seat, b.Seats))
	battles := []store.Battle{b}
	err = a.Dispatcher.Play(ctx, battles)
	return &answer[BattleLink]{linkTo(ctx, battles[0])}, err
}

// sameSeat finds a seat again by its version. It has moved if someone else's team before it has another size by now.
func sameSeat(before []store.Seat, seat int, after []store.Seat) int {
	seatsOfVersion := func(seats []store.Seat) (found []int) {
		for i, s := range seats {
			if s.VersionID == before[seat].VersionID {
				found = append(found, i)
			}
		}
		return found
	}
	namesakes, earlier := seatsOfVersion(after), len(seatsOfVersion(before[:seat]))
	if earlier >= len(namesakes) {
		return min(seat, len(after)-1)
	}
	return namesakes[earlier]
}

func (a *API) getProfile(ctx context.Context, in *watchToken) (*answer[*profile.Profile], error) {
	return respond(a.loadProfile(ctx, in.Token))
}

func (a *API) getPprof(ctx context.Context, in *watchToken) (*fileAnswer, error) {
	p, err := a.loadProfile(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	return &fileAnswer{"application/octet-stream", `attachment; filename="fuel.pprof"`, p.Pprof()}, nil
}

func (a *API) loadProfile(ctx context.Context, token string) (*profile.Profile, error) {
	b, err := a.watched(ctx, token)
	if err != nil {
		return nil, err
	}
	view := access.ViewOf(b, caller(ctx).User)
	const reason = "this battle took no profile of a bot of yours: POST to its /profile for one that does"
	none := huma.Error404NotFound(reason)
	if b.Recipe.ProfiledSeat == nil || !view.MaySee(*b.Recipe.ProfiledSeat) {
		return nil, none
	}
	b, err = a.awaitRecorded(ctx, token)
	if err != nil {
		return nil, err
	}
	file, err := a.loadReplay(ctx, b, view)
	if err != nil {
		return nil, err
	}
	if err := takeTurn(ctx, a.Gate.Pools.Unpacking); err != nil {
		return nil, err
	}
	p, err := replay.ReadProfile(file)
	if p == nil && err == nil {
		return nil, none
	}
	return p, err
}
