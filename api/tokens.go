package api

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const ticketLife = time.Minute

// TokenName says what an API token is for.
type TokenName struct {
	Name string `json:"name" doc:"1 to 40 letters, digits, spaces, hyphens, underscores and dots."`
}

// NewToken is an API token, with its secret.
type NewToken struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token" doc:"Send it as Authorization: Bearer TOKEN. It is shown only once."`
}

// TokenList is a page of API tokens.
type TokenList struct {
	Tokens []store.Token `json:"tokens" doc:"Oldest first."`
	More
}

// Ticket signs one socket in.
type Ticket struct {
	Ticket    string `json:"ticket" doc:"Add it to the socket's address as ?ticket=. It works once, on any gateway."`
	ExpiresIn int    `json:"expiresIn" doc:"Seconds."`
}

func (a *API) tokenRoutes() {
	route(a, huma.Operation{
		OperationID: "listMyTokens",
		Method:      http.MethodGet,
		Path:        "/me/tokens",
		Security:    signedIn,
		Summary:     "List the caller's API tokens",
	}, func(ctx context.Context, in *Paging) (*answer[TokenList], error) {
		tokens, err := a.Store.Tokens(ctx, caller(ctx).ID, in.page())
		tokens, more := cutPage(*in, tokens, func(t store.Token) (string, store.Token) { return t.ID, t })
		return &answer[TokenList]{TokenList{tokens, more}}, err
	})
	route(a, huma.Operation{
		OperationID:   "addToken",
		Method:        http.MethodPost,
		Path:          "/me/tokens",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Make an API token",
		Description:   "It can do all that the caller can, and lasts until it is revoked.",
	}, a.addToken)
	route(a, huma.Operation{
		OperationID: "deleteToken",
		Method:      http.MethodDelete,
		Path:        "/me/tokens/{id}",
		Security:    signedIn,
		Summary:     "Revoke an API token",
	}, func(ctx context.Context, in *pathID) (*struct{}, error) {
		defer a.Dispatcher.NotifyUser(caller(ctx).ID)
		return nil, store.MissingAs(
			a.Store.DeleteToken(ctx, caller(ctx).ID, in.ID),
			huma.Error404NotFound("you have no token with that id"),
		)
	})
	route(a, huma.Operation{
		OperationID:   "addTicket",
		Method:        http.MethodPost,
		Path:          "/me/tickets",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Get a ticket for a socket",
	}, func(ctx context.Context, _ *struct{}) (*answer[Ticket], error) {
		if err := a.Gate.Rates.Tickets.Take(caller(ctx)); err != nil {
			return nil, err
		}
		ticket, err := a.Store.AddOneTimeSecret(ctx, store.Ticket, caller(ctx).TokenID, ticketLife)
		return &answer[Ticket]{Ticket{ticket, int(ticketLife.Seconds())}}, err
	})
}

func (a *API) addToken(ctx context.Context, in *struct{ Body TokenName }) (*answer[NewToken], error) {
	name, err := names.Clean(in.Body.Name)
	if err != nil {
		return nil, err
	}
	used, err := a.Store.Usage(ctx, caller(ctx).ID)
	if err != nil {
		return nil, err
	}
	most := a.Limits.Quota.Tokens
	if access.Exceeds(used.Tokens+1, most) {
		return nil, refusal.OverLimit(
			access.QuotaWait,
			fmt.Sprintf("you may have %d API tokens: revoke one first", most),
		)
	}
	id, secret, err := a.Store.AddToken(ctx, caller(ctx).ID, name)
	return &answer[NewToken]{NewToken{id, name, secret}}, err
}
