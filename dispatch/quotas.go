package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	// countedGrace is how long a script has to fetch the results of a quiet batch before they may be deleted.
	countedGrace = time.Hour
	// Everyone is measured this often, to catch what has expired and what a gateway had no time to measure.
	remeasureAge = 24 * time.Hour
	// makeRoomInterval is how soon what users have deleted is swept away near the ceiling.
	makeRoomInterval = 30 * time.Second
)

// StorageLimits are in bytes. A quota of 0 is no limit.
type StorageLimits struct {
	// Quota is for each user.
	Quota store.Storage
	// Ladders is for the battles of all ladders together.
	Ladders int64
	// Ceiling is for the whole database. 0 is the default, which capacityOf works out.
	Ceiling int64
}

// Quota returns what each user may store.
func (d *Dispatcher) Quota() store.Storage { return d.config.Storage.Quota }

// startStorage measures the server once, so that no request is judged without that.
func (d *Dispatcher) startStorage(ctx context.Context) error {
	d.changedRecords = newMeasuringQueue(d.fitRecords)
	d.changedMail = newMeasuringQueue(d.fitMail)
	return d.measureCapacity(ctx)
}

func (d *Dispatcher) keepStorage() {
	d.every(ceilingInterval, "measure the database", d.watchCapacity)
	d.every(makeRoomInterval, "make room", d.makeRoom)
	d.every(measuringInterval, "measure users' records", d.changedRecords.work)
	d.every(measuringInterval, "measure users' mail", d.changedMail.work)
	d.every(retentionInterval, "measure idle users", d.measureIdleUsers)
}

// StorageChanged has a user's records measured again soon.
func (d *Dispatcher) StorageChanged(userID string) { d.changedRecords.add(userID) }

// CheckStorage refuses new work if the server is near its ceiling, or if a user's history is over its quota.
func (d *Dispatcher) CheckStorage(ctx context.Context, userID string) error {
	if d.Capacity().NearlyFull() {
		return ErrServerFull
	}
	return d.checkHistory(ctx, userID, d.Quota().History)
}

// checkHistory returns a refusal if a user's history is over a size other than 0.
func (d *Dispatcher) checkHistory(ctx context.Context, userID string, maxBytes int64) error {
	if maxBytes == 0 || store.IsServer(userID) {
		return nil
	}
	used, err := d.store.Storage(ctx, userID)
	if err != nil || !exceeds(used.History, maxBytes) {
		return err
	}
	// They may have deleted something, or some of it may have grown old enough to go.
	d.StorageChanged(userID)
	return refusal.OverLimit(time.Minute, d.whyHistoryIsFull(used))
}

func (d *Dispatcher) whyHistoryIsFull(used store.Storage) string {
	const format = "your history may take %s, and takes %s: clear it on your account's page, or delete a tournament"
	return fmt.Sprintf(format, humanize.IBytes(uint64(d.Quota().History)), humanize.IBytes(uint64(used.History)))
}

// mustWait reports whether a queue's jobs should stay in the database, because their results have no room.
func (d *Dispatcher) mustWait(ctx context.Context, queue store.UserQueue) (bool, error) {
	if d.Capacity().Full() || queue.Lane.Builds() {
		return d.Capacity().Full(), nil
	}
	return d.hasNoRoomForResults(ctx, queue.OwnerID)
}

func (d *Dispatcher) hasNoRoomForResults(ctx context.Context, userID string) (bool, error) {
	// Battles that were accepted within the quota have some room beyond it to finish in.
	quota := d.Quota().History
	err := d.checkHistory(ctx, userID, quota+quota/4)
	if refusal.Is(err, refusal.TooMany) {
		return true, nil
	}
	return false, err
}

func exceeds(used, quota int64) bool { return quota > 0 && used > quota }

// excess is how much to delete from something that is over its quota, so that it has room to grow for a while.
func excess(used, quota int64) int64 { return used - quota + quota/10 }

// fitRecords measures a user's records, and deletes what their quotas demand. It is a measurer.
func (d *Dispatcher) fitRecords(ctx context.Context, userID string) (int64, error) {
	quota := d.Quota().History
	if store.IsServer(userID) {
		// Each of the two reserved users has some of the ladders' battles.
		quota = d.config.Storage.Ladders / 2
	}
	before, err := d.store.SavedHistory(ctx, userID)
	if err != nil {
		return 0, err
	}
	used, err := d.fitReplays(ctx, userID)
	if err != nil || !exceeds(used.History, quota) {
		return used.History, err
	}
	err = d.store.DeleteCountedBattles(ctx, userID, d.store.Now().Add(-countedGrace), excess(used.History, quota))
	if err != nil {
		return used.History, err
	}
	used, err = d.store.MeasureRecords(ctx, userID)
	if err != nil || !exceeds(used.History, quota) || exceeds(before, quota) {
		return used.History, err
	}
	return used.History, d.store.TellHistoryIsFull(ctx, userID, d.whyHistoryIsFull(used))
}

func (d *Dispatcher) fitReplays(ctx context.Context, userID string) (store.Storage, error) {
	used, err := d.store.MeasureRecords(ctx, userID)
	if err != nil || !exceeds(used.Replays, d.Quota().Replays) {
		return used, err
	}
	if err := d.store.TrimReplays(ctx, userID, d.Quota().Replays); err != nil {
		return used, err
	}
	return d.store.MeasureRecords(ctx, userID)
}

// fitMail is fitRecords for a user's mail.
func (d *Dispatcher) fitMail(ctx context.Context, userID string) (int64, error) {
	used, err := d.store.MeasureMail(ctx, userID)
	if err != nil || !exceeds(used, d.Quota().Mail) {
		return used, err
	}
	if err := d.store.TrimMail(ctx, userID, excess(used, d.Quota().Mail)); err != nil {
		return 0, err
	}
	return d.store.MeasureMail(ctx, userID)
}

// measureIdleUsers deletes no history or mail, so an upgrade or a lower quota takes neither from a user who is away.
func (d *Dispatcher) measureIdleUsers(ctx context.Context) error {
	since := d.store.Now().Add(-remeasureAge)
	after := ""
	for {
		userIDs, err := d.store.Unmeasured(ctx, since, d.Quota().Replays, after)
		if err != nil || len(userIDs) == 0 {
			return err
		}
		for _, userID := range userIDs {
			if err := d.measureUser(ctx, userID); err != nil {
				return err
			}
			after = userID
		}
	}
}

func (d *Dispatcher) measureUser(ctx context.Context, userID string) error {
	if _, err := d.store.MeasureMail(ctx, userID); err != nil {
		return err
	}
	_, err := d.fitReplays(ctx, userID)
	return err
}

// DeleteHistory is store.DeleteHistory, after which the user has room at once. Queued battles count as history too.
// If they would still have no room to be played, they go as well, or they could keep the user out for ever.
func (d *Dispatcher) DeleteHistory(ctx context.Context, userID string, sharedToo bool) error {
	defer d.NotifyUser(userID)
	if err := d.deleteEnded(ctx, userID, sharedToo); err != nil {
		return err
	}
	stuck, err := d.hasNoRoomForResults(ctx, userID)
	if err != nil || !stuck {
		return err
	}
	if _, err := d.store.CancelWaiting(ctx, userID); err != nil {
		return err
	}
	return d.deleteEnded(ctx, userID, sharedToo)
}

func (d *Dispatcher) deleteEnded(ctx context.Context, userID string, sharedToo bool) error {
	return errors.Join(d.store.DeleteHistory(ctx, userID, sharedToo), d.measureUser(ctx, userID))
}
