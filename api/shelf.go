package api

import (
	"context"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// VersionList is a page of a bot's history.
type VersionList struct {
	Versions []Version `json:"versions" doc:"Newest first."`
	More
}

// PublicBot is what anyone may know of a bot.
type PublicBot struct {
	ID         string          `json:"id" doc:"owner/name, as a battle's list of bots takes it."`
	Owner      string          `json:"owner"`
	Name       string          `json:"name"`
	About      string          `json:"about"`
	Language   source.Language `json:"language" doc:"That of the version that fights, or empty."`
	Version    int             `json:"version" doc:"The number of the version that fights, or 0."`
	OpenSource bool            `json:"openSource"`
	Retired    bool            `json:"retired"`
	Mine       bool            `json:"mine"`
}

// PublicBotList is a page of the public bots.
type PublicBotList struct {
	Bots []PublicBot `json:"bots" doc:"Newest first."`
	More
}

// Fork names the caller's copy of a bot.
type Fork struct {
	Name string `json:"name" doc:"A name that none of the caller's bots has."`
}

// BotID is a bot's id in a path.
type BotID struct {
	Owner string `path:"owner"`
	Name  string `path:"name"`
}

type changeBotRequest struct {
	Name string `path:"name"`
	Body store.BotChange
}

type versionsRequest struct {
	Name string `path:"name"`
	Paging
}

type forkRequest struct {
	BotID
	Wait bool `query:"wait" doc:"Answer only when the build has ended, or after two minutes."`
	Body Fork
}

func (a *API) shelfRoutes() {
	route(a, huma.Operation{
		OperationID: "changeMyBot", Method: http.MethodPatch, Path: "/me/bots/{name}", Security: signedIn,
		Summary: "Choose the version that fights, or rename, retire, list or open a bot",
	}, a.changeBot)
	route(a, huma.Operation{
		OperationID: "deleteMyBot", Method: http.MethodDelete, Path: "/me/bots/{name}", Security: signedIn,
		Summary: "Delete a bot with all its versions", Description: "Its battles keep their results, and the replays that they have.",
	}, func(ctx context.Context, in *botName) (*struct{}, error) {
		bot, err := a.myBot(ctx, in.Name)
		if err != nil {
			return nil, err
		}
		return nil, a.Store.DeleteBot(ctx, bot.ID)
	})
	route(a, huma.Operation{
		OperationID: "listVersions", Method: http.MethodGet, Path: "/me/bots/{name}/versions", Security: signedIn, Summary: "List a bot's versions",
	}, a.listVersions)
	route(a, huma.Operation{
		OperationID: "listBots", Method: http.MethodGet, Path: "/bots", Security: anyone, Summary: "List the public bots",
	}, func(ctx context.Context, in *search) (*answer[PublicBotList], error) {
		stored, err := a.Store.ListedBots(ctx, in.Containing, in.page())
		bots, more := cutPage(in.Paging, stored, func(b store.Bot) (string, PublicBot) { return b.ID, describePublicBot(ctx, b) })
		return &answer[PublicBotList]{PublicBotList{bots, more}}, err
	})
	route(a, huma.Operation{
		OperationID: "getBot", Method: http.MethodGet, Path: "/bots/{owner}/{name}", Security: anyone, Summary: "Get anyone's bot",
	}, func(ctx context.Context, in *BotID) (*answer[PublicBot], error) {
		bot, err := a.anyBot(ctx, *in)
		return &answer[PublicBot]{describePublicBot(ctx, bot)}, err
	})
	route(a, huma.Operation{
		OperationID: "forkBot", Method: http.MethodPost, Path: "/bots/{owner}/{name}/forks", Security: signedIn, Metadata: slow,
		DefaultStatus: http.StatusCreated, Summary: "Copy an open-source bot, or one's own, to a new bot",
	}, a.forkBot)
}

func describePublicBot(ctx context.Context, b store.Bot) PublicBot {
	return PublicBot{b.FullName(), b.Owner, b.Name, b.About, b.Active.Language, b.Active.Number, b.OpenSource, b.Retired, b.OwnerID == caller(ctx).ID}
}

func (a *API) anyBot(ctx context.Context, id BotID) (store.Bot, error) {
	bot, err := a.Store.ResolveBot(ctx, id.Owner, id.Name)
	if bot.Banned {
		err = store.ErrNotFound
	}
	if id.Owner == caller(ctx).Name {
		return bot, store.MissingAs(err, missingBot(ctx, id.Name))
	}
	return bot, store.MissingAs(err, huma.Error404NotFound(fmt.Sprintf("there is no bot %.100q", id.Owner+"/"+id.Name)))
}

func (a *API) changeBot(ctx context.Context, in *changeBotRequest) (*answer[Bot], error) {
	bot, err := a.myBot(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	// Each of these adds a row, as an upload does.
	if in.Body.Active != nil || in.Body.Name != nil {
		if err := a.Gate.Rates.Uploads.Take(caller(ctx)); err != nil {
			return nil, err
		}
	}
	if err := a.Store.ChangeBot(ctx, bot.ID, in.Body); err != nil {
		return nil, store.MissingAs(err, refusal.New(refusal.Invalid, "active must be the number of a version that built"))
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
	stored, err := a.Store.Versions(ctx, bot.ID, in.page())
	versions, more := cutPage(in.Paging, stored, func(v store.Version) (string, Version) { return v.ID, describeVersion(v) })
	return &answer[VersionList]{VersionList{versions, more}}, err
}

func (a *API) forkBot(ctx context.Context, in *forkRequest) (*answer[Bot], error) {
	if err := a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Uploads); err != nil {
		return nil, err
	}
	upload, err := a.sourceOf(ctx, &sourceRequest{BotID: in.BotID})
	if err != nil {
		return nil, err
	}
	added, err := a.addVersion(ctx, in.Body.Name, upload, in.Wait, store.OnlyAfter(0))
	if err != nil {
		return nil, err
	}
	return &answer[Bot]{added.Body}, nil
}
