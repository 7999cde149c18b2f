// Package bus carries jobs, frames and requests between gateways and workers, over NATS.
//
// The database is the source of truth: every stream can be wiped, and is then rebuilt from it.
// The subjects are
//
//	jobs.LANE.ID      a job, in the work queue JOBS
//	frames.BATTLE     a battle's chunks, in the stream FRAMES
//	live.BATTLE       each chunk once it is stored, and a notice when the battle's state changes
//	drivers.BATTLE.N  a worker's messages for a room's socket
//	gateway.CALL      a worker's request, answered by any one gateway
//	worker.ID.CALL    a gateway's message to one worker
//	report, rollcall  workers describing themselves, and a new gateway asking them to
//	notice.TOPIC      a notice among gateways that some row changed
package bus

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// requestTimeout ends the wait for an answer that a dead peer will never send.
	requestTimeout = 2 * time.Second
	// maxMessageBytes is what chunks and the pieces of blobs are cut to fit.
	maxMessageBytes = 1 << 20
	// workerInbox keeps workers' permissions away from the answers meant for gateways.
	workerInbox = "_WORKER"
)

// ErrUnavailable wraps every failure to reach NATS.
var ErrUnavailable = errors.New("the message bus is unavailable")

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Config says how to reach NATS, and as whom.
type Config struct {
	// URL may list several servers, with commas between them, and may hold a user and password.
	URL string
	// CredentialsFile is a NATS .creds file, or one whose first line is USER:PASSWORD.
	CredentialsFile string
	// Credentials is what such a USER:PASSWORD file holds, for a worker that may not read it.
	Credentials string
	// CAFile verifies the server. CertFile and KeyFile identify this client.
	CAFile, CertFile, KeyFile string
	// Worker is set in a worker, whose account can do less.
	Worker bool
	// Release is job.Release of this binary.
	Release string
	Log     *slog.Logger
}

// Conn is a connection that outlasts any outage.
type Conn struct {
	nats    *nats.Conn
	js      jetstream.JetStream
	release string
	log     *slog.Logger
	// open ends when the connection has closed, with the reason.
	open   context.Context
	frames atomic.Pointer[jetstream.Stream]
	// embedded is the server, if that is inside this process.
	embedded *Embedded
}

// Connect fails if no server can be reached now. Afterwards it reconnects for ever.
func Connect(config Config) (*Conn, error) {
	options, err := security(config)
	if err != nil {
		return nil, err
	}
	return connect(config, options...)
}

func connect(config Config, options ...nats.Option) (*Conn, error) {
	log := config.Log
	open, closed := context.WithCancelCause(context.Background())
	options = append(
		options,
		nats.Name("gunheat"),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(200*time.Millisecond),
		nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		// A publish that was buffered through an outage would arrive long after its caller gave up.
		nats.ReconnectBufSize(-1),
		nats.PingInterval(2*time.Second),
		nats.MaxPingsOutstanding(2),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("lost the connection to NATS", "error", err)
			}
		}),
		nats.ClosedHandler(func(conn *nats.Conn) { closed(conn.LastError()) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("reconnected to NATS") }),
		nats.ErrorHandler(
			func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reported an error", "error", err) },
		),
	)
	if config.Worker {
		options = append(options, nats.CustomInboxPrefix(workerInbox))
	}
	conn, err := nats.Connect(config.URL, options...)
	if err != nil {
		return nil, connectError(err)
	}
	limit := conn.MaxPayload()
	if limit < maxMessageBytes {
		conn.Close()
		return nil, fmt.Errorf(
			"NATS takes messages of only %d bytes: set its max_payload to at least 1MB, the default",
			limit,
		)
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(requestTimeout))
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &Conn{nats: conn, js: js, release: config.Release, log: log, open: open}, nil
}

// Close sends what is pending, and disconnects.
func (c *Conn) Close() {
	if c.Connected() {
		_ = c.nats.FlushTimeout(time.Second) // All that may be lost here is repeated or rebuilt.
	}
	c.nats.Close()
}

// WhileOpen runs work, and ends it with an error if the connection closes for good. The library
// does that after an error from the server that it cannot mend, and only a new process recovers.
func (c *Conn) WhileOpen(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopWatching := context.AfterFunc(c.open, cancel)
	defer stopWatching()
	err := work(ctx)
	if c.open.Err() == nil {
		return err
	}
	return fmt.Errorf("NATS closed the connection: %w", context.Cause(c.open))
}

// Connected reports whether there is a connection to a server now.
func (c *Conn) Connected() bool { return c.nats.IsConnected() }

// Subscriptions counts those that are open.
func (c *Conn) Subscriptions() int { return c.nats.NumSubscriptions() }

// subscribe returns the function that ends the subscription. The handler must not block.
func (c *Conn) subscribe(subject string, handle nats.MsgHandler) (stop func(), err error) {
	subscription, err := c.nats.Subscribe(subject, handle)
	if err != nil {
		return nil, unavailable(err)
	}
	return func() { _ = subscription.Unsubscribe() }, nil
}

// hint publishes a message that may be lost. Its receivers also poll, so it only saves them a wait.
func (c *Conn) hint(subject string, data []byte) {
	if err := c.nats.Publish(subject, data); err != nil {
		c.log.Debug("a hint was not sent", "subject", subject, "error", err)
	}
}

// Notify tells every gateway that the rows behind a topic have changed. It may be lost.
func (c *Conn) Notify(topic string) { c.hint("notice."+topic, nil) }

// Listen returns a channel that is ready after each Notify of a topic, until stop is called.
func (c *Conn) Listen(topic string) (changed <-chan struct{}, stop func(), err error) {
	signal := make(chan struct{}, 1)
	stop, err = c.subscribe("notice."+topic, func(*nats.Msg) {
		select {
		case signal <- struct{}{}:
		default:
		}
	})
	return signal, stop, err
}

// Pause waits for a while, or until ctx ends. It returns ctx's error.
func Pause(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-ctx.Done():
	case <-timer.C:
	}
	return ctx.Err()
}

// retryPause is the wait before trying again what failed for want of a peer.
const retryPause = 100 * time.Millisecond
