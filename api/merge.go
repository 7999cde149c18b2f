package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// MergeTarget proves that a guest also owns an account.
type MergeTarget struct {
	Token string `json:"token" maxLength:"200" doc:"A session's token or an API token of the account."`
}

// Merged is the account that a guest's things have gone to.
type Merged struct {
	User
	RenamedBots []store.Rename `json:"renamedBots" doc:"The guest's bots whose names the account had already."`
}

type mergeAnswer struct {
	Cookie string `header:"Set-Cookie"`
	Body   Merged
}

func (a *API) mergeRoutes() {
	route(a, huma.Operation{
		OperationID: "getMyBelongings", Method: http.MethodGet, Path: "/me/belongings", Security: signedIn,
		Summary: "Count the caller's bots, battles, entries and other things",
	}, func(ctx context.Context, _ *struct{}) (*answer[store.Belongings], error) {
		belongings, err := a.Store.Belongings(ctx, caller(ctx).ID)
		return &answer[store.Belongings]{belongings}, err
	})
	route(a, huma.Operation{
		OperationID: "mergeGuest", Method: http.MethodPost, Path: "/me/merge", Security: signedIn, Metadata: slow,
		Summary: "Bring all that a guest has to an account",
		Description: "The caller is the guest, who is then deleted with their tokens. " +
			"The cookie becomes the account's.",
	}, a.mergeGuest)
}

func (a *API) mergeGuest(ctx context.Context, in *struct{ Body MergeTarget }) (*mergeAnswer, error) {
	guest := caller(ctx)
	if !guest.Guest {
		return nil, huma.Error409Conflict("only a guest can be merged into an account")
	}
	account, err := a.Store.UserByToken(ctx, in.Body.Token)
	switch {
	case err != nil:
		return nil, store.MissingAs(err, huma.Error403Forbidden("the account's token is wrong, expired or revoked"))
	case account.Banned:
		return nil, errBanned
	case account.Guest:
		return nil, huma.Error409Conflict("that token is a guest's, and not an account's")
	}
	if err := a.checkQuotasForMerge(ctx, guest.ID, account.ID); err != nil {
		return nil, err
	}
	renames, err := a.Dispatcher.MergeGuest(ctx, guest.ID, account.ID)
	if err != nil {
		return nil, store.MissingAs(
			err,
			huma.Error409Conflict("the guest has just signed up, signed in or been deleted"),
		)
	}
	return &mergeAnswer{sessionCookie(ctx, in.Body.Token), Merged{describeUser(account), renames}}, nil
}

// checkQuotasForMerge refuses a merge that would put the account over a quota. Anyone can make guests, so merging
// them must not be a way around the quotas.
func (a *API) checkQuotasForMerge(ctx context.Context, guestID, accountID string) error {
	brought, err := a.Store.Usage(ctx, guestID)
	if err != nil {
		return err
	}
	used, err := a.Store.Usage(ctx, accountID)
	if err != nil {
		return err
	}
	broughtBytes, broughtErr := a.Store.Storage(ctx, guestID)
	usedBytes, usedErr := a.Store.Storage(ctx, accountID)
	if err := errors.Join(broughtErr, usedErr); err != nil {
		return err
	}
	quota := a.Limits.Quota
	maxHistory := a.Dispatcher.Quota().History
	var excess string
	switch {
	case brought.Bots > 0 && access.Exceeds(used.Bots+brought.Bots, quota.Bots):
		excess = fmt.Sprintf("%d bots: delete some first", quota.Bots)
	case brought.Bytes > 0 && access.Exceeds(used.Bytes+brought.Bytes, quota.Bytes):
		excess = fmt.Sprintf("%d bytes of bots: delete some first", quota.Bytes)
	case brought.Battles > 0 && access.Exceeds(used.Battles+brought.Battles, quota.Battles):
		excess = fmt.Sprintf("%d unfinished battles: wait for some, or cancel them", quota.Battles)
	case broughtBytes.History > 0 && access.Exceeds(usedBytes.History+broughtBytes.History, maxHistory):
		excess = fmt.Sprintf("%d bytes of history: clear some first", maxHistory)
	default:
		return nil
	}
	return refusal.OverLimit(access.QuotaWait, "together the guest and the account have more than "+excess)
}
