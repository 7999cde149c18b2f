package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/store"
)

// socketWait is the Retry-After of a socket that is one too many.
const socketWait = 10 * time.Second

// ErrSignedOut ends a socket whose ticket or token is no good, or is no longer.
var ErrSignedOut = errors.New("the ticket or token is wrong, used, expired or revoked")

// Visitor is whoever has opened a socket.
type Visitor struct {
	// User is the zero User for nobody.
	User store.User

	api  *API
	from sender
}

// Visit identifies a request for a socket by its ticket, bearer token or cookie, and counts the
// socket until Leave. A bad ticket gives ErrSignedOut, and a bad token or cookie is nobody's.
func (a *API) Visit(r *http.Request) (*Visitor, error) {
	v := &Visitor{api: a, from: sender{a.originOf(r), a.addressOf(r)}}
	if !a.rates.addressSockets.enter(v.from.address) {
		return nil, tooMany(socketWait, fmt.Sprintf("your address may have %d sockets open", a.Limits.Sockets.PerAddress))
	}
	var user store.User
	var err error
	if query := r.URL.Query(); query.Has("ticket") {
		user, err = a.Store.UserByTicket(r.Context(), query.Get("ticket"))
	} else {
		user, err = a.identify(r)
	}
	switch {
	case err != nil || user.ID == "" || user.Banned:
	case a.rates.userSockets.enter(user.ID):
		v.User = user
	default:
		err = tooMany(socketWait, fmt.Sprintf("you may have %d sockets open", a.Limits.Sockets.PerUser))
	}
	if err != nil {
		v.Leave()
		return nil, missingAs(err, ErrSignedOut)
	}
	return v, nil
}

// Leave stops counting the socket.
func (v *Visitor) Leave() {
	v.api.rates.addressSockets.leave(v.from.address)
	if v.User.ID != "" {
		v.api.rates.userSockets.leave(v.User.ID)
	}
}

// Check returns ErrSignedOut if the visitor's token has been revoked since, or its user banned.
func (v *Visitor) Check(ctx context.Context) error {
	if v.User.ID == "" {
		return nil
	}
	user, err := v.api.Store.UserByTokenID(ctx, v.User.TokenID)
	if user.Banned {
		return ErrSignedOut
	}
	return missingAs(err, ErrSignedOut)
}

// asCaller makes the visitor the caller of a handler.
func (v *Visitor) asCaller(ctx context.Context) context.Context {
	return context.WithValue(context.WithValue(ctx, senderKey{}, v.from), callerKey{}, v.User)
}
