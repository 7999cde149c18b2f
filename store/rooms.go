package store

import (
	"context"
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/storable"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
)

const (
	keptLines = 200
	maxListed = 100
	// attendedTime is well above the interval at which each socket reports to its room.
	attendedTime = 15 * time.Second
	// playerMemory is the most that a worker spends on a player of another game: their log, its index and copies.
	playerMemory = 4 * room.MaxPlayerLogBytes
)

// driverSeat is the seat of a tank that a person drives. Its OwnerID matches no user, not even the empty id of an
// anonymous viewer.
var driverSeat = Seat{OwnerID: "/", State: Ready}

// withDrivers puts the drivers' seats among the bots'.
func (b *Battle) withDrivers(ctx context.Context, q querier) error {
	driven := driverSeat
	if b.Room.ForGame() {
		driven.Memory = playerMemory
	}
	for i, seat := range b.Recipe.Seats {
		if seat.Driver {
			b.Seats = slices.Insert(b.Seats, i, driven)
		}
	}
	type driver struct {
		seat   int
		userID string
	}
	drivers, err := list(ctx, q, func(d *driver) []any { return []any{&d.seat, &d.userID} },
		`SELECT seat, COALESCE(user_id, '') FROM drivers WHERE battle_id = $1`, b.ID)
	for _, d := range drivers {
		b.Seats[d.seat].DriverID = d.userID
		b.Seats[d.seat].Deleted = d.userID == ""
	}
	return err
}

// AddRoom stores a new room, and gives it its id.
func (s *Records) AddRoom(ctx context.Context, l *lobby.Lobby) error {
	l.ID = newID()
	return s.transact(ctx, func(tx *transaction) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO rooms (id, lobby, listed, battle_id, changed_at)
			VALUES ($1, '', FALSE, '', 0)`, l.ID)
		if err != nil {
			return err
		}
		return saveRoom(ctx, tx, l, nil)
	})
}

func (c *clock) lobbyColumns(l *lobby.Lobby) []any {
	l.Now = c.Now().UTC()
	return []any{&l.ID, fromJSON{l}, fromMillis{&l.ChangedAt}}
}

// Room returns a room as it was last written.
func (s *Records) Room(ctx context.Context, id string) (lobby.Lobby, error) {
	return one(ctx, s.db, s.lobbyColumns, `SELECT id, lobby, changed_at FROM rooms WHERE id = $1`,
		storable.Text(id))
}

// ListedRooms returns the newest listed rooms that have someone in them.
func (s *Records) ListedRooms(ctx context.Context) ([]lobby.Lobby, error) {
	return list(ctx, s.db, s.lobbyColumns, `SELECT id, lobby, changed_at FROM rooms
		WHERE listed AND changed_at > $1 ORDER BY id DESC LIMIT $2`,
		s.Now().Add(-attendedTime).UnixMilli(), maxListed)
}

// RoomsOf returns the rooms that a user is in, newest first.
func (s *Records) RoomsOf(ctx context.Context, userID string) ([]lobby.Lobby, error) {
	return list(ctx, s.db, s.lobbyColumns, `SELECT r.id, r.lobby, r.changed_at
		FROM room_members m JOIN rooms r ON r.id = m.room_id WHERE m.user_id = $1 ORDER BY r.id DESC`, userID)
}

// RoomPlaying returns the id of the room that is now playing a battle.
func (s *Store) RoomPlaying(ctx context.Context, battleID string) (string, error) {
	return one(ctx, s.db, scalar[string], `SELECT id FROM rooms WHERE battle_id = $1`, battleID)
}

// IdleRooms lists some of the rooms that nobody has been in since a time.
func (s *Store) IdleRooms(ctx context.Context, since time.Time) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM rooms WHERE changed_at < $1 LIMIT $2`,
		since.UnixMilli(), sweepRows)
}

// ChangeRoom edits a room under its lock, and returns it. Nothing is stored if edit fails.
// A battle, if one is given, is stored with it as the room's match.
func (s *Store) ChangeRoom(
	ctx context.Context,
	id string,
	battle *Battle,
	edit func(*lobby.Lobby) error,
) (l lobby.Lobby, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		l, err = changeRoom(ctx, tx, id, battle, edit)
		return err
	})
	return l, err
}

// ChangeRoomQuietly edits a room without telling its sockets or its worker. It is for a change that can wait
// until they next read the room, such as a member's ping. Make any other through the dispatcher.
func (s *Records) ChangeRoomQuietly(ctx context.Context, id string, edit func(*lobby.Lobby) error) error {
	return s.transact(ctx, func(tx *transaction) error {
		_, err := changeRoom(ctx, tx, id, nil, edit)
		return err
	})
}

func changeRoom(
	ctx context.Context,
	tx *transaction,
	id string,
	battle *Battle,
	edit func(*lobby.Lobby) error,
) (l lobby.Lobby, err error) {
	l, err = lockAndRead(ctx, tx, tx.lobbyColumns, `id, lobby, changed_at`, "rooms", `id = $1`, storable.Text(id))
	if err != nil {
		return l, err
	}
	before := l.UserIDs()
	l.SkipOutage()
	if err := noteEnd(ctx, tx, &l); err != nil {
		return l, err
	}
	if err := edit(&l); err != nil {
		return l, err
	}
	if l.Closed {
		_, err := tx.ExecContext(ctx, `DELETE FROM rooms WHERE id = $1`, l.ID)
		return l, err
	}
	if battle != nil {
		battle.Kind = KindRoom
		if err := addBattle(ctx, tx, battle); err != nil {
			return l, err
		}
		l.Match.BattleID = battle.ID
	}
	l.Tidy()
	err = saveRoom(ctx, tx, &l, before)
	return l, err
}

// noteEnd updates a lobby if its battle has ended, or has been deleted along with the host who started it.
func noteEnd(ctx context.Context, tx *transaction, l *lobby.Lobby) error {
	if !l.Playing() {
		return nil
	}
	b, err := one(ctx, tx, func(b *Battle) []any { return []any{&b.State, fromJSON{&b.Result}, &b.Failure} },
		`SELECT state, result, failure FROM battles WHERE id = $1`, l.Match.BattleID)
	err = MissingAs(err, nil)
	if err == nil && b.Ended() {
		l.End(b.Result, b.Failure)
	}
	return err
}

func saveRoom(ctx context.Context, tx *transaction, l *lobby.Lobby, usersBefore []string) error {
	text, err := toJSON(l)
	exec := func(statement string, args ...any) {
		if err == nil {
			_, err = tx.ExecContext(ctx, statement, append([]any{l.ID}, args...)...)
		}
	}
	var battleID string
	if l.Playing() {
		battleID = l.Match.BattleID
	}
	exec(`UPDATE rooms SET lobby = $2, listed = $3, battle_id = $4, changed_at = $5 WHERE id = $1`,
		text, l.Settings.Listed, battleID, l.Now.UnixMilli())
	users := l.UserIDs()
	if !slices.Equal(users, usersBefore) {
		exec(`DELETE FROM room_members WHERE room_id = $1`)
		for _, id := range users {
			exec(`INSERT INTO room_members (room_id, user_id) VALUES ($1, $2)`, id)
		}
	}
	for _, line := range l.Said {
		audience, _ := toJSON(line.Audience) // It holds only numbers.
		exec(`INSERT INTO room_lines (room_id, `+lineColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			line.Seq, line.Kind, line.UserID, line.From, storable.Text(line.Text), audience, line.At.UnixMilli())
		exec(`DELETE FROM room_lines WHERE room_id = $1 AND seq <= $2`, line.Seq-keptLines)
	}
	return err
}

const lineColumns = `seq, kind, user_id, author, body, audience, created_at`

func lineFields(l *lobby.Line) []any {
	return []any{&l.Seq, &l.Kind, &l.UserID, &l.From, &l.Text, fromJSON{&l.Audience}, fromMillis{&l.At}}
}

// RoomLines returns the lines of a room's chat and log that a member may read, with a seq above after and up to
// last.
func (s *Records) RoomLines(
	ctx context.Context,
	roomID string,
	member, after, last int,
) (readable []room.Line, err error) {
	lines, err := list(ctx, s.db, lineFields, `SELECT `+lineColumns+` FROM room_lines
		WHERE room_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq`, roomID, after, last)
	for _, line := range lines {
		if line.Audience == nil || slices.Contains(line.Audience, member) {
			readable = append(readable, line.Line)
		}
	}
	return readable, err
}

// LinesOf returns the lines, of any room, that a user wrote or is named in.
func (s *Records) LinesOf(ctx context.Context, userID string) ([]lobby.Line, error) {
	return list(ctx, s.db, lineFields, `SELECT `+lineColumns+` FROM room_lines WHERE user_id = $1
		ORDER BY room_id, seq`, userID)
}
