package store

import (
	"context"
	"math"
	"time"
)

// deletableBattle is a condition on "battles b" of the user $1: it has ended, and nothing needs it. A tournament's
// matches go only with their tournament.
const deletableBattle = `b.owner_id = $1 AND b.job IS NULL
	AND b.id NOT IN (SELECT m.battle_id FROM tournaments t JOIN tournament_matches m ON m.tournament_id = t.id
		WHERE t.owner_id = $1)
	AND b.id NOT IN (SELECT o.battle_id FROM comparisons c JOIN comparison_battles o ON o.comparison_id = c.id
		WHERE c.owner_id = $1 AND o.share IS NULL)
	AND NOT EXISTS (SELECT 1 FROM lesson_attempts WHERE battle_id = b.id AND pending)
	AND b.id NOT IN (SELECT battle_id FROM version_trials WHERE state = 'playing')`

// DeleteCountedBattles deletes about some bytes of the battles that were played only to be counted: a user's for
// comparisons and quiet batches, and a reserved user's for the ladders. The oldest go first, and only those
// that ended before a time. What they were counted in stays.
func (s *Store) DeleteCountedBattles(ctx context.Context, userID string, before time.Time, bytes int64) error {
	err := s.deleteOldestBattles(ctx, userID, `b.ranked`, before, bytes)
	if err != nil || !IsServer(userID) {
		return err
	}
	return s.deletePastPairings(ctx)
}

// DeleteHistory deletes the battles and comparisons of a user's that have ended, and their mail.
// Unless sharedToo is set, it spares the battles in which other people took part.
func (s *Store) DeleteHistory(ctx context.Context, userID string, sharedToo bool) error {
	if IsServer(userID) {
		// The front page's battle stays.
		return s.DeleteCountedBattles(ctx, userID, s.Now(), math.MaxInt64)
	}
	ended, err := list(ctx, s.db, scalar[string],
		`SELECT id FROM comparisons WHERE owner_id = $1 AND state <> 'running'`, userID)
	if err != nil {
		return err
	}
	for _, id := range ended {
		_, err := s.writer.ExecContext(ctx, `DELETE FROM comparisons WHERE id = $1 AND state <> 'running'`, id)
		if err != nil {
			return err
		}
	}
	which := `NOT ` + sharedBattle
	if sharedToo {
		which = `TRUE`
	}
	if err := s.deleteOldestBattles(ctx, userID, which, s.Now(), math.MaxInt64); err != nil {
		return err
	}
	return s.TrimMail(ctx, userID, math.MaxInt64)
}

// deleteOldestBattles deletes some bytes of a user's battles that meet a condition on "battles b".
func (s *Store) deleteOldestBattles(ctx context.Context, userID, which string, before time.Time, bytes int64) error {
	type battle struct {
		id    string
		bytes int64
	}
	after := ""
	for bytes > 0 {
		oldest, err := list(ctx, s.db, func(b *battle) []any { return []any{&b.id, &b.bytes} },
			`SELECT b.id, `+battleBytes+` FROM battles b WHERE `+deletableBattle+` AND `+which+`
			AND b.finished_at <= $2 AND b.id > $3 ORDER BY b.id LIMIT $4`,
			userID, before.UnixMilli(), after, sweepRows)
		if err != nil || len(oldest) == 0 {
			return err
		}
		var ids []string
		for _, b := range oldest {
			if bytes > 0 {
				ids = append(ids, b.id)
				bytes -= b.bytes
				after = b.id
			}
		}
		if err := s.deleteInSteps(ctx, ids); err != nil {
			return err
		}
	}
	return nil
}

// deletePastPairings deletes the pairings of the entries that have left a ladder, once all their battles have gone.
// Such an entry keeps its last place and record.
func (s *Store) deletePastPairings(ctx context.Context) error {
	const forgotten = `e.state = 'past' AND NOT EXISTS (SELECT 1 FROM ladder_sides WHERE entry_id = e.id)`
	ids, err := list(ctx, s.db, scalar[int64], `SELECT id FROM ladder_entries e WHERE `+forgotten+`
		AND EXISTS (SELECT 1 FROM ladder_pairings WHERE entry_id = e.id)`)
	for _, id := range ids {
		err := s.transact(ctx, func(tx *transaction) error {
			// The entry may have returned, and its pairings would then count in others' records.
			if _, err := lockLadders(ctx, tx); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, `DELETE FROM ladder_pairings WHERE (entry_id = $1 OR opponent_id = $1)
				AND EXISTS (SELECT 1 FROM ladder_entries e WHERE e.id = $1 AND `+forgotten+`)`, id)
			return err
		})
		if err != nil {
			return err
		}
	}
	return err
}

// deleteInSteps deletes battles in short transactions, so that no other write waits long.
func (s *Store) deleteInSteps(ctx context.Context, ids []string) error {
	for len(ids) > 0 {
		err := s.transact(ctx, func(tx *transaction) error {
			at := step{bulk: inBulk(tx), room: stepRows}
			for at.room > 0 && len(ids) > 0 {
				gone, err := at.deleteBattle(ctx, ids[0])
				if err != nil {
					return err
				}
				if gone {
					ids = ids[1:]
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
