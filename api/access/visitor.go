package access

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// socketWait is the Retry-After of a socket that is one too many.
const socketWait = 10 * time.Second

// ErrSignedOut ends a socket whose ticket or token is no good, or has stopped being good.
var ErrSignedOut = refusal.New(refusal.SignedOut, "the ticket or token is wrong, used, expired or revoked")

// Visitor is a caller who has a socket open.
type Visitor struct {
	Caller
	gate *Gate
}

// Visit identifies a request for a socket by its ticket, bearer token or cookie, and counts the
// socket until Leave. A bad ticket gives ErrSignedOut. A bad token or cookie gives an anonymous visitor.
func (g *Gate) Visit(r *http.Request) (*Visitor, error) {
	v := &Visitor{Caller: g.Anonymous(r), gate: g}
	if !g.Rates.addressSockets.Enter(v.Address) {
		reason := fmt.Sprintf("your address may have %d sockets open", g.Limits.Sockets.PerAddress)
		return nil, refusal.OverLimit(socketWait, reason)
	}
	if err := v.signIn(r); err != nil {
		v.Leave()
		return nil, store.MissingAs(err, ErrSignedOut)
	}
	return v, nil
}

func (v *Visitor) signIn(r *http.Request) error {
	var user store.User
	var err error
	query := r.URL.Query()
	if query.Has("ticket") {
		user, err = v.gate.Store.UserByTicket(r.Context(), query.Get("ticket"))
	} else {
		user, err = v.gate.Identify(r)
	}
	if err != nil || user.ID == "" || user.Banned {
		return err
	}
	if !v.gate.Rates.userSockets.Enter(user.ID) {
		return refusal.OverLimit(socketWait, fmt.Sprintf("you may have %d sockets open", v.gate.Limits.Sockets.PerUser))
	}
	v.User = user
	return nil
}

// Leave stops counting the socket.
func (v *Visitor) Leave() {
	v.gate.Rates.addressSockets.Leave(v.Address)
	if v.ID != "" {
		v.gate.Rates.userSockets.Leave(v.ID)
	}
}

// Check returns ErrSignedOut if the visitor's token has been revoked since, or its user banned.
func (v *Visitor) Check(ctx context.Context) error {
	if v.ID == "" {
		return nil
	}
	user, err := v.gate.Store.UserByTokenID(ctx, v.TokenID)
	if user.Banned {
		return ErrSignedOut
	}
	return store.MissingAs(err, ErrSignedOut)
}
