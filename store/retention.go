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

// SweepBlobs deletes the blobs that were put before a time, and that nothing refers to.
func (s *Store) SweepBlobs(ctx context.Context, before time.Time) error {
	return s.sweep(ctx, before, `DELETE FROM blobs WHERE put_at < $1 AND hash IN
		(SELECT hash FROM blobs b WHERE put_at < $1
		AND NOT EXISTS (SELECT 1 FROM versions WHERE source_hash = b.hash)
		AND NOT EXISTS (SELECT 1 FROM versions WHERE module_hash = b.hash)
		AND NOT EXISTS (SELECT 1 FROM review_modules WHERE module_hash = b.hash)
		AND NOT EXISTS (SELECT 1 FROM battles WHERE replay_hash = b.hash)
		AND NOT EXISTS (SELECT 1 FROM battles WHERE private_hash = b.hash) LIMIT $2)`)
}

func (s *Store) sweep(ctx context.Context, before time.Time, statement string) error {
	for {
		more, err := change(ctx, s.writer, statement, before.UnixMilli(), sweepRows)
		if err != nil || !more {
			return err
		}
	}
}

// replaysBeyond selects the battles whose replays put their owner over a size of $1 bytes. Without MATERIALIZED,
// SQLite would read every battle in order to sort them by owner.
const replaysBeyond = `WITH sized AS MATERIALIZED (SELECT id, owner_id, recorded_at, record,
		irreplaceable OR ` + underReview + ` AS precious,
		(SELECT SUM(LENGTH(content)) FROM blob_pieces WHERE hash IN (replay_hash, private_hash)) AS size
		FROM battles WHERE recorded_at IS NOT NULL),
	aged AS (SELECT *, ROW_NUMBER() OVER (PARTITION BY owner_id ORDER BY recorded_at DESC, id DESC) AS age FROM sized)
	SELECT id FROM (SELECT id, age,
		SUM(size) OVER (PARTITION BY owner_id ORDER BY precious DESC, record DESC, age) - size AS ahead
		FROM aged) summed
	WHERE ahead >= CAST($1 AS BIGINT) AND age > 1`

// TrimReplays drops each user's replays beyond a size, but never their newest. Those that can be made
// again go first. Within each kind, tournaments' go last and the oldest first. Results stay.
func (s *Store) TrimReplays(ctx context.Context, maxBytes int64) error {
	ids, err := list(ctx, s.db, scalar[string], replaysBeyond, maxBytes)
	for _, id := range ids {
		_, err := s.writer.ExecContext(ctx, `UPDATE battles
			SET replay_hash = NULL, private_hash = NULL, recorded_at = NULL WHERE id = $1`, id)
		if err != nil {
			return err
		}
	}
	return err
}
