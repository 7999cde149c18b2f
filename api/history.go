package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/store"
)

// BattleList is a page of battles.
type BattleList struct {
	Battles []BattleStatus `json:"battles" doc:"Newest first, without their places in the queue or their results' faults and accounts."`
	More
}

// BattleChange changes who can watch a battle.
type BattleChange struct {
	Visibility string `json:"visibility" enum:"public,unlisted,private"`
}

type botBattlesRequest struct {
	BotID
	Paging
}

type changeBattleRequest struct {
	ID   string `path:"id"`
	Body BattleChange
}

func (a *API) historyRoutes() {
	route(a, huma.Operation{
		OperationID: "listBattles",
		Method:      http.MethodGet,
		Path:        "/battles",
		Security:    anyone,
		Summary:     "List the public battles",
	}, func(ctx context.Context, in *Paging) (*answer[BattleList], error) {
		return listBattles(ctx, *in, func(page store.Page) ([]store.Battle, error) {
			return a.Store.PublicBattles(ctx, page)
		})
	})
	route(a, huma.Operation{
		OperationID: "listMyBattles",
		Method:      http.MethodGet,
		Path:        "/me/battles",
		Security:    signedIn,
		Summary:     "List the battles that the caller started or drove in",
	}, func(ctx context.Context, in *Paging) (*answer[BattleList], error) {
		return listBattles(ctx, *in, func(page store.Page) ([]store.Battle, error) {
			return a.Store.BattlesOf(ctx, caller(ctx).ID, page)
		})
	})
	route(a, huma.Operation{
		OperationID: "listBotBattles",
		Method:      http.MethodGet,
		Path:        "/bots/{owner}/{name}/battles",
		Security:    anyone,
		Summary:     "List a bot's battles",
		Description: "Its owner gets them all. Others get the public ones, and those that they started.",
	}, func(ctx context.Context, in *botBattlesRequest) (*answer[BattleList], error) {
		bot, err := a.anyBot(ctx, in.BotID)
		if err != nil {
			return nil, err
		}
		return listBattles(ctx, in.Paging, func(page store.Page) ([]store.Battle, error) {
			return a.Store.BattlesWith(ctx, bot.ID, caller(ctx).ID, page)
		})
	})
	route(a, huma.Operation{
		OperationID: "changeBattle", Method: http.MethodPatch, Path: "/battles/{id}", Security: signedIn,
		Summary:     "Make a battle public, unlisted or private",
		Description: "A battle that was public keeps its watch token, which anyone may have noted.",
	}, func(ctx context.Context, in *changeBattleRequest) (*answer[BattleStatus], error) {
		return a.changeAccess(ctx, in.ID, func() error { return a.Store.SetVisibility(ctx, in.ID, in.Body.Visibility) })
	})
	route(a, huma.Operation{
		OperationID: "replaceWatchToken",
		Method:      http.MethodPost,
		Path:        "/battles/{id}/watch-token",
		Security:    signedIn,
		Summary:     "Replace a battle's watch token",
		Description: "Old links stop working, and sockets that use them are closed.",
	}, func(ctx context.Context, in *pathID) (*answer[BattleStatus], error) {
		return a.changeAccess(ctx, in.ID, func() error { return a.Store.ReplaceWatchToken(ctx, in.ID) })
	})
}

func listBattles(
	ctx context.Context, paging Paging, fetch func(store.Page) ([]store.Battle, error),
) (*answer[BattleList], error) {
	battles, more, err := readPage(paging, fetch, func(b store.Battle) (string, BattleStatus) {
		status := describeBattle(ctx, b)
		if status.Result != nil {
			// Leave out the accounts and the faults, which can run to thousands.
			*status.Result = status.Result.WithoutAccounts()
			for i, bot := range status.Result.Bots {
				status.Result.Bots[i].Faults = bot.Faults[:0]
			}
		}
		return b.ID, status
	})
	return respond(BattleList{battles, more}, err)
}

func (a *API) changeAccess(ctx context.Context, id string, change func() error) (*answer[BattleStatus], error) {
	b, err := a.Gate.Battle(ctx, caller(ctx), id)
	if err != nil {
		return nil, err
	}
	if b.OwnerID != caller(ctx).ID {
		return nil, huma.Error403Forbidden("only the user who started a battle can change who watches it")
	}
	if err := a.checkStillHost(ctx, b); err != nil {
		return nil, err
	}
	if err := change(); err != nil {
		return nil, err
	}
	a.Dispatcher.NotifyWatchers(b.ID)
	return respond(a.loadBattle(ctx, id))
}
