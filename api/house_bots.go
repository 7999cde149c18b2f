package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/store"
)

// HouseBotList is a page of the house bots.
type HouseBotList struct {
	Bots []PublicBot `json:"bots" doc:"In order of name."`
	More
}

// HouseSearch picks some of the house bots.
type HouseSearch struct {
	Containing string `query:"q" maxLength:"100" doc:"Only those whose name or author contains this, in any case."`
}

type houseBotsRequest struct {
	Paging
	HouseSearch
	Retired bool `query:"retired" doc:"List the retired ones too."`
}

type changeHouseBotsRequest struct {
	HouseSearch
	Body store.HouseChange
}

type changeHouseBotRequest struct {
	Name string `path:"name"`
	Body store.HouseChange
}

func (a *API) houseBotRoutes() {
	route(a, huma.Operation{
		OperationID: "listHouseBots", Method: http.MethodGet, Path: "/house-bots", Security: anyone,
		Summary: "List the house bots, which anyone can fight",
	}, func(ctx context.Context, in *houseBotsRequest) (*answer[HouseBotList], error) {
		fetch := func(page store.Page) ([]store.Bot, error) {
			return a.Store.HouseBots(ctx, in.Containing, in.Retired, page)
		}
		describe := func(b store.Bot) (string, PublicBot) { return b.Name, describePublicBot(ctx, b) }
		bots, more, err := readPage(in.Paging, fetch, describe)
		return respond(HouseBotList{bots, more}, err)
	})
	route(a, huma.Operation{
		OperationID: "changeHouseBots", Method: http.MethodPatch, Path: "/house-bots", Security: admins,
		Summary: "Retire all the house bots that a search finds, or let anyone download them",
	}, func(ctx context.Context, in *changeHouseBotsRequest) (*struct{}, error) {
		if err := a.Store.ChangeHouseBots(ctx, in.Containing, in.Body); err != nil {
			return nil, err
		}
		a.Log.Info("changed house bots", "admin", caller(ctx).Name, "search", in.Containing)
		a.updateAllEntries(ctx)
		return nil, nil
	})
	route(a, huma.Operation{
		OperationID: "changeHouseBot", Method: http.MethodPatch, Path: "/house-bots/{name}", Security: admins,
		Summary: "Retire a house bot, or let anyone download it",
	}, a.changeHouseBot)
	route(a, huma.Operation{
		OperationID: "deleteHouseBot", Method: http.MethodDelete, Path: "/house-bots/{name}", Security: admins,
		Summary: "Delete a house bot", Description: "Its battles keep their results and replays.",
	}, a.deleteHouseBot)
}

func (a *API) houseBot(ctx context.Context, name string) (store.Bot, error) {
	bot, err := a.Store.HouseBot(ctx, name)
	return bot, store.MissingAs(err, huma.Error404NotFound("there is no house bot of that name"))
}

func (a *API) changeHouseBot(ctx context.Context, in *changeHouseBotRequest) (*answer[PublicBot], error) {
	bot, err := a.houseBot(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	if err := a.Store.ChangeHouseBot(ctx, bot.ID, in.Body); err != nil {
		return nil, err
	}
	a.Log.Info("changed a house bot", "admin", caller(ctx).Name, "bot", bot.Name)
	a.updateAllEntries(ctx)
	bot, err = a.houseBot(ctx, in.Name)
	return respond(describePublicBot(ctx, bot), err)
}

func (a *API) deleteHouseBot(ctx context.Context, in *botName) (*struct{}, error) {
	bot, err := a.houseBot(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	if err := a.Store.DeleteBot(ctx, bot.ID); err != nil {
		return nil, err
	}
	a.Log.Info("deleted a house bot", "admin", caller(ctx).Name, "bot", bot.Name)
	a.updateAllEntries(ctx)
	return nil, nil
}
