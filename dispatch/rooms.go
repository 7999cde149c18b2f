package dispatch

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

// roomLife is how long a room is kept with nobody in it.
const roomLife = time.Hour

// RoomTopic is the bus topic that is notified when a room has changed.
func RoomTopic(roomID string) string { return "room." + roomID }

// ChangeRoom edits a room as store.ChangeRoom does, and tells its sockets and its worker.
// Closing a room cancels its battle.
func (d *Dispatcher) ChangeRoom(
	ctx context.Context,
	id string,
	battle *store.Battle,
	edit func(*lobby.Lobby) error,
) (lobby.Lobby, error) {
	if battle != nil && !d.bus.Connected() {
		return lobby.Lobby{}, bus.ErrUnavailable
	}
	var wasPaused bool
	l, err := d.store.ChangeRoom(ctx, id, battle, func(l *lobby.Lobby) error {
		wasPaused = l.Paused()
		return edit(l)
	})
	if err != nil {
		return l, err
	}
	d.bus.Notify(RoomTopic(id))
	switch {
	case battle != nil:
		d.followUp(d.unblock)
	case l.Closed:
		err = d.StopMatch(ctx, &l)
	case l.Playing() && l.Paused() != wasPaused:
		d.bus.Steer(l.Match.BattleID, room.Steering{})
	}
	return l, err
}

// StopMatch cancels a room's battle, if one is under way.
func (d *Dispatcher) StopMatch(ctx context.Context, l *lobby.Lobby) error {
	if !l.Playing() {
		return nil
	}
	b, err := d.store.Battle(ctx, l.Match.BattleID)
	if err == nil {
		err = d.Cancel(ctx, b)
	}
	if errors.Is(err, ErrEnded) {
		return nil
	}
	return store.MissingAs(err, nil)
}

// endMatch updates the room whose battle has just ended, if the battle was a room's.
func (d *Dispatcher) endMatch(ctx context.Context, battleID string) error {
	roomID, err := d.store.RoomPlaying(ctx, battleID)
	if err == nil {
		_, err = d.ChangeRoom(ctx, roomID, nil, func(*lobby.Lobby) error { return nil })
	}
	return errors.Join(store.MissingAs(err, nil), d.bus.ForgetDriversLog(ctx, battleID))
}

// paused answers a room's worker. The timers of a room that nobody is in stand still, so this ends its
// pause once the server has been up for the rest of it.
func (d *Dispatcher) paused(ctx context.Context, roomID string) (bool, error) {
	l, err := d.store.Room(ctx, roomID)
	if err != nil || !l.Paused() {
		return false, store.MissingAs(err, nil)
	}
	since, err := d.store.UptimeAgo(ctx, l.PauseLeft())
	if err != nil || since.Before(l.ChangedAt) {
		return true, err
	}
	_, err = d.ChangeRoom(ctx, roomID, nil, func(l *lobby.Lobby) error {
		l.ExpirePause()
		return nil
	})
	return false, store.MissingAs(err, nil)
}

func (d *Dispatcher) changeRoomsOf(ctx context.Context, userID string, edit func(*lobby.Lobby)) error {
	rooms, err := d.store.RoomsOf(ctx, userID)
	for _, l := range rooms {
		_, err := d.ChangeRoom(ctx, l.ID, nil, func(l *lobby.Lobby) error {
			edit(l)
			return nil
		})
		if store.MissingAs(err, nil) != nil {
			return err
		}
	}
	return err
}

// CloseIdleRooms deletes the rooms that nobody has been in since a time.
func (d *Dispatcher) CloseIdleRooms(ctx context.Context, since time.Time) error {
	for {
		idle, err := d.store.IdleRooms(ctx, since)
		if err != nil || len(idle) == 0 {
			return err
		}
		for _, id := range idle {
			_, err := d.ChangeRoom(ctx, id, nil, func(l *lobby.Lobby) error {
				l.Closed = true
				return nil
			})
			if store.MissingAs(err, nil) != nil {
				return err
			}
		}
	}
}
