package dispatch

import (
	"context"
	"errors"
)

// NotifyUser has a user's sockets, on every gateway, look at their mailbox and their tokens.
func (d *Dispatcher) NotifyUser(userID string) { d.bus.Notify(MailboxTopic(userID)) }

// NotifyWatchers has a battle's sockets, on every gateway, look at its row.
func (d *Dispatcher) NotifyWatchers(battleID string) { d.bus.Announce(battleID) }

// Evict takes a user out of their rooms, cancels all their battles, and has their sockets checked.
func (d *Dispatcher) Evict(ctx context.Context, userID string) error {
	d.NotifyUser(userID)
	if err := d.leaveRooms(ctx, userID); err != nil {
		return err
	}
	battles, err := d.store.CancelWaiting(ctx, userID)
	for _, b := range battles {
		if err := d.Cancel(ctx, b); err != nil && !errors.Is(err, ErrEnded) {
			return err
		}
	}
	return err
}

// DeleteUser stops a user's battles, and erases all that is theirs.
func (d *Dispatcher) DeleteUser(ctx context.Context, userID string) error {
	if err := d.Evict(ctx, userID); err != nil {
		return err
	}
	defer d.NotifyUser(userID)
	return d.store.DeleteUser(ctx, userID)
}

// expireAccounts removes what users have left behind.
func (d *Dispatcher) expireAccounts(ctx context.Context) error {
	for d.config.KeepGuests > 0 {
		idle, err := d.store.IdleGuests(ctx, d.store.Now().Add(-d.config.KeepGuests))
		if err != nil {
			return err
		}
		if len(idle) == 0 {
			break
		}
		for _, id := range idle {
			if err := d.DeleteUser(ctx, id); err != nil {
				return err
			}
		}
		d.log.Info("deleted idle guests", "count", len(idle))
	}
	return d.store.SweepAccounts(ctx, d.store.Now())
}
