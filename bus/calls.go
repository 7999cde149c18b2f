package bus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/gunheat/gunheat/bus/job"
)

// Call is a request that a worker can make of any gateway. Each is idempotent.
type Call[Request, Reply any] struct{ name string }

// The calls.
var (
	// Hello succeeds once a gateway has accepted the worker's release.
	Hello = Call[struct{}, struct{}]{"hello"}
	Claim = Call[job.ClaimRequest, job.Claim]{"claim"}
	// Check answers whether a lease still has its job. Release gives the job up, and answers the same.
	Check   = Call[job.Lease, bool]{"check"}
	Release = Call[job.ReleaseRequest, bool]{"release"}
	// Finish answers whether the job has ended, by this call or an earlier one.
	Finish = Call[job.FinishRequest, bool]{"finish"}
	Get    = Call[job.Piece, job.Piece]{"get"}
	Put    = Call[job.Piece, struct{}]{"put"}
)

const (
	releaseHeader = "Gunheat-Release"
	problemHeader = "Gunheat-Problem"

	problemRetry        = "retry"
	problemRefused      = "refused"
	problemIncompatible = "incompatible"

	// maxCallTime is the longest that a gateway works on a call, and that a worker waits for it.
	maxCallTime = 30 * time.Second
	// maxCallsAtOnce bounds a gateway's goroutines for each kind of call.
	maxCallsAtOnce = 64
)

// Repeating a call does not help after these errors.
var (
	ErrRefused      = errors.New("the gateway refused")
	ErrIncompatible = errors.New("this worker was turned away")
)

// Ask repeats the call until a gateway answers or refuses it, or ctx ends.
func (call Call[Request, Reply]) Ask(ctx context.Context, c *Conn, request Request) (reply Reply, err error) {
	body, err := json.Marshal(request)
	if err != nil {
		return reply, err
	}
	message := &nats.Msg{Subject: "gateway." + call.name, Data: body, Header: nats.Header{releaseHeader: {c.release}}}
	timeout := requestTimeout
	for {
		attempt, cancel := context.WithTimeout(ctx, timeout)
		answer, err := c.nats.RequestMsgWithContext(attempt, message)
		cancel()
		switch {
		case errors.Is(err, nats.ErrMaxPayload), errors.Is(err, nats.ErrConnectionClosed):
			return reply, fmt.Errorf("%s: %w", call.name, err)
		case errors.Is(err, context.DeadlineExceeded):
			// The gateway may be slow, not dead.
			timeout = min(timeout*3/2, maxCallTime)
		case err != nil:
			// No gateway can be reached just now.
		case answer.Header.Get(problemHeader) == "":
			return reply, json.Unmarshal(answer.Data, &reply)
		case answer.Header.Get(problemHeader) == problemIncompatible:
			return reply, fmt.Errorf("%w: %s", ErrIncompatible, answer.Data)
		case answer.Header.Get(problemHeader) == problemRefused:
			return reply, fmt.Errorf("%w to %s: %s", ErrRefused, call.name, answer.Data)
		}
		if err := Pause(ctx, retryPause); err != nil {
			return reply, err
		}
	}
}

// Responder answers workers' calls in one gateway.
type Responder struct {
	conn *Conn
	// temporary reports whether a worker should ask again after an error.
	temporary func(error) bool
	ctx       context.Context
	stop      context.CancelFunc
	// open is held for reading by each call under way.
	open          sync.RWMutex
	subscriptions []*nats.Subscription
}

// NewResponder returns a responder that answers no call yet.
func (c *Conn) NewResponder(temporary func(error) bool) *Responder {
	ctx, stop := context.WithCancel(context.Background())
	return &Responder{conn: c, temporary: temporary, ctx: ctx, stop: stop}
}

// Close takes no more calls, and gives those under way a moment to end.
func (r *Responder) Close() {
	for _, subscription := range r.subscriptions {
		_ = subscription.Drain()
	}
	timer := time.AfterFunc(requestTimeout, r.stop)
	defer timer.Stop()
	r.open.Lock()
	defer r.open.Unlock()
	r.stop()
}

// Answer has the responder answer this call with handle.
func (call Call[Request, Reply]) Answer(r *Responder, handle func(context.Context, Request) (Reply, error)) error {
	turns := make(chan struct{}, maxCallsAtOnce)
	subscription, err := r.conn.nats.QueueSubscribe("gateway."+call.name, "gateways", func(message *nats.Msg) {
		turns <- struct{}{}
		r.open.RLock()
		go func() {
			defer func() { <-turns }()
			defer r.open.RUnlock()
			problem, body := call.answer(r, message, handle)
			// A worker that gets no answer asks again.
			_ = message.RespondMsg(&nats.Msg{Data: body, Header: nats.Header{problemHeader: {problem}}})
		}()
	})
	if err == nil {
		r.subscriptions = append(r.subscriptions, subscription)
	}
	return unavailable(err)
}

// answer returns the problem header and the body with which to answer one message.
func (call Call[Request, Reply]) answer(
	r *Responder,
	message *nats.Msg,
	handle func(context.Context, Request) (Reply, error),
) (problem string, body []byte) {
	release := message.Header.Get(releaseHeader)
	if release != r.conn.release {
		r.conn.log.Warn("turned a worker away", "its", release, "ours", r.conn.release)
		return problemIncompatible, fmt.Appendf(
			nil,
			"it has %s, and the gateway has %s: run the same release of gunheat on both",
			release,
			r.conn.release,
		)
	}
	var request Request
	if err := json.Unmarshal(message.Data, &request); err != nil {
		return problemRefused, []byte(err.Error())
	}
	ctx, cancel := context.WithTimeout(r.ctx, maxCallTime)
	defer cancel()
	reply, err := handle(ctx, request)
	if err == nil {
		body, err = json.Marshal(reply)
	}
	if len(body) > MaxChunkBytes {
		err = fmt.Errorf("the answer has %d bytes: %w", len(body), nats.ErrMaxPayload)
	}
	switch {
	case err == nil:
		return "", body
	case ctx.Err() != nil || r.temporary(err):
		return problemRetry, nil
	}
	r.conn.log.Error("refused a worker's call", "call", call.name, "error", err)
	return problemRefused, []byte(err.Error())
}
