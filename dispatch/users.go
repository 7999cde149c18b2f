package dispatch

import (
	"context"
	"errors"

	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

// NotifyUser tells a user's sockets, on every gateway, to read their mailbox and check their token again. The
// store does this by itself for a new message. Call it after revoking a token or moving the read mark.
func (d *Dispatcher) NotifyUser(userID string) { d.bus.Notify(MailboxTopic(userID)) }

// NotifyWatchers tells a battle's sockets, on every gateway, to read the battle again and check their access to
// it.
func (d *Dispatcher) NotifyWatchers(battleID string) { d.bus.Announce(battleID) }

// Evict takes a user out of their rooms, cancels their battles, and has their sockets check whether they are still
// signed in. The matches of a tournament that they organise go on.
func (d *Dispatcher) Evict(ctx context.Context, userID string) error {
	d.NotifyUser(userID)
	if err := d.changeRoomsOf(ctx, userID, func(l *lobby.Lobby) { l.Erase(userID) }); err != nil {
		return err
	}
	return d.CancelBattlesOf(ctx, userID)
}

// CancelBattlesOf cancels a user's unfinished battles, but for the matches of tournaments that they organise.
// It stops their comparisons first, which would otherwise ask for the battles again.
func (d *Dispatcher) CancelBattlesOf(ctx context.Context, userID string) error {
	if err := d.store.StopComparisonsOf(ctx, userID); err != nil {
		return err
	}
	battles, err := d.store.CancelWaiting(ctx, userID)
	for _, b := range battles {
		err := d.Cancel(ctx, b)
		if err != nil && !errors.Is(err, ErrEnded) {
			return err
		}
	}
	return err
}

// DeleteUser stops a user's battles, and erases all that is theirs alone.
func (d *Dispatcher) DeleteUser(ctx context.Context, userID string) error {
	// The store would refuse too, but only after the battles had been cancelled.
	if err := d.store.CheckNotOnlyAdmin(ctx, userID); err != nil {
		return err
	}
	if err := d.Evict(ctx, userID); err != nil {
		return err
	}
	defer d.NotifyUser(userID)
	return d.store.DeleteUser(ctx, userID)
}

// MergeGuest is store.MergeGuest, and also moves the guest's places in rooms and closes their sockets.
// Their battles go on, as the account's.
func (d *Dispatcher) MergeGuest(ctx context.Context, guestID, accountID string) ([]store.Rename, error) {
	renames, err := d.store.MergeGuest(ctx, guestID, accountID)
	if err != nil {
		return nil, err
	}
	d.followUp(func(ctx context.Context) error {
		return d.changeRoomsOf(ctx, guestID, func(l *lobby.Lobby) { l.Transfer(guestID, accountID) })
	})
	d.NotifyUser(guestID)
	d.StorageChanged(accountID)
	return renames, nil
}
