package store

import (
	"context"
	"time"
)

const (
	// sweepRows is the most rows that one transaction of a sweep changes, so that other writers do not wait long.
	sweepRows = 200
	// sweepFinds is how many rows a sweep looks for at a time.
	sweepFinds = 10_000
)

// underReview is an SQL condition on battles. Until its review is over, a replay counts as irreplaceable.
const underReview = `EXISTS (SELECT 1 FROM battle_reviews WHERE battle_id = battles.id)`

// ForgetReplays drops the replays that were recorded before a time and can be made again. It keeps tournaments'
// replays. Results stay, and a battle is played again the next time that someone views it.
func (s *Store) ForgetReplays(ctx context.Context, before time.Time) error {
	const dispensable = ` AND NOT record AND NOT irreplaceable AND NOT ` + underReview
	return s.sweep(ctx, before, sweep{
		find: `SELECT id, recorded_at, 1 FROM battles WHERE recorded_at < $1` + dispensable,
		change: `UPDATE battles SET replay_hash = NULL, private_hash = NULL, recorded_at = NULL
			WHERE id = $1 AND recorded_at = $2` + dispensable,
	})
}

// unusedBlob is an SQL condition on blobs: nothing refers to it.
const unusedBlob = `NOT EXISTS (SELECT 1 FROM versions WHERE source_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM versions WHERE module_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM review_modules WHERE module_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM erased_versions WHERE module_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM battles WHERE replay_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM battles WHERE private_hash = blobs.hash)`

// SweepBlobs deletes the blobs that were put before a time, and that nothing refers to.
func (s *Store) SweepBlobs(ctx context.Context, before time.Time) error {
	return s.sweep(ctx, before, sweep{
		// A whole piece takes as long to delete as twenty small rows.
		find:   `SELECT hash, put_at, 1 + 20 * pieces FROM blobs WHERE put_at < $1 AND ` + unusedBlob,
		change: `DELETE FROM blobs WHERE hash = $1 AND put_at = $2 AND ` + unusedBlob,
	})
}

// sweep is the SQL that removes some kind of old row. The search may pass over many rows that stay, so it is a read
// of its own, which holds up no write.
type sweep struct {
	// find selects an id, a number and a weight in rows, for each row that is older than $1.
	find string
	// change takes that id and number. It must do nothing to a row that has changed since it was found.
	change string
}

// sweptRow is a row that a sweep has found.
type sweptRow struct {
	id             string
	number, weight int64
}

func (s *Store) sweep(ctx context.Context, before time.Time, what sweep) error {
	for {
		found, err := list(ctx, s.db, func(r *sweptRow) []any { return []any{&r.id, &r.number, &r.weight} },
			what.find+` LIMIT $2`, before.UnixMilli(), sweepFinds)
		last := len(found) < sweepFinds
		for err == nil && len(found) > 0 {
			err = s.transact(ctx, func(tx *transaction) (err error) {
				found, err = sweepSome(ctx, inBulk(tx), what.change, found)
				return err
			})
		}
		if err != nil || last {
			return err
		}
	}
}

// sweepSome changes as many rows as one transaction may, and returns the rest.
func sweepSome(ctx context.Context, tx bulk, statement string, rows []sweptRow) ([]sweptRow, error) {
	for room := int64(sweepRows); room > 0 && len(rows) > 0; rows = rows[1:] {
		if _, err := tx.ExecContext(ctx, statement, rows[0].id, rows[0].number); err != nil {
			return nil, err
		}
		room -= rows[0].weight
	}
	return rows, nil
}
