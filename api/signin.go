package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/store"
)

const (
	cookieName = "gunheat_token"
	// cookieSeconds is the longest that browsers keep a cookie.
	cookieSeconds = 400 * 24 * 60 * 60
)

var (
	securitySchemes = map[string]*huma.SecurityScheme{
		"bearer": {Type: "http", Scheme: "bearer"},
		"cookie": {Type: "apiKey", In: "cookie", Name: cookieName},
	}
	// signedIn is the Security of an operation that needs a caller. signIn enforces it.
	signedIn = []map[string][]string{{"bearer": {}}, {"cookie": {}}}
)

// Identify returns the user whose bearer token or cookie a request carries, or the zero User.
// A cookie counts only if the request comes from this server's own pages.
func (a *API) Identify(r *http.Request) (store.User, error) {
	var token string
	if scheme, value, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		token = strings.TrimSpace(value)
	} else if cookie, err := r.Cookie(cookieName); err == nil && a.sameOrigin(r) {
		token = cookie.Value
	}
	if token == "" {
		return store.User{}, nil
	}
	user, err := a.Store.UserByToken(r.Context(), token)
	if errors.Is(err, store.ErrNotFound) {
		return store.User{}, nil
	}
	return user, err
}

func (a *API) sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	return origin == "" || origin == a.originOf(r) || strings.EqualFold(host, r.Host)
}

type callerKey struct{}

// caller is the user who made the request. Its ID is empty for nobody.
func caller(ctx context.Context) store.User {
	user, _ := ctx.Value(callerKey{}).(store.User)
	return user
}

func (a *API) signIn(ctx huma.Context, next func(huma.Context)) {
	r, w := humachi.Unwrap(ctx)
	user, err := a.Identify(r)
	if err == nil && user.ID == "" && len(ctx.Operation().Security) > 0 {
		w.Header().Set("WWW-Authenticate", "Bearer")
		err = huma.Error401Unauthorized("send a valid token as Authorization: Bearer TOKEN; POST /api/v1/guests gives one")
	}
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	next(huma.WithValue(ctx, callerKey{}, user))
}

// User is the caller.
type User struct {
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
}

// Guest is a new user, with the token that signs them in.
type Guest struct {
	User
	Token string `json:"token" doc:"Send it as Authorization: Bearer TOKEN. It is shown only once."`
}

type guestAnswer struct {
	Cookie http.Cookie `header:"Set-Cookie"`
	Body   Guest
}

func (a *API) signInRoutes() {
	route(a, huma.Operation{
		OperationID: "addGuest", Method: http.MethodPost, Path: "/guests", DefaultStatus: http.StatusCreated,
		Summary: "Become a guest",
	}, func(ctx context.Context, _ *struct{}) (*guestAnswer, error) {
		user, token, err := a.Store.AddGuest(ctx)
		return &guestAnswer{
			Cookie: http.Cookie{
				Name: cookieName, Value: token, Path: "/", MaxAge: cookieSeconds,
				HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(link(ctx, ""), "https:"),
			},
			Body: Guest{User{user.Name, user.Guest}, token},
		}, err
	})

	route(a, huma.Operation{
		OperationID: "getMe", Method: http.MethodGet, Path: "/me", Security: signedIn, Summary: "Say who the caller is",
	}, func(ctx context.Context, _ *struct{}) (*answer[User], error) {
		user := caller(ctx)
		return &answer[User]{User{user.Name, user.Guest}}, nil
	})
}
