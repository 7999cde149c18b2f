package store

import (
	"context"

	"github.com/gunheat/gunheat/league"
)

// deletedLadderMark begins the name under which a deleted ladder's entries wait for their chore. No ladder's name
// can have it, so a new ladder can take the old name at once.
const deletedLadderMark = "/"

// DeleteLadder removes a ladder with its entries of every season. Its battles stay, for those who have links to them.
func (s *Records) DeleteLadder(ctx context.Context, name string) error {
	return s.withLadder(ctx, name, func(tx *transaction, ladder league.Ladder) error {
		if ladder.Permanent() {
			return refuse("every server has the %s ladder, so it can be closed but not deleted", name)
		}
		keptAs := deletedLadderMark + newID()
		err := execEach(ctx, tx, []string{
			`UPDATE ladder_entries SET ladder = $2, state = 'past' WHERE ladder = $1`,
			`UPDATE ladder_entrants SET ladder = $2, withdrawn = TRUE WHERE ladder = $1`,
		}, name, keptAs)
		if err != nil {
			return err
		}
		// A battle under way must count for nobody when it ends.
		_, err = tx.ExecContext(ctx, `DELETE FROM ladder_sides
			WHERE battle_id IN (SELECT id FROM battles WHERE owner_id IN `+serverUsers+` AND job IS NOT NULL)
			AND (SELECT ladder FROM ladder_entries WHERE id = entry_id) = $1`, keptAs)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM ladders WHERE name = $1`, name); err != nil {
			return err
		}
		return addChore(ctx, tx, eraseLadderChore, keptAs)
	})
}

// deleteLadderEntries deletes a deleted ladder's entries, each after all that refers to it.
func deleteLadderEntries(ctx context.Context, s *step) (done bool, err error) {
	id, err := one(ctx, s, scalar[int64],
		`SELECT id FROM ladder_entries WHERE state = 'past' AND ladder = $1 LIMIT 1`, s.subject)
	if err != nil {
		return true, MissingAs(err, nil)
	}
	statements := []string{
		`DELETE FROM ladder_meetings WHERE (battle_id, entry_id, opponent_id) IN
			(SELECT battle_id, entry_id, opponent_id FROM ladder_meetings WHERE entry_id = $1 LIMIT $2)`,
		`DELETE FROM ladder_sides WHERE (battle_id, side) IN
			(SELECT battle_id, side FROM ladder_sides WHERE entry_id = $1 LIMIT $2)`,
		`DELETE FROM ladder_pairings WHERE entry_id = $1 AND opponent_id IN
			(SELECT opponent_id FROM ladder_pairings WHERE entry_id = $1 LIMIT $2)`,
		`DELETE FROM ladder_pairings WHERE opponent_id = $1 AND entry_id IN
			(SELECT entry_id FROM ladder_pairings WHERE opponent_id = $1 LIMIT $2)`,
	}
	for _, statement := range statements {
		if _, err := s.change(ctx, statement, id, stepRows); err != nil || s.room <= 0 {
			return false, err
		}
	}
	s.room -= len(statements)
	_, err = s.change(ctx, `DELETE FROM ladder_entries WHERE id = $1`, id)
	return false, err
}

func deleteLadderEntrants(ctx context.Context, s *step) (done bool, err error) {
	ids, err := list(ctx, s, scalar[string], `SELECT id FROM ladder_entrants WHERE ladder = $1 LIMIT $2`,
		s.subject, stepBattles)
	if err != nil {
		return false, err
	}
	for _, id := range ids {
		if _, err := s.change(ctx, `DELETE FROM ladder_members WHERE entrant_id = $1`, id); err != nil {
			return false, err
		}
		if _, err := s.change(ctx, `DELETE FROM ladder_entrants WHERE id = $1`, id); err != nil {
			return false, err
		}
	}
	return len(ids) < stepBattles, nil
}
