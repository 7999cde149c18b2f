package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/replay"
)

// HasDeletedSeat reports whether any of the battle's bots or drivers has been deleted.
func (b Battle) HasDeletedSeat() bool {
	return slices.ContainsFunc(b.Seats, func(seat Seat) bool { return seat.Deleted })
}

// SeatIsDeleted reports whether a seat's bot or driver has been deleted.
func (b Battle) SeatIsDeleted(seat int) bool { return seat < len(b.Seats) && b.Seats[seat].Deleted }

// anonymized returns the battle without the names and fault texts of its deleted seats.
func (b Battle) anonymized() Battle {
	if !b.HasDeletedSeat() {
		return b
	}
	for i, seat := range b.Recipe.Seats {
		// A failure names a bot by its id, or in quotes.
		named := strings.Contains(b.Failure, "/"+seat.Name+" ") || strings.Contains(b.Failure, `"`+seat.Name+`"`)
		if named && b.SeatIsDeleted(i) {
			b.Failure = "one of its bots has been deleted"
		}
	}
	b.Recipe = replay.AnonymizeRecipe(b.Recipe, b.SeatIsDeleted)
	if b.Result != nil {
		b.Result = new(replay.AnonymizeResult(*b.Result, b.Recipe, b.SeatIsDeleted))
	}
	return b
}

// eraseDeletedSeats makes permanent what readers have been shown since a deletion: it stores the battle without
// the deleted seats' names. It also removes those seats' private parts, and the messages that their owners sent
// them.
func eraseDeletedSeats(ctx context.Context, tx *transaction, b Battle) error {
	b = b.anonymized()
	settings, err := toPackedJSON(b.Recipe)
	if err != nil {
		return err
	}
	var result sql.NullString
	if b.Result != nil {
		result.Valid = true
		result.String, err = toPackedJSON(b.Result)
		if err != nil {
			return err
		}
	}
	replayHash, err := anonymizeBlob(ctx, tx, b, b.ReplayHash)
	if err != nil {
		return err
	}
	privateHash, err := anonymizeBlob(ctx, tx, b, b.PrivateHash)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE battles SET recipe = $2, result = $3, failure = $4, irreplaceable = TRUE,
		replay_hash = NULLIF($5, ''), private_hash = NULLIF($6, '') WHERE id = $1`,
		b.ID, settings, result, b.Failure, replayHash, privateHash)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM inputs WHERE battle_id = $1 AND seat IN
		(SELECT s.seat FROM seats s JOIN versions v ON v.id = s.version_id JOIN bots b ON b.id = v.bot_id
		WHERE s.battle_id = $1 AND b.deleted)`, b.ID)
	return err
}

// anonymizeBlob stores a copy of a replay, or of its private parts, without the battle's deleted seats.
func anonymizeBlob(ctx context.Context, tx *transaction, b Battle, hash string) (newHash string, err error) {
	// Another game's replay holds only actions, and no names.
	if hash == "" || b.Room.ForGame() {
		return hash, nil
	}
	file, err := readBlob(ctx, tx, hash)
	if err != nil {
		return "", err
	}
	file, err = replay.Anonymize(file, b.SeatIsDeleted)
	if err != nil {
		return "", err
	}
	return putBlob(ctx, tx, file)
}
