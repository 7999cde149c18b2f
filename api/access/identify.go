package access

import (
	"errors"
	"net/http"
	"strings"

	"github.com/gunheat/gunheat/store"
)

// CookieName is the cookie that holds a browser's token.
const CookieName = "gunheat_token"

// Identify returns the user whose bearer token or cookie a request carries, or the zero User.
// A cookie counts only if the request comes from this server's own pages.
func (g *Gate) Identify(r *http.Request) (store.User, error) {
	token := BearerToken(r)
	if token == "" && g.SameOrigin(r) {
		if cookie, err := r.Cookie(CookieName); err == nil {
			token = cookie.Value
		}
	}
	if token == "" {
		return store.User{}, nil
	}
	user, err := g.Store.UserByToken(r.Context(), token)
	if errors.Is(err, store.ErrNotFound) {
		return store.User{}, nil
	}
	return user, err
}

// BearerToken returns the token in a request's Authorization header, if it has one.
func BearerToken(r *http.Request) string {
	scheme, value, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(value)
}

// SameOrigin is true unless a browser says that another origin's page made the request.
func (g *Gate) SameOrigin(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	if site == "cross-site" || site == "same-site" {
		return false
	}
	origin := r.Header.Get("Origin")
	if origin == "" || origin == g.originOf(r) {
		return true
	}
	_, host, _ := strings.Cut(origin, "://")
	return g.PublicURL == "" && strings.EqualFold(host, r.Host)
}
