package store

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// A battle is put under review when one of its bots or drivers is deleted. The review has three steps: it has the
// battle played again if there is no stored replay, it removes the deleted seats' names and logs, and it releases
// their modules. Battles from release 0.1.0 are reviewed too, since some of them need a replay and have none.

const (
	// reviewsAtOnce is how many battles are played again for their reviews at one time.
	reviewsAtOnce = 2
	// reviewPage is how many reviews one step looks at.
	reviewPage = 20
	// The wait after a failure doubles from ReplayRetryDelay up to maxReviewDelay. After maxReviewAttempts,
	// which take about a week, the leaver's module goes even though there is no replay.
	maxReviewDelay    = 24 * time.Hour
	maxReviewAttempts = 20
)

// review is a row of battle_reviews.
type review struct {
	battleID string
	attempts int
}

// reviewBattle puts a battle under review, or makes its review due.
func reviewBattle(ctx context.Context, tx timedQuerier, id string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO battle_reviews (battle_id, attempts, due_at) VALUES ($1, 0, $2)
		ON CONFLICT (battle_id) DO UPDATE SET due_at = $2`, id, tx.now())
	return err
}

// AdvanceReviews takes one step in each review that is due, the newest first. It returns the queues to which it
// has added a job. more is true if it ended a review, in which case the caller should call it again.
func (s *Store) AdvanceReviews(ctx context.Context) (held []UserQueue, more bool, err error) {
	due, err := list(ctx, s.db, func(r *review) []any { return []any{&r.battleID, &r.attempts} },
		`SELECT battle_id, attempts FROM battle_reviews r
		WHERE due_at <= $1 AND NOT EXISTS (SELECT 1 FROM battles WHERE id = r.battle_id AND job IS NOT NULL)
		ORDER BY due_at DESC, battle_id DESC LIMIT $2`, s.now(), reviewPage)
	if err != nil || len(due) == 0 {
		return nil, false, err
	}
	playing, err := one(ctx, s.db, scalar[int], `SELECT COUNT(*) FROM battles f WHERE job IS NOT NULL AND state = 'done'
		AND EXISTS (SELECT 1 FROM battle_reviews WHERE battle_id = f.id)`)
	if err != nil {
		return nil, false, err
	}
	var problems []error
	for _, r := range due {
		b, err := s.BattleToPlay(ctx, r.battleID)
		deleted := errors.Is(err, ErrNotFound)
		switch {
		case err != nil && !deleted:
		// This is handled below, like a failure of either step.
		case deleted || !awaitsReplay(b) || r.attempts >= maxReviewAttempts:
			err = s.endReview(ctx, r)
			more = more || err == nil
		case playing < reviewsAtOnce:
			playing++
			held = append(held, UserQueue{Lane: job.Live, OwnerID: b.OwnerID})
			err = s.playForReview(ctx, r)
		}
		if err != nil {
			// One review that keeps failing must not hold up the others.
			problems = append(problems, err, s.postponeReview(ctx, r))
		}
	}
	return held, more, errors.Join(problems...)
}

// awaitsReplay reports whether a battle should have a stored replay, has none, and may yet get one.
func awaitsReplay(b Battle) bool {
	needed := b.Record || b.MetLimits() || b.HasDeletedSeat()
	possible := b.State == Done && !b.LacksModule() && (b.ReplayProblem == "" || b.ReplayWillRetry)
	// Nothing can play another game again.
	return needed && possible && !b.Room.ForGame() && b.ReplayHash == ""
}

func (s *Store) playForReview(ctx context.Context, r review) error {
	// Postpone first. The job makes the review due again when it ends, and that must not be overwritten.
	if err := s.postponeReview(ctx, r); err != nil {
		return err
	}
	_, err := s.WantReplay(ctx, r.battleID)
	return err
}

// postponeReview counts an attempt.
func (s *Store) postponeReview(ctx context.Context, r review) error {
	delay := min(ReplayRetryDelay<<min(r.attempts, maxReviewAttempts), maxReviewDelay)
	_, err := s.writer.ExecContext(ctx, `UPDATE battle_reviews SET attempts = $2, due_at = $3 WHERE battle_id = $1`,
		r.battleID, r.attempts+1, s.now()+delay.Milliseconds())
	return err
}

func (s *Store) endReview(ctx context.Context, r review) error {
	return s.transact(ctx, func(tx *transaction) error {
		// The lock waits for any deletion under way, after which the battle may need its replay again.
		found, err := lockRow(ctx, tx, "battle_reviews", `battle_id = $1`, r.battleID)
		if err != nil || !found {
			return err
		}
		b, err := battleToPlay(ctx, tx, r.battleID)
		switch {
		case errors.Is(err, ErrNotFound):
			err = nil
		case err != nil:
			return err
		case awaitsReplay(b) && r.attempts < maxReviewAttempts:
			return nil
		case b.HasDeletedSeat():
			err = eraseDeletedSeats(ctx, tx, b)
		case b.MetLimits():
			_, err = tx.ExecContext(ctx, `UPDATE battles SET irreplaceable = TRUE WHERE id = $1`, b.ID)
		}
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM battle_reviews WHERE battle_id = $1`, r.battleID)
		return err
	})
}
