package dispatch

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// recheckInterval is how often a wait looks at the database, in case a notification was lost.
const recheckInterval = time.Second

// Upload stores a new version of a bot, and has it built.
func (d *Dispatcher) Upload(
	ctx context.Context, ownerID, name string, upload source.Upload, options ...store.UploadOption,
) (v store.Version, newBot bool, err error) {
	if !d.bus.Connected() {
		return v, false, bus.ErrUnavailable
	}
	v, newBot, err = d.store.AddVersion(ctx, ownerID, name, upload, options...)
	if err != nil || v.State != store.Building {
		return v, newBot, err
	}
	d.followUp(func(ctx context.Context) error {
		problem := d.CannotBuild(v.Language)
		if problem != "" {
			return d.failWaitingBuilds(ctx, v.Language, problem)
		}
		return d.offer(ctx, store.UserQueue{Lane: job.BuildLane(v.Language), OwnerID: ownerID})
	})
	return v, newBot, nil
}

// AwaitBuild returns once a user's version is built or has failed, or when patience runs out.
func (d *Dispatcher) AwaitBuild(ctx context.Context, ownerID, versionID string, patience time.Duration) error {
	changed, stop, err := d.bus.Listen(MailboxTopic(ownerID))
	if err != nil {
		return err
	}
	defer stop()
	giveUp := time.After(patience)
	for {
		v, err := d.store.Version(ctx, versionID)
		if err != nil || v.State != store.Building {
			return err
		}
		select {
		case <-changed:
		case <-time.After(recheckInterval):
		case <-giveUp:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Play stores battles, as store.AddBattles does, and has them played once their bots are built.
func (d *Dispatcher) Play(ctx context.Context, battles []store.Battle) error {
	if !d.bus.Connected() {
		return bus.ErrUnavailable
	}
	if err := d.store.AddBattles(ctx, battles); err != nil {
		return err
	}
	queues := map[store.UserQueue]bool{}
	blocked := false
	for _, b := range battles {
		queues[store.UserQueue{Lane: b.Job().Lane, OwnerID: b.OwnerID}] = true
		blocked = blocked || b.Blocked()
		d.StorageChanged(b.OwnerID)
	}
	if blocked {
		// The build may have ended since the caller looked.
		d.followUp(d.unblock)
		return nil
	}
	for queue := range queues {
		d.followUp(func(ctx context.Context) error { return d.offer(ctx, queue) })
	}
	return nil
}

// ErrEnded refuses to cancel a battle that is over.
var ErrEnded = errors.New("the battle has already ended")

// Cancel ends a queued or running battle without a result.
func (d *Dispatcher) Cancel(ctx context.Context, b store.Battle) error {
	lease, err := d.store.CancelBattle(ctx, b.ID)
	if errors.Is(err, store.ErrNotFound) {
		return ErrEnded
	}
	if err != nil {
		return err
	}
	d.log.Info("cancelled", "battle", b.ID, "owner", b.OwnerID)
	d.bus.Drop(lease)
	d.followUp(func(ctx context.Context) error {
		return errors.Join(
			d.battleEnded(ctx, lease.Job),
			d.offer(ctx, store.UserQueue{Lane: lease.Lane, OwnerID: b.OwnerID}),
		)
	})
	return nil
}

// WantReplay has a finished battle played again if it has no replay, and returns at once.
func (d *Dispatcher) WantReplay(ctx context.Context, b store.Battle) error {
	if b.State != store.Done || b.ReplayHash != "" || b.ReplayProblem != "" {
		return nil
	}
	held, err := d.store.WantReplay(ctx, b.ID)
	if held {
		d.followUp(func(ctx context.Context) error {
			return d.offer(ctx, store.UserQueue{Lane: job.Live, OwnerID: b.OwnerID})
		})
	}
	return err
}

// AwaitReplay returns a finished battle once it has a replay or a ReplayProblem, or when
// patience runs out.
func (d *Dispatcher) AwaitReplay(ctx context.Context, b store.Battle, patience time.Duration) (store.Battle, error) {
	changed, stop, err := d.bus.Listen(MailboxTopic(b.OwnerID))
	if err != nil {
		return b, err
	}
	defer stop()
	giveUp := time.After(patience)
	for b.ReplayHash == "" && b.ReplayProblem == "" {
		if err := d.WantReplay(ctx, b); err != nil {
			return b, err
		}
		select {
		case <-changed:
		case <-time.After(recheckInterval):
		case <-giveUp:
			return b, nil
		case <-ctx.Done():
			return b, ctx.Err()
		}
		b, err = d.store.Battle(ctx, b.ID)
		if err != nil {
			return b, err
		}
	}
	return b, nil
}

// FramesSoFar returns how many frames a running battle has published.
func (d *Dispatcher) FramesSoFar(ctx context.Context, b store.Battle) (int, error) {
	if b.State != store.Running || b.Kind.Batch() {
		return 0, nil
	}
	last, err := d.bus.LastChunk(ctx, b.ID)
	if last == nil {
		return 0, err
	}
	return last.End(), nil
}
