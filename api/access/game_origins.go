package access

import (
	"net/http"
	"slices"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

// FromGamePage reports whether a request comes from a page on one of the other origins that may host games.
func (g *Gate) FromGamePage(r *http.Request) bool {
	return slices.Contains(g.GameOrigins, r.Header.Get("Origin")) && !g.SameOrigin(r)
}

// CheckGamePage refuses a game whose page is on an origin that may not host one. The site links to that page.
func (g *Gate) CheckGamePage(caller Caller, game room.Game) error {
	origin := game.Origin()
	if origin == "" || origin == caller.Origin || slices.Contains(g.GameOrigins, origin) {
		return nil
	}
	const reason = "this server's operator has not allowed games on %s: see --game-origin"
	return refusal.Newf(refusal.Invalid, reason, origin)
}
