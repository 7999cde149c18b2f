// Package dispatch turns stored requests into jobs, and workers' outcomes into rows.
//
// A request is committed first and published second. Whatever is lost in between, or on the
// bus, the reconciler finds in the database and publishes again. Every gateway runs a
// Dispatcher, and they need not know of each other.
package dispatch

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store"
)

// Config is a Dispatcher's settings and what it works with.
type Config struct {
	Store   *store.Store
	Bus     *bus.Conn
	Streams bus.Streams
	// MaxDeaths is how many workers may die with a job before it fails.
	MaxDeaths int
	// MaxRunning is how many live battles of one user run at once. 0 is no limit.
	MaxRunning int
	// MaxSeats is how many tanks a battle of a tournament or a comparison may have. 0 is no limit.
	MaxSeats int
	// KeepReplays is how long a replay is stored, or 0 for ever.
	KeepReplays time.Duration
	Storage     StorageLimits
	// KeepGuests is how long an idle guest is kept, or 0 for ever.
	KeepGuests time.Duration
	Ladders    Ladders
	Metrics    prometheus.Registerer
	Log        *slog.Logger
}

// Dispatcher is one gateway's part in everything that involves the workers or the passing of time. It queues
// builds and battles, stores their outcomes, advances ladders, comparisons and tournaments, keeps rooms' sockets
// up to date, and deletes what has expired.
type Dispatcher struct {
	config  Config
	store   *store.Store
	bus     *bus.Conn
	log     *slog.Logger
	fleet   *fleet
	metrics *metrics
	desk    *bus.Responder
	// leaguesDue is ready when a ladder, a comparison or a tournament may have a step to take.
	leaguesDue chan struct{}
	// houseBuilt is ready when a house bot has been built, and may be missing from the ladders.
	houseBuilt chan struct{}
	// changedRecords and changedMail hold the users who need measuring.
	changedRecords, changedMail *measuringQueue
	capacity                    atomic.Pointer[Capacity]
	readiness                   readiness
	// busClock is the time that NATS gave at the reconciler's last run.
	busClock time.Time

	// ctx ends at Close. Work that follows a commit runs under it, whatever becomes of the request.
	ctx         context.Context
	stop        context.CancelFunc
	stopReports func()
	stopMail    func()
	background  sync.WaitGroup
}

// Start prepares the streams, answers workers, and reconciles until Close.
func Start(ctx context.Context, config Config) (*Dispatcher, error) {
	d := &Dispatcher{
		config:     config,
		store:      config.Store,
		bus:        config.Bus,
		log:        config.Log,
		fleet:      newFleet(),
		leaguesDue: make(chan struct{}, 1),
		houseBuilt: make(chan struct{}, 1),
	}
	d.metrics = newMetrics(d)
	if err := d.startStorage(ctx); err != nil {
		return nil, err
	}
	err := d.bus.CreateStreams(ctx, config.Streams)
	if err != nil {
		return nil, err
	}
	d.stopReports, err = d.bus.Reports(d.fleet.hear)
	if err != nil {
		return nil, err
	}
	d.ctx, d.stop = context.WithCancel(context.Background())
	d.stopMail = d.store.OnMail(func(userID string) {
		d.NotifyUser(userID)
		d.changedMail.add(userID)
	})
	d.desk = d.bus.NewResponder(Unavailable)
	if err := errors.Join(d.answerWorkers(), d.answerTalk(), d.answerSuccession()); err != nil {
		d.Close()
		return nil, err
	}
	config.Metrics.MustRegister(d.metrics)
	d.every(config.Streams.AckWait/2, "reconcile", d.reconcile)
	d.every(uptimeInterval, "record uptime", d.uptimeRecorder())
	d.every(framesCheckInterval, "share the bus between battles", d.shareFrames)
	d.every(framesSweepInterval, "drop old frames", d.sweepFrames)
	d.every(judgingInterval, "judge attempts at lessons", d.judgePendingAttempts)
	d.every(retentionInterval, "apply retention", d.applyRetention)
	d.every(retentionInterval, "expire accounts", d.expireAccounts)
	d.every(retentionInterval, "close idle rooms", d.expireRooms)
	d.every(reviewInterval, "review battles", d.advanceReviews)
	d.every(choreInterval, "finish deletions", d.advanceChores)
	d.keepStorage()
	d.startLeagues()
	return d, nil
}

// Close stops answering workers. Their jobs carry on with any other gateway.
func (d *Dispatcher) Close() {
	d.desk.Close()
	d.stopReports()
	d.stopMail()
	d.stop()
	d.background.Wait()
}

// Unavailable reports whether err comes from a database or a bus that is down for now.
func Unavailable(err error) bool {
	return errors.Is(err, bus.ErrUnavailable) || store.Unavailable(err)
}

// every runs a task now and then at intervals, until Close.
func (d *Dispatcher) every(interval time.Duration, name string, task func(context.Context) error) {
	d.background.Go(func() {
		failing := false
		for d.ctx.Err() == nil {
			err := task(d.ctx)
			if err != nil && !failing && d.ctx.Err() == nil {
				d.log.Warn("could not "+name+", and will keep trying", "error", err)
			}
			failing = err != nil
			_ = bus.Pause(d.ctx, interval) // It fails only at Close, which also ends the loop.
		}
	})
}

// followUp runs a step that comes after a commit. A failure is only logged, because the reconciler will find the
// work in the database and do it later.
func (d *Dispatcher) followUp(step func(context.Context) error) {
	ctx, cancel := context.WithTimeout(d.ctx, 5*time.Second)
	defer cancel()
	err := step(ctx)
	if err != nil && d.ctx.Err() == nil {
		d.log.Warn("left a step to the reconciler", "error", err)
	}
}

// MailboxTopic is the bus topic that is notified when a user may have a new message.
func MailboxTopic(userID string) string { return "mailbox." + userID }
