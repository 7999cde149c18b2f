package store

import (
	"context"
	"time"
)

// sweepRows is the most rows that one statement of a sweep changes, so that other writers do not wait long.
const sweepRows = 200

// underReview is an SQL condition on battles. Until its review is over, a replay counts as irreplaceable.
const underReview = `EXISTS (SELECT 1 FROM battle_reviews WHERE battle_id = battles.id)`

// ForgetReplays drops the replays that were recorded before a time and can be made again. It keeps tournaments'
// replays. Results stay, and a battle is played again the next time that someone views it.
func (s *Store) ForgetReplays(ctx context.Context, before time.Time) error {
	const expired = `recorded_at < $1 AND NOT record AND NOT irreplaceable AND NOT ` + underReview
	// Postgres checks the outer condition again if the row changes while it waits.
	return s.sweep(ctx, before, `UPDATE battles SET replay_hash = NULL, private_hash = NULL, recorded_at = NULL
		WHERE NOT irreplaceable AND id IN (SELECT id FROM battles WHERE `+expired+` LIMIT $2)`)
}

// unusedBlob is an SQL condition on blobs: nothing refers to it.
const unusedBlob = `NOT EXISTS (SELECT 1 FROM versions WHERE source_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM versions WHERE module_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM review_modules WHERE module_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM battles WHERE replay_hash = blobs.hash)
	AND NOT EXISTS (SELECT 1 FROM battles WHERE private_hash = blobs.hash)`

// SweepBlobs deletes the blobs that were put before a time, and that nothing refers to.
func (s *Store) SweepBlobs(ctx context.Context, before time.Time) error {
	return s.sweep(ctx, before, `DELETE FROM blobs WHERE put_at < $1 AND hash IN
		(SELECT hash FROM blobs WHERE put_at < $1 AND `+unusedBlob+` LIMIT $2)`)
}

func (s *Store) sweep(ctx context.Context, before time.Time, statement string) error {
	for {
		more, err := change(ctx, s.writer, statement, before.UnixMilli(), sweepRows)
		if err != nil || !more {
			return err
		}
	}
}
