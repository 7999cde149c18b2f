package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// replayPatience is how long a download waits for a battle to be played again.
const replayPatience = 30 * time.Second

type watchToken struct {
	Token string `path:"token"`
}

type replayRequest struct {
	Token string `path:"token"`
	Logs  bool   `query:"logs" doc:"Adds the private parts that the caller may see: logs, paint and fault texts."`
}

// Showcase is the battle on the front page.
type Showcase struct {
	WatchToken string `json:"watchToken"`
}

func (a *API) watchRoutes() {
	route(a, huma.Operation{
		OperationID: "describeWatched", Method: http.MethodGet, Path: "/watch/{token}", Security: anyone,
		Summary: "Describe the battle behind a watch token",
	}, a.describeWatched)
	route(a, huma.Operation{
		OperationID: "getReplay",
		Method:      http.MethodGet,
		Path:        "/watch/{token}/replay",
		Security:    anyone,
		Metadata:    slow,
		Summary:     "Download a finished battle's replay",
		Description: "It is the same for everyone, unless logs are asked for.",
		Responses:   download("application/octet-stream"),
	}, a.downloadReplay)
	route(a, huma.Operation{
		OperationID: "getShowcase",
		Method:      http.MethodGet,
		Path:        "/showcase",
		Summary:     "Get a finished melee of sample bots",
	}, a.getShowcase)
	a.rematchRoute()
	a.profileRoutes()
}

func (a *API) watched(ctx context.Context, token string) (store.Battle, error) {
	b, err := a.Gate.WatchedBattle(ctx, caller(ctx), token)
	const reason = "no battle has this watch link, or it is private: check that the link was copied whole"
	return b, store.MissingAs(err, huma.Error404NotFound(reason))
}

func (a *API) describeWatched(ctx context.Context, in *watchToken) (*answer[frame.Battle], error) {
	b, err := a.watched(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	frames, err := a.Dispatcher.FramesSoFar(ctx, b)
	if err != nil {
		return nil, err
	}
	place, err := a.Store.Place(ctx, b)
	described := access.ViewOf(b, caller(ctx).User).Describe(b, frames, place)
	described.CatchingUp, described.CaughtUp = a.Dispatcher.CatchUp(ctx, b)
	return &answer[frame.Battle]{described}, err
}

func (a *API) downloadReplay(ctx context.Context, in *replayRequest) (*fileAnswer, error) {
	b, err := a.awaitRecorded(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	var view access.View
	suffix := ""
	if in.Logs {
		view = access.ViewOf(b, caller(ctx).User)
		suffix = "-with-logs"
	}
	file, err := a.loadReplay(ctx, b, view)
	return replayAnswer(b, suffix, file), err
}

// loadReplay reserves the memory for a stored replay, and reads it.
func (a *API) loadReplay(ctx context.Context, b store.Battle, view access.View) ([]byte, error) {
	cost, err := a.Gate.ReplayCost(ctx, b, view)
	if err != nil {
		return nil, err
	}
	if err := a.reserve(ctx, cost); err != nil {
		return nil, err
	}
	return a.Gate.Replay(ctx, b, view)
}

func replayAnswer(b store.Battle, suffix string, file []byte) *fileAnswer {
	name := fmt.Sprintf(`attachment; filename="battle-%.12s%s.gunheat"`, b.Result.Hash, suffix)
	return &fileAnswer{"application/octet-stream", name, file}
}

// awaitRecorded returns the battle behind a watch token once it has a stored replay.
func (a *API) awaitRecorded(ctx context.Context, token string) (store.Battle, error) {
	b, err := a.watched(ctx, token)
	if err != nil {
		return b, err
	}
	if b.State != store.Done {
		return b, huma.Error409Conflict("only a battle that is done has a replay, and this one is " + b.State)
	}
	b, err = a.Dispatcher.AwaitReplay(ctx, b, replayPatience)
	switch {
	case err != nil:
		return b, err
	case b.ReplayWillRetry:
		return b, refusal.TryLater(b.ReplayProblem)
	case b.ReplayProblem != "":
		return b, huma.Error410Gone("there is no replay, though the result stands: " + b.ReplayProblem)
	case b.ReplayHash == "":
		return b, refusal.TryLater("the battle is being played again for its replay: try again in a moment")
	}
	return b, nil
}

func (a *API) getShowcase(ctx context.Context, _ *struct{}) (*answer[Showcase], error) {
	b, err := a.Store.Battle(ctx, dispatch.ShowcaseID)
	if errors.Is(err, store.ErrNotFound) || err == nil && b.State != store.Done {
		return nil, refusal.TryLater("the server has not yet played its showcase")
	}
	return &answer[Showcase]{Showcase{b.WatchToken}}, err
}
