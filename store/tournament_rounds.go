package store

import (
	"context"

	"github.com/gunheat/gunheat/league"
)

// StartTournament closes the entries, even before the deadline, and makes the draw.
func (s *Records) StartTournament(ctx context.Context, id string) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if t.State != Opened {
			return refuse("the tournament has already started")
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM tournament_entrants WHERE tournament_id = $1 AND withdrawn`, id)
		if err != nil {
			return err
		}
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		if len(entrants) < league.MinEntrants {
			return refuse("a tournament needs %d entrants, and this one has %d", league.MinEntrants, len(entrants))
		}
		for i, number := range league.Draw(t.Recipe.Seed, len(entrants)) {
			if err := setDraw(ctx, tx, entrants[i].ID, number); err != nil {
				return err
			}
		}
		closed := tx.now()
		_, err = tx.ExecContext(ctx, `UPDATE tournament_entrants SET consent_until = $2
			WHERE tournament_id = $1 AND consent_until < $2`, id, closed)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE tournaments SET state = 'starting', closed_at = $2, deadline = $3
			WHERE id = $1`,
			id, closed, min(closed, t.Deadline.UnixMilli()))
		return err
	})
}

func setDraw(ctx context.Context, tx *transaction, entrantID string, number int) error {
	_, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET draw = $2 WHERE id = $1`, entrantID, number)
	return err
}

// RerunRound clears a round, counted from 0, and the later ones if they rest on it or onwards is set.
// They are played with new seeds, and with any version that an extension has let in since. When every
// round is cleared, those who joined after the start get the last numbers in the draw.
func (s *Records) RerunRound(ctx context.Context, id string, round int, onwards bool) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if t.State == Opened {
			return refuse("the tournament has not started")
		}
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		bracket := league.Tournament{Format: t.Format, Entrants: len(Drawn(entrants))}
		final := len(bracket.Rounds()) - 1
		if round > final {
			return refuse("the tournament's rounds are 0 to %d", final)
		}
		last := bracket.LastCleared(round)
		if onwards {
			last = final
		}
		err = clearMatches(ctx, tx, `tournament_id = $1 AND round >= $2 AND round <= $3`, id, round, last)
		if err != nil {
			return err
		}
		if round == 0 && last == final {
			for ; bracket.Entrants < len(entrants); bracket.Entrants++ {
				if err := setDraw(ctx, tx, entrants[bracket.Entrants].ID, bracket.Entrants); err != nil {
					return err
				}
			}
			last = len(bracket.Rounds()) - 1
		}
		_, err = tx.ExecContext(ctx, `UPDATE tournaments SET state = 'starting', held = FALSE, announced = FALSE,
			closed_at = $2, reruns = reruns + 1, rerun_first = $3, rerun_last = $4 WHERE id = $1`,
			id, tx.now(), round, last)
		return err
	})
}
