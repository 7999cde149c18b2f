package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/store"
)

const (
	// cookieSeconds is the longest that browsers keep a cookie.
	cookieSeconds = 400 * 24 * 60 * 60

	accountRole = "account"
	adminRole   = "admin"
)

var securitySchemes = map[string]*huma.SecurityScheme{
	"bearer": {Type: "http", Scheme: "bearer", Description: "A guest's token, a session's or an API token."},
	"cookie": {
		Type:        "apiKey",
		In:          "cookie",
		Name:        access.CookieName,
		Description: "Counts only on requests from this server's own pages.",
	},
}

// An operation's Security is one of these, or nil if its caller makes no difference. signIn enforces it.
var (
	// anyone may call, and a caller who is signed in may get more.
	anyone   = append(needs(), map[string][]string{})
	signedIn = needs()
	// named callers are not guests.
	named  = needs(accountRole)
	admins = needs(adminRole)
)

func needs(roles ...string) []map[string][]string {
	roles = append([]string{}, roles...)
	return []map[string][]string{{"bearer": roles}, {"cookie": roles}}
}

var errBanned = huma.Error403Forbidden("this account is banned")

type callerKey struct{}

// caller is whoever made the request. Its ID is empty for someone who is not signed in.
func caller(ctx context.Context) access.Caller {
	who, _ := ctx.Value(callerKey{}).(access.Caller)
	return who
}

// link returns the full address of one of this server's pages.
func link(ctx context.Context, path string) string {
	return caller(ctx).Origin + path
}

func (a *API) signIn(ctx huma.Context, next func(huma.Context)) {
	r, w := humachi.Unwrap(ctx)
	a.Gate.WarnOfProxy(r)
	user, err := a.authorise(r.WithContext(ctx.Context()), ctx.Operation().Security)
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	who := a.Gate.Anonymous(r)
	who.User = user
	next(huma.WithValue(ctx, callerKey{}, who))
}

func (a *API) authorise(r *http.Request, security []map[string][]string) (user store.User, err error) {
	// This also covers the routes that set the cookie, with which another site could sign a visitor out.
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	becomesGuest := r.URL.Path == prefix+"/guests" && a.Gate.FromGamePage(r)
	if !reads && !becomesGuest && access.BearerToken(r) == "" && !a.Gate.SameOrigin(r) {
		return user, huma.Error403Forbidden("a page of another origin cannot make this request without a bearer token")
	}
	if security == nil {
		return user, nil
	}
	user, err = a.Gate.Identify(r)
	if err != nil {
		return user, err
	}
	optional := len(security[len(security)-1]) == 0
	roles := security[0]["bearer"]
	switch {
	case optional && user.Banned:
		// A banned user counts as anonymous here, but keeps their token's id so that they can sign out.
		return store.User{TokenID: user.TokenID}, nil
	case optional:
	case user.ID == "":
		err = unauthorised("send a valid token as Authorization: Bearer TOKEN; POST /api/v1/guests gives one")
	case user.Banned:
		err = errBanned
	case slices.Contains(roles, adminRole) && !user.Admin:
		err = huma.Error403Forbidden("only an admin can do this")
	case slices.Contains(roles, accountRole) && user.Guest:
		err = huma.Error403Forbidden("a guest cannot do this: choose a name and a password first")
	}
	return user, err
}

func unauthorised(detail string) error {
	return huma.ErrorWithHeaders(huma.Error401Unauthorized(detail), http.Header{"Www-Authenticate": {"Bearer"}})
}

// sessionCookie returns the Set-Cookie header that holds a token. With an empty token, it removes the cookie.
// A page of another origin gets none, so it cannot replace or end the visitor's session on this site.
func sessionCookie(ctx context.Context, token string) string {
	if caller(ctx).OtherOrigin {
		return ""
	}
	cookie := http.Cookie{
		Name: access.CookieName, Value: token, Path: "/", MaxAge: cookieSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(link(ctx, ""), "https:"),
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	return cookie.String()
}

// needsUser reports whether an operation is closed to those who are not signed in.
func needsUser(op *huma.Operation) bool {
	return len(op.Security) > 0 && len(op.Security[len(op.Security)-1]) > 0
}
