package dispatch

import (
	"context"

	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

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
	return renames, nil
}
