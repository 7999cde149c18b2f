package api

import (
	"context"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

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
	House      bool            `json:"house" doc:"An admin imported it, for anyone to fight."`
	CodeSize   int             `json:"codeSize,omitempty" doc:"Robocode's measure of a Java robot."`
	TeamSize   int             `json:"teamSize,omitempty" doc:"Its robots, if it is a team."`
	store.Credit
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

type forkRequest struct {
	BotID
	Wait bool `query:"wait" doc:"Answer only when the build has ended, or after two minutes."`
	Body Fork
}

func (a *API) publicBotRoutes() {
	route(a, huma.Operation{
		OperationID: "listBots",
		Method:      http.MethodGet,
		Path:        "/bots",
		Security:    anyone,
		Summary:     "List the public bots",
	}, func(ctx context.Context, in *search) (*answer[PublicBotList], error) {
		fetch := func(page store.Page) ([]store.Bot, error) { return a.Store.ListedBots(ctx, in.Containing, page) }
		describe := func(b store.Bot) (string, PublicBot) { return b.ID, describePublicBot(ctx, b) }
		bots, more, err := readPage(in.Paging, fetch, describe)
		return &answer[PublicBotList]{PublicBotList{bots, more}}, err
	})
	route(a, huma.Operation{
		OperationID: "getBot",
		Method:      http.MethodGet,
		Path:        "/bots/{owner}/{name}",
		Security:    anyone,
		Summary:     "Get anyone's bot",
	}, func(ctx context.Context, in *BotID) (*answer[PublicBot], error) {
		bot, err := a.anyBot(ctx, *in)
		return &answer[PublicBot]{describePublicBot(ctx, bot)}, err
	})
	route(a, huma.Operation{
		OperationID:   "forkBot",
		Method:        http.MethodPost,
		Path:          "/bots/{owner}/{name}/forks",
		Security:      signedIn,
		Metadata:      slow,
		DefaultStatus: http.StatusCreated,
		Summary:       "Copy an open-source bot, or one's own, to a new bot",
	}, a.forkBot)
}

func describePublicBot(ctx context.Context, b store.Bot) PublicBot {
	return PublicBot{
		b.FullName(),
		b.Owner,
		b.Name,
		b.About,
		b.Active.Language,
		b.Active.Number,
		b.OpenSource,
		b.Retired,
		b.OwnerID == caller(ctx).ID,
		b.OwnerID == store.HouseUser,
		b.Active.CodeSize,
		b.Active.TeamSize,
		b.Active.Credit,
	}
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
