package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/store"
)

// LinkLife is how long a link to reset a password, or to become an admin, works.
const LinkLife = 24 * time.Hour

// FirstAdmin makes an admin by the link that the server printed.
type FirstAdmin struct {
	Secret string `json:"secret" doc:"What follows # in the link."`
	NewAccount
}

// PolicyChange changes the parts that it has.
type PolicyChange struct {
	Registration *bool `json:"registration,omitempty"`
	Guests       *bool `json:"guests,omitempty"`
}

// Member is a user as an admin sees them.
type Member struct {
	User
	Banned    bool      `json:"banned"`
	CreatedAt time.Time `json:"createdAt"`
}

func describeMember(u store.User) (string, Member) {
	return u.ID, Member{describeUser(u), u.Banned, u.CreatedAt}
}

// MemberList is a page of users.
type MemberList struct {
	Users []Member `json:"users" doc:"Newest first."`
	More
}

// ResetLink lets one user choose a new password.
type ResetLink struct {
	URL string `json:"url" doc:"Give it to the user. It works once, within a day."`
}

type userName struct {
	Name string `path:"name"`
}

type changeUserRequest struct {
	Name string `path:"name"`
	Body store.UserChange
}

func (a *API) adminRoutes() {
	route(a, huma.Operation{
		OperationID:   "setUp",
		Method:        http.MethodPost,
		Path:          "/setup",
		Security:      anyone,
		DefaultStatus: http.StatusCreated,
		Summary:       "Become an admin by the link that the server printed, and sign in",
		Description:   "The name and password are those of an account that exists, or of a new one.",
	}, a.setUp)
	route(a, huma.Operation{
		OperationID: "getPolicy", Method: http.MethodGet, Path: "/policy", Summary: "Say who may join",
	}, a.getPolicy)
	route(a, huma.Operation{
		OperationID: "changePolicy",
		Method:      http.MethodPatch,
		Path:        "/policy",
		Security:    admins,
		Summary:     "Open or close registration and guest access",
	}, func(ctx context.Context, in *struct{ Body PolicyChange }) (*answer[store.Policy], error) {
		if err := a.Store.ChangePolicy(ctx, in.Body.Registration, in.Body.Guests); err != nil {
			return nil, err
		}
		a.Log.Info("changed the policy", "admin", caller(ctx).Name)
		return respond(a.Store.Policy(ctx))
	})
	route(a, huma.Operation{
		OperationID: "listUsers", Method: http.MethodGet, Path: "/users", Security: admins, Summary: "List the users",
	}, func(ctx context.Context, in *search) (*answer[MemberList], error) {
		users, err := a.Store.Users(ctx, in.Containing, in.page())
		members, more := cutPage(in.Paging, users, describeMember)
		return &answer[MemberList]{MemberList{members, more}}, err
	})
	route(a, huma.Operation{
		OperationID: "changeUser",
		Method:      http.MethodPatch,
		Path:        "/users/{name}",
		Security:    admins,
		Summary:     "Ban, rename or promote a user, or undo that",
	}, a.changeUser)
	route(a, huma.Operation{
		OperationID:   "addResetLink",
		Method:        http.MethodPost,
		Path:          "/users/{name}/reset-link",
		Security:      admins,
		DefaultStatus: http.StatusCreated,
		Summary:       "Make a link by which a user can set a new password",
	}, a.addResetLink)
}

func (a *API) getPolicy(ctx context.Context, _ *struct{}) (*answer[store.Policy], error) {
	policy, err := a.Store.Policy(ctx)
	return &answer[store.Policy]{policy}, err
}

func (a *API) setUp(ctx context.Context, in *struct{ Body FirstAdmin }) (*sessionAnswer, error) {
	var registration store.Registration
	user, err := a.Store.UserByName(ctx, in.Body.Name)
	if err == nil {
		err = a.checkPassword(
			ctx,
			user.ID,
			in.Body.Password,
			huma.Error403Forbidden("that name is taken, and that is not its password"),
		)
	} else if errors.Is(err, store.ErrNotFound) {
		err = a.Gate.Rates.SignIns.Take(caller(ctx).Address, 1)
		if err == nil {
			registration, err = registrationOf(ctx, in.Body.NewAccount)
		}
	}
	if err != nil {
		return nil, err
	}
	user.ID, err = a.Store.SetUp(ctx, in.Body.Secret, user.ID, registration)
	if err != nil {
		return nil, store.MissingAs(err, errDeadLink)
	}
	a.Log.Info("made an admin by the setup link", "user", in.Body.Name)
	return a.startSession(ctx, user.ID)
}

var errNoUser = huma.Error404NotFound("there is no user of that name")

func (a *API) changeUser(ctx context.Context, in *changeUserRequest) (*answer[Member], error) {
	user, err := a.Store.UserByName(ctx, in.Name)
	is := func(setting *bool, value bool) bool { return setting != nil && *setting == value }
	c := in.Body
	switch {
	case err != nil:
	case user.ID == caller(ctx).ID && (is(c.Banned, true) || is(c.Admin, false)):
		err = huma.Error409Conflict("admins cannot ban or demote themselves: ask another")
	case user.Guest && (c.Name != nil || is(c.Admin, true)):
		err = huma.Error409Conflict("a guest cannot be renamed or promoted")
	default:
		user, err = a.Store.ChangeUser(ctx, user.ID, c)
	}
	if err != nil {
		return nil, store.MissingAs(err, errNoUser)
	}
	a.Log.Info(
		"changed a user",
		"admin",
		caller(ctx).Name,
		"user",
		in.Name,
		"name",
		user.Name,
		"banned",
		user.Banned,
		"isAdmin",
		user.Admin,
	)
	if user.Banned {
		err = a.Dispatcher.Evict(ctx, user.ID)
	}
	_, member := describeMember(user)
	return &answer[Member]{member}, err
}

func (a *API) addResetLink(ctx context.Context, in *userName) (*answer[ResetLink], error) {
	user, err := a.Store.UserByName(ctx, in.Name)
	if err != nil {
		return nil, store.MissingAs(err, errNoUser)
	}
	if user.Guest {
		return nil, huma.Error409Conflict("a guest has no password")
	}
	a.Log.Info("made a link to reset a password", "admin", caller(ctx).Name, "user", user.Name)
	// The secret goes in the fragment, which a browser never sends, so it stays out of logs.
	secret, err := a.Store.AddOneTimeSecret(ctx, store.Reset, user.ID, LinkLife)
	return &answer[ResetLink]{ResetLink{link(ctx, "/reset#"+secret)}}, err
}
