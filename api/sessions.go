package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/store"
)

// User is who someone is.
type User struct {
	Key   string `json:"key" doc:"Never changes, even when a guest signs up or a user is renamed. It is no secret."`
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
	Admin bool   `json:"admin"`
}

func describeUser(u store.User) User {
	return User{Key: u.ID, Name: u.Name, Guest: u.Guest, Admin: u.Admin}
}

// Session is a user, with the token that signs them in.
type Session struct {
	User
	Token string `json:"token" doc:"Send it as Authorization: Bearer TOKEN. It is shown only once."`
}

// Credentials sign in to a named account.
type Credentials struct {
	Name     string `json:"name" maxLength:"200"`
	Password string `json:"password" maxLength:"256" format:"password"`
}

// NewPassword is a password that is being chosen.
type NewPassword struct {
	Password string `json:"password" minLength:"8" maxLength:"256" format:"password"`
}

// NewAccount is a name and a password to sign in with from now on.
type NewAccount struct {
	Name string `json:"name" doc:"1 to 40 letters, digits, spaces, hyphens, underscores and dots."`
	NewPassword
}

// PasswordReset sets a password by the link that an admin gave.
type PasswordReset struct {
	Secret string `json:"secret" doc:"What follows # in the link."`
	NewPassword
}

type sessionAnswer struct {
	Cookie string `header:"Set-Cookie"`
	Body   Session
}

type signedOut struct {
	Cookie string `header:"Set-Cookie"`
}

func (a *API) sessionRoutes() {
	route(a, huma.Operation{
		OperationID: "addGuest", Method: http.MethodPost, Path: "/guests", DefaultStatus: http.StatusCreated,
		Summary: "Become a guest",
	}, a.addGuest)
	route(a, huma.Operation{
		OperationID:   "addAccount",
		Method:        http.MethodPost,
		Path:          "/accounts",
		Security:      anyone,
		DefaultStatus: http.StatusCreated,
		Summary:       "Make a named account",
		Description:   "A caller who is a guest becomes the account, and keeps their bots, battles and mailbox.",
	}, a.addAccount)
	route(a, huma.Operation{
		OperationID:   "signIn",
		Method:        http.MethodPost,
		Path:          "/sessions",
		DefaultStatus: http.StatusCreated,
		Summary:       "Sign in",
	}, a.addSession)
	route(a, huma.Operation{
		OperationID: "signOut",
		Method:      http.MethodDelete,
		Path:        "/sessions/current",
		Security:    anyone,
		Summary:     "Sign out",
		Description: "Revokes the token that the request carries. A guest has no other way back in.",
	}, a.signOut)
	route(a, huma.Operation{
		OperationID:   "resetPassword",
		Method:        http.MethodPost,
		Path:          "/password-resets",
		DefaultStatus: http.StatusCreated,
		Summary:       "Set a new password by an admin's link, and sign in",
		Description:   "Revokes all the account's sessions and API tokens.",
	}, a.resetPassword)
}

func (a *API) addGuest(ctx context.Context, _ *struct{}) (*sessionAnswer, error) {
	if err := a.Gate.Rates.NewUsers.Take(caller(ctx).Address, 1); err != nil {
		return nil, err
	}
	policy, err := a.Store.Policy(ctx)
	if err != nil {
		return nil, err
	}
	if !policy.Guests {
		return nil, access.ErrNoGuests
	}
	if a.Dispatcher.Capacity().Full() {
		return nil, dispatch.ErrServerFull
	}
	user, token, err := a.Store.AddGuest(ctx)
	return &sessionAnswer{sessionCookie(ctx, token), Session{describeUser(user), token}}, err
}

func (a *API) addAccount(ctx context.Context, in *struct{ Body NewAccount }) (*sessionAnswer, error) {
	if err := a.Gate.Rates.NewUsers.Take(caller(ctx).Address, 1); err != nil {
		return nil, err
	}
	policy, err := a.Store.Policy(ctx)
	if err != nil {
		return nil, err
	}
	if !policy.Registration {
		return nil, huma.Error403Forbidden("this server takes no new accounts")
	}
	if a.Dispatcher.Capacity().Full() && !caller(ctx).Guest {
		return nil, dispatch.ErrServerFull
	}
	registration, err := registrationOf(ctx, in.Body)
	if err != nil {
		return nil, err
	}
	userID, err := a.Store.Register(ctx, registration)
	if err != nil {
		return nil, store.MissingAs(err, huma.Error409Conflict("this guest has already become an account"))
	}
	return a.startSession(ctx, userID)
}

func registrationOf(ctx context.Context, account NewAccount) (r store.Registration, err error) {
	user := caller(ctx)
	if user.Guest {
		r.GuestID = user.ID
	}
	r.Name, err = names.Clean(account.Name)
	if err == nil {
		r.PasswordHash, err = hashPassword(ctx, account.Password)
	}
	return r, err
}

func (a *API) startSession(ctx context.Context, userID string) (*sessionAnswer, error) {
	id, token, err := a.Store.AddToken(ctx, userID, "")
	if err != nil {
		return nil, err
	}
	user, err := a.Store.UserByTokenID(ctx, id)
	if user.Banned {
		return nil, errBanned
	}
	return &sessionAnswer{sessionCookie(ctx, token), Session{describeUser(user), token}}, err
}

func (a *API) addSession(ctx context.Context, in *struct{ Body Credentials }) (*sessionAnswer, error) {
	user, err := a.Store.UserByName(ctx, in.Body.Name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if err := a.checkPassword(
		ctx,
		user.ID,
		in.Body.Password,
		unauthorised("the name or the password is wrong"),
	); err != nil {
		return nil, err
	}
	return a.startSession(ctx, user.ID)
}

// checkPassword returns the error wrong unless the password is the user's. It counts the attempt against the rate
// limits. An empty userID stands for an unknown name, and no password matches it.
func (a *API) checkPassword(ctx context.Context, userID, password string, wrong error) error {
	forgive, err := a.Gate.Rates.Guess(caller(ctx).Address, userID)
	if err != nil {
		return err
	}
	hash, err := a.Store.PasswordHash(ctx, userID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	matches, err := passwordMatches(ctx, password, hash)
	if err == nil && !matches {
		return wrong
	}
	forgive()
	return err
}

func (a *API) signOut(ctx context.Context, _ *struct{}) (*signedOut, error) {
	user, err := a.Store.UserByTokenID(ctx, caller(ctx).TokenID)
	if err == nil {
		err = a.Store.DeleteToken(ctx, user.ID, user.TokenID)
		a.Dispatcher.NotifyUser(user.ID)
	}
	return &signedOut{sessionCookie(ctx, "")}, store.MissingAs(err, nil)
}

var errDeadLink = huma.Error403Forbidden("this link is wrong, has expired, or has been used")

func (a *API) resetPassword(ctx context.Context, in *struct{ Body PasswordReset }) (*sessionAnswer, error) {
	if err := a.Gate.Rates.SignIns.Take(caller(ctx).Address, 1); err != nil {
		return nil, err
	}
	hash, err := hashPassword(ctx, in.Body.Password)
	if err != nil {
		return nil, err
	}
	userID, err := a.Store.ResetPassword(ctx, in.Body.Secret, hash)
	if err != nil {
		return nil, store.MissingAs(err, errDeadLink)
	}
	a.Dispatcher.NotifyUser(userID)
	return a.startSession(ctx, userID)
}
