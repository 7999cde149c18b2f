package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/store"
)

// Me is the caller.
type Me struct {
	User
	Mailbox store.Mailbox `json:"mailbox"`
}

// Quotas is what the caller has, beside what they may have.
type Quotas struct {
	Used    store.Usage `json:"used"`
	Allowed store.Usage `json:"allowed" doc:"0 is no limit."`

	Stored   store.Storage `json:"stored" doc:"In bytes, as last measured."`
	Storable store.Storage `json:"storable" doc:"0 is no limit."`
}

// PasswordChange replaces a password that the caller knows.
type PasswordChange struct {
	Current string `json:"current" maxLength:"256" format:"password"`
	NewPassword
}

// Confirmation shows that the caller is the account's owner, and not just someone at their screen.
type Confirmation struct {
	Password string `json:"password,omitempty" maxLength:"256" format:"password" doc:"A guest has none."`
}

type deleteHistoryRequest struct {
	Shared bool `query:"shared" doc:"Also deletes the caller's battles in which other people took part."`
}

var errWrongPassword = huma.Error403Forbidden("that is not the account's password")

func (a *API) accountRoutes() {
	route(a, huma.Operation{
		OperationID: "getMe", Method: http.MethodGet, Path: "/me", Security: signedIn, Summary: "Say who the caller is",
	}, func(ctx context.Context, _ *struct{}) (*answer[Me], error) {
		mailbox, err := a.Store.Mailbox(ctx, caller(ctx).ID)
		return &answer[Me]{Me{describeUser(caller(ctx).User), mailbox}}, err
	})
	route(a, huma.Operation{
		OperationID: "getMyQuotas",
		Method:      http.MethodGet,
		Path:        "/me/quotas",
		Security:    signedIn,
		Summary:     "Say how much of each quota the caller uses",
	}, a.getQuotas)
	route(a, huma.Operation{
		OperationID: "deleteMyHistory",
		Method:      http.MethodDelete,
		Path:        "/me/history",
		Security:    signedIn,
		Metadata:    slow,
		Summary:     "Delete the caller's finished battles, comparisons and mail",
		Description: "Tournaments' matches stay. Queued battles go only if they would still have no room to be played.",
	}, func(ctx context.Context, in *deleteHistoryRequest) (*struct{}, error) {
		return nil, a.Dispatcher.DeleteHistory(ctx, caller(ctx).ID, in.Shared)
	})
	route(a, huma.Operation{
		OperationID: "changePassword", Method: http.MethodPut, Path: "/me/password", Security: named,
		Summary: "Change the caller's password", Description: "Ends the account's other sessions. API tokens stay.",
	}, a.changePassword)
	route(a, huma.Operation{
		OperationID: "exportMe",
		Method:      http.MethodGet,
		Path:        "/me/export",
		Security:    signedIn,
		Metadata:    slow,
		Responses:   download("application/zip"),
		Summary:     "Download all the caller's data",
		Description: "A zip of the account, its bots, battles, ladder entries, " +
			"comparisons, tournaments, lessons and messages.",
	}, a.export)
	route(a, huma.Operation{
		OperationID: "deleteMe", Method: http.MethodDelete, Path: "/me", Security: signedIn, Metadata: slow,
		Summary:     "Delete the caller, with their bots, battles and mailbox",
		Description: "Battles and tournaments in which others took part keep their results. The only admin is refused.",
	}, a.deleteMe)
}

func (a *API) getQuotas(ctx context.Context, _ *struct{}) (*answer[Quotas], error) {
	used, err := a.Store.Usage(ctx, caller(ctx).ID)
	if err != nil {
		return nil, err
	}
	stored, err := a.Store.Storage(ctx, caller(ctx).ID)
	return respond(Quotas{Used: used, Allowed: a.Limits.Quota, Stored: stored, Storable: a.Dispatcher.Quota()}, err)
}

func (a *API) changePassword(ctx context.Context, in *struct{ Body PasswordChange }) (*struct{}, error) {
	user := caller(ctx)
	if err := a.checkPassword(ctx, user.ID, in.Body.Current, errWrongPassword); err != nil {
		return nil, err
	}
	hash, err := hashPassword(ctx, in.Body.Password)
	if err != nil {
		return nil, err
	}
	defer a.Dispatcher.NotifyUser(user.ID)
	return nil, a.Store.ChangePassword(ctx, user.User, hash)
}

func (a *API) deleteMe(ctx context.Context, in *struct{ Body *Confirmation }) (*signedOut, error) {
	user := caller(ctx)
	if !user.Guest {
		if in.Body == nil {
			return nil, huma.Error403Forbidden(`send the account's password as {"password": "…"}`)
		}
		if err := a.checkPassword(ctx, user.ID, in.Body.Password, errWrongPassword); err != nil {
			return nil, err
		}
	}
	return &signedOut{sessionCookie(ctx, "")}, a.Dispatcher.DeleteUser(ctx, user.ID)
}
