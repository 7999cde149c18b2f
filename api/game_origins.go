package api

import (
	"net/http"
	"strings"

	"github.com/gunheat/gunheat/api/access"
)

// gameRoutes are all that a game's page on another origin may call: enough to play, and for its guests to
// look after what they leave here.
var gameRoutes = []string{
	"POST /guests", "GET /me", "DELETE /me", "POST /me/tickets",
	"POST /rooms", "GET /rooms", "GET /rooms/{id}", "GET /me/rooms",
	"GET /watch/{token}/game",
	"GET /me/battles", "PATCH /battles/{id}", "POST /battles/{id}/watch-token",
}

// allowGamePages answers CORS for the origins that may host games. It never allows credentials, so those
// pages act only by a bearer token, and cannot read or use a visitor's session on this site.
func allowGamePages(gate *access.Gate) func(http.Handler) http.Handler {
	allowed := http.NewServeMux()
	for _, route := range gameRoutes {
		method, path, _ := strings.Cut(route, " ")
		allowed.Handle(method+" "+prefix+path, http.NotFoundHandler())
	}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !gate.FromGamePage(r) {
				next.ServeHTTP(w, r)
				return
			}
			intended := *r
			preflight := r.Method == http.MethodOptions
			if preflight {
				intended.Method = r.Header.Get("Access-Control-Request-Method")
			}
			_, route := allowed.Handler(&intended)
			if route == "" {
				next.ServeHTTP(w, r)
				return
			}
			header := w.Header()
			header.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
			header.Set("Access-Control-Expose-Headers", "Retry-After")
			header.Add("Vary", "Origin")
			if !preflight {
				next.ServeHTTP(w, r)
				return
			}
			header.Set("Access-Control-Allow-Methods", intended.Method)
			header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
			header.Set("Access-Control-Max-Age", "3600")
			w.WriteHeader(http.StatusNoContent)
		})
	}
}
