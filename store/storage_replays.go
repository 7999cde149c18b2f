package store

import (
	"context"
	"time"
)

// replaysBeyond selects the battles whose replays put the user $1 over a size of $2 bytes.
const replaysBeyond = `WITH sized AS MATERIALIZED (SELECT id, recorded_at, record, replay_hash, private_hash,
		irreplaceable OR ` + underReview + ` AS precious, ` + replayBytes + ` AS size
		FROM battles WHERE owner_id = $1 AND recorded_at IS NOT NULL),
	aged AS (SELECT *, ROW_NUMBER() OVER (ORDER BY recorded_at DESC, id DESC) AS age FROM sized)
	SELECT id, recorded_at, replay_hash, COALESCE(private_hash, '') FROM
		(SELECT *, SUM(size) OVER (ORDER BY precious DESC, record DESC, age) - size AS ahead FROM aged) summed
	WHERE ahead >= CAST($2 AS BIGINT) AND age > 1`

// TrimReplays drops a user's replays beyond a size, but never their newest. Those that can be made
// again go first. Within each kind, tournaments' go last and the oldest first. Results stay.
func (s *Store) TrimReplays(ctx context.Context, userID string, maxBytes int64) error {
	type replay struct {
		battleID, public, private string
		recordedAt                time.Time
	}
	columns := func(r *replay) []any { return []any{&r.battleID, fromMillis{&r.recordedAt}, &r.public, &r.private} }
	replays, err := list(ctx, s.db, columns, replaysBeyond, userID, maxBytes)
	for _, r := range replays {
		err := s.transact(ctx, func(tx *transaction) error {
			_, err := tx.ExecContext(ctx, `UPDATE battles
				SET replay_hash = NULL, private_hash = NULL, recorded_at = NULL WHERE id = $1`, r.battleID)
			if err != nil {
				return err
			}
			// Left to SweepBlobs, an hour's replays would lie outside the quota. A blob that has been put again
			// since is about to belong to another battle.
			_, err = tx.ExecContext(ctx, `DELETE FROM blobs WHERE hash IN ($1, $2) AND put_at <= $3 AND `+unusedBlob,
				r.public, r.private, r.recordedAt.UnixMilli())
			return err
		})
		if err != nil {
			return err
		}
	}
	return err
}
