// Package access is what the REST routes and the sockets share: who is calling, what they may see,
// how much they may ask for, and which bots they may seat.
//
// Its functions take the Caller as an argument, and turn a request down with a refusal.Error.
package access

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync"

	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// Config is what a Gate works with, and the operator's settings for it.
type Config struct {
	Store      *store.Records
	Dispatcher *dispatch.Dispatcher
	// PublicURL is where people reach the server. If empty, it is taken from each request.
	PublicURL      string
	MaxFuelPerTick int64
	Limits         Limits
	// TrustedProxies are the addresses whose X-Forwarded-For and X-Forwarded-Proto are believed.
	TrustedProxies []netip.Prefix
	// GameOrigins are the other origins whose pages may play their own games here.
	GameOrigins []string
	Log         *slog.Logger
}

// Gate decides what a caller may do. A gateway has one, so its routes and sockets share rate limits.
type Gate struct {
	Config
	Rates Rates
	Pools Pools
	// proxyWarning keeps a proxy that is not trusted from filling the log.
	proxyWarning sync.Once
}

// NewGate returns a Gate that has counted nothing yet.
func NewGate(config Config) *Gate {
	return &Gate{Config: config, Rates: newRates(config.Limits), Pools: newPools()}
}

// Caller is whoever made a request or opened a socket.
type Caller struct {
	// User is the zero User for a caller who is not signed in.
	store.User
	// Origin is the scheme and host by which the caller knows this server.
	Origin string
	// Address is the network address by which rate limits count the caller.
	Address string
	// OtherOrigin says that the caller is a page of another origin. MayHostGames says that the operator allows it.
	OtherOrigin, MayHostGames bool
}

// Explain returns what to tell a caller about an error. The text of an unexpected one goes only to the log.
func (g *Gate) Explain(ctx context.Context, err error) refusal.Error {
	if refused, ok := refusal.As(err); ok {
		return refused
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		err = refusal.New(refusal.NotFound, "what this request is about has just been deleted")
	case dispatch.Unavailable(err) || ctx.Err() != nil:
		err = refusal.TryLater(
			"the server cannot reach its database or its message bus just now: try again in a moment",
		)
	default:
		g.Log.Error("a request failed", "error", err)
		err = refusal.New(refusal.Other, "something went wrong in the server, and its log has the details")
	}
	refused, _ := refusal.As(err)
	return refused
}
