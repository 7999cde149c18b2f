package api

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/fair"
	"github.com/gunheat/gunheat/internal/refusal"
)

// These bound the requests under way, most of which would be waiting for a pool.
const (
	requestsPerUser    = 256
	requestsPerAddress = 1024
	requestsPerGateway = 4096
)

// freeBytes is the memory that any request may use without waiting, so that a small one never waits for large ones.
const freeBytes = 128 << 10

// underWay counts the requests that have not ended.
type underWay struct {
	users, addresses, all *access.ConcurrencyLimiter
}

func newUnderWay() underWay {
	return underWay{
		users:     access.NewConcurrencyLimiter(requestsPerUser),
		addresses: access.NewConcurrencyLimiter(requestsPerAddress),
		all:       access.NewConcurrencyLimiter(requestsPerGateway),
	}
}

// countRequest refuses a request that is one too many for its address or for the gateway. It comes before signing
// in, which needs the database.
func (a *API) countRequest(ctx huma.Context, next func(huma.Context)) {
	r, w := humachi.Unwrap(ctx)
	address := a.Gate.Anonymous(r).Address
	if !a.underWay.addresses.Enter(address) {
		a.WriteProblem(w, r, tooManyAtOnce("your address", requestsPerAddress))
		return
	}
	defer a.underWay.addresses.Leave(address)
	if !a.underWay.all.Enter("") {
		a.WriteProblem(w, r, refusal.TryLater("the server has too many requests under way: try again in a moment"))
		return
	}
	defer a.underWay.all.Leave("")
	next(ctx)
}

func tooManyAtOnce(who string, most int) error {
	return refusal.OverLimit(time.Second, fmt.Sprintf("%s may have %d requests under way at once", who, most))
}

// holdings is what one request has of the gateway's pools: at most some memory, and one turn.
type holdings struct {
	memory *fair.Claim
	// reserved is the bytes that were asked for.
	reserved int64
	turn     *fair.Claim
}

type holdingsKey struct{}

func holdingsOf(ctx context.Context) *holdings { return ctx.Value(holdingsKey{}).(*holdings) }

// release gives everything back. A handler calls it before it waits for a worker.
func (h *holdings) release() {
	h.turn.Release()
	h.memory.Release()
	h.reserved = 0
}

// reserve waits until the request may use an amount of memory, which it then has until it ends.
// It first gives back whatever the request holds.
func (a *API) reserve(ctx context.Context, bytes int64) error {
	h := holdingsOf(ctx)
	h.release()
	if bytes <= freeBytes {
		return nil
	}
	claim, err := access.Await(ctx, a.Gate.Pools.Memory, bytes)
	if err != nil {
		return err
	}
	h.memory = claim
	h.reserved = bytes
	return nil
}

// takeTurn waits for a turn at some work, in place of any other. The turn lasts until the answer has been encoded.
func takeTurn(ctx context.Context, pool *fair.Pool) error {
	h := holdingsOf(ctx)
	h.turn.Release()
	claim, err := access.Await(ctx, pool, 1)
	if err != nil {
		return err
	}
	h.turn = claim
	return nil
}

// chargeCaller makes the rest of a request its caller's cost, and gives back what it holds when it ends.
func (a *API) chargeCaller(signedIn huma.Context, next func(huma.Context)) {
	r, w := humachi.Unwrap(signedIn)
	who := caller(signedIn.Context())
	if who.ID != "" {
		if !a.underWay.users.Enter(who.ID) {
			a.WriteProblem(w, r, tooManyAtOnce("you", requestsPerUser))
			return
		}
		defer a.underWay.users.Leave(who.ID)
	}

	held := &holdings{memory: &fair.Claim{}, turn: &fair.Claim{}}
	defer held.release()
	r = r.WithContext(context.WithValue(who.Charge(signedIn.Context()), holdingsKey{}, held))
	op := signedIn.Operation()
	if err := a.takeUsualCost(r, op); err != nil {
		drain(r)
		a.WriteProblem(w, r, err)
		return
	}

	changes := op.Method != http.MethodGet && needsUser(op)
	writer := &answerWriter{ResponseWriter: w, api: a, request: r, changes: changes}
	next(humachi.NewContext(op, r, writer))
	writer.sendStatus()
}

// takeUsualCost takes what an operation is known to need. A slow one may wait for a client or a worker, so its
// handler takes what it needs, when it needs it.
func (a *API) takeUsualCost(r *http.Request, op *huma.Operation) error {
	_, isSlow := op.Metadata[timeKey]
	switch {
	case op.RequestBody != nil:
		return a.reserve(r.Context(), jsonCost(bodyBytes(r, op.MaxBodyBytes)))
	case op.Method == http.MethodGet && !isSlow:
		return takeTurn(r.Context(), a.Gate.Pools.Reading)
	}
	return nil
}

// bodyBytes is the most that will be read of a request's body, whose length may not be given.
func bodyBytes(r *http.Request, limit int64) int64 {
	if r.ContentLength < 0 {
		return limit
	}
	return min(r.ContentLength, limit)
}
