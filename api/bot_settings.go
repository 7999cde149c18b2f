package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// VersionList is a page of a bot's history.
type VersionList struct {
	Versions []Version `json:"versions" doc:"Newest first."`
	More
}

type changeBotRequest struct {
	Name string `path:"name"`
	Body store.BotChange
}

type versionsRequest struct {
	Name string `path:"name"`
	Paging
}

func (a *API) botSettingsRoutes() {
	route(a, huma.Operation{
		OperationID: "changeMyBot", Method: http.MethodPatch, Path: "/me/bots/{name}", Security: signedIn,
		Summary: "Choose the version that fights, or rename, retire, list or open a bot",
	}, a.changeBot)
	route(a, huma.Operation{
		OperationID: "deleteMyBot",
		Method:      http.MethodDelete,
		Path:        "/me/bots/{name}",
		Security:    signedIn,
		Summary:     "Delete a bot with all its versions",
		Description: "Its battles keep their results, and the replays that they have.",
	}, func(ctx context.Context, in *botName) (*struct{}, error) {
		bot, err := a.myBot(ctx, in.Name)
		if err != nil {
			return nil, err
		}
		defer a.Dispatcher.StorageChanged(caller(ctx).ID)
		return nil, a.Store.DeleteBot(ctx, bot.ID)
	})
	route(a, huma.Operation{
		OperationID: "listVersions",
		Method:      http.MethodGet,
		Path:        "/me/bots/{name}/versions",
		Security:    signedIn,
		Summary:     "List a bot's versions",
	}, a.listVersions)
}

func (a *API) changeBot(ctx context.Context, in *changeBotRequest) (*answer[Bot], error) {
	bot, err := a.myBot(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	// Choosing a version and renaming each add a row, so they count against the rate limit of uploads.
	if in.Body.Active != nil || in.Body.Name != nil {
		if err := a.Gate.Rates.Uploads.Take(caller(ctx)); err != nil {
			return nil, err
		}
	}
	if in.Body.Active != nil {
		if err := a.Dispatcher.CheckStorage(ctx, caller(ctx).ID); err != nil {
			return nil, err
		}
	}
	if err := a.Store.ChangeBot(ctx, bot.ID, in.Body); err != nil {
		return nil, store.MissingAs(
			err,
			refusal.New(refusal.Invalid, "active must be the number of a version that built"),
		)
	}
	if in.Body.Active != nil || in.Body.Retired != nil {
		a.updateLadders(ctx)
	}
	bot, err = a.Store.BotByID(ctx, bot.ID)
	return &answer[Bot]{describeBot(bot)}, err
}

// updateLadders makes the ladders agree with a change to a bot before its owner can look at them.
// The change is already stored, and the dispatcher does the same every few seconds, so a failure is only logged.
func (a *API) updateLadders(ctx context.Context) {
	if err := a.Dispatcher.SyncLadders(ctx); err != nil {
		a.Log.Warn("the ladders lag behind a change to a bot", "error", err)
	}
}

func (a *API) listVersions(ctx context.Context, in *versionsRequest) (*answer[VersionList], error) {
	bot, err := a.myBot(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	fetch := func(page store.Page) ([]store.Version, error) { return a.Store.Versions(ctx, bot.ID, page) }
	describe := func(v store.Version) (string, Version) { return v.ID, describeVersion(v) }
	versions, more, err := readPage(in.Paging, fetch, describe)
	return &answer[VersionList]{VersionList{versions, more}}, err
}
