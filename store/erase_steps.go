package store

import "context"

// These are the stages of the chores that follow the deletion of a user or a bot.

func deleteComparisons(ctx context.Context, s *step) (done bool, err error) {
	id, err := one(ctx, s, scalar[string], `SELECT id FROM comparisons WHERE owner_id = $1 LIMIT 1`, s.subject)
	if err != nil {
		return true, MissingAs(err, nil)
	}
	// Its few thousand rows are small, and go together so that nobody reads a part of them.
	if _, err := s.change(ctx, `DELETE FROM comparison_battles WHERE comparison_id = $1`, id); err != nil {
		return false, err
	}
	_, err = s.change(ctx, `DELETE FROM comparisons WHERE id = $1`, id)
	return false, err
}

// metBattle is a battle that a stage has come to.
type metBattle struct {
	id string
	// unwanted says that it belongs to nobody who is still here.
	unwanted bool
}

func (b *metBattle) columns() []any { return []any{&b.id, &b.unwanted} }

// abandonedBattle is a condition on "battles b": whoever started it has left, and it was kept only for $1.
const abandonedBattle = `(NOT b.ranked AND (SELECT deleted FROM users WHERE id = b.owner_id) AND NOT ` +
	sharedBattle + `)`

// settleBattles deletes the unwanted battles and calls keep for the others, until the step is full. It returns the
// last one that it has dealt with, or else after.
func (s *step) settleBattles(
	ctx context.Context, battles []metBattle, after string, keep func(id string) error,
) (string, error) {
	for _, b := range battles {
		settled := true
		var err error
		if b.unwanted {
			settled, err = s.deleteBattle(ctx, b.id)
		} else {
			s.room -= battleRows
			err = keep(b.id)
		}
		if err != nil || !settled {
			return after, err
		}
		after = b.id
		if s.room <= 0 {
			break
		}
	}
	return after, nil
}

// deleteOwnBattles deletes the battles that a user started and shares with nobody.
func deleteOwnBattles(ctx context.Context, s *step) (done bool, err error) {
	battles, err := list(ctx, s, (*metBattle).columns, `SELECT b.id, NOT `+sharedBattle+` FROM battles b
		WHERE b.owner_id = $1 AND b.id > $2 ORDER BY b.id LIMIT $3`, s.subject, s.after, stepBattles)
	if err != nil || len(battles) == 0 {
		return true, err
	}
	s.after, err = s.settleBattles(ctx, battles, s.after, func(string) error { return nil })
	return false, err
}

// eraseDriver takes a user's name off the battles in which they drove.
func eraseDriver(ctx context.Context, s *step) (done bool, err error) {
	battles, err := list(ctx, s, (*metBattle).columns, `SELECT b.id, `+abandonedBattle+` FROM battles b
		WHERE b.id IN (SELECT battle_id FROM drivers WHERE user_id = $1 LIMIT $2)`, s.subject, stepBattles)
	if err != nil || len(battles) == 0 {
		return true, err
	}
	_, err = s.settleBattles(ctx, battles, "", func(id string) error {
		if err := reviewBattle(ctx, s, id); err != nil {
			return err
		}
		_, err := s.ExecContext(ctx, `UPDATE drivers SET user_id = NULL WHERE battle_id = $1 AND user_id = $2`,
			id, s.subject)
		return err
	})
	return false, err
}

// reviewErasedVersions puts the battles of deleted versions under review, with the modules that playing them again
// needs. It deletes those that were kept only for these versions' owner.
func reviewErasedVersions(ctx context.Context, s *step) (done bool, err error) {
	type version struct{ id, reviewedTo string }
	v, err := one(ctx, s, func(v *version) []any { return []any{&v.id, &v.reviewedTo} },
		`SELECT version_id, reviewed_to FROM erased_versions WHERE subject = $1 LIMIT 1`, s.subject)
	if err != nil {
		return true, MissingAs(err, nil)
	}
	battles, err := list(ctx, s, (*metBattle).columns, `SELECT b.id, `+abandonedBattle+` FROM battles b
		WHERE b.id IN (SELECT battle_id FROM seats WHERE version_id = $2 AND battle_id > $3 ORDER BY battle_id LIMIT $4)
		ORDER BY b.id`, s.subject, v.id, v.reviewedTo, stepBattles)
	if err != nil {
		return false, err
	}
	// The row goes to another chore if the bot's owner leaves meanwhile.
	const stillOurs = ` WHERE version_id = $1 AND subject = $2`
	if len(battles) == 0 {
		s.room -= battleRows
		_, err := s.ExecContext(ctx, `DELETE FROM erased_versions`+stillOurs, v.id, s.subject)
		return false, err
	}
	v.reviewedTo, err = s.settleBattles(ctx, battles, v.reviewedTo, func(id string) error {
		if err := reviewBattle(ctx, s, id); err != nil {
			return err
		}
		_, err := s.change(ctx, `INSERT INTO review_modules (battle_id, seat, module_hash)
			SELECT s.battle_id, s.seat, e.module_hash FROM seats s JOIN erased_versions e ON e.version_id = s.version_id
			WHERE s.battle_id = $1 AND s.version_id = $2 AND e.module_hash IS NOT NULL
			ON CONFLICT DO NOTHING`, id, v.id)
		return err
	})
	if err != nil {
		return false, err
	}
	_, err = s.ExecContext(ctx, `UPDATE erased_versions SET reviewed_to = $3`+stillOurs, v.id, s.subject, v.reviewedTo)
	return false, err
}

func deleteMessages(ctx context.Context, s *step) (done bool, err error) {
	deleted, err := s.change(ctx, `DELETE FROM messages WHERE user_id = $1 AND seq IN
		(SELECT seq FROM messages WHERE user_id = $1 LIMIT $2)`, s.subject, stepRows)
	return deleted < stepRows, err
}

// deleteUserRow leaves the row, which has no name by now, if shared records still refer to it.
// It drops their measurement, which counts what has gone. The next sweep measures what stays.
func deleteUserRow(ctx context.Context, s *step) (done bool, err error) {
	if _, err := s.change(ctx, `DELETE FROM user_storage WHERE user_id = $1`, s.subject); err != nil {
		return false, err
	}
	_, err = s.change(ctx, `DELETE FROM users WHERE id = $1
		AND NOT EXISTS (SELECT 1 FROM bots WHERE owner_id = $1)
		AND NOT EXISTS (SELECT 1 FROM battles WHERE owner_id = $1)
		AND NOT EXISTS (SELECT 1 FROM ladder_entrants WHERE owner_id = $1)`, s.subject)
	return true, err
}

// deleteClearedBattles deletes the battles of tournaments' matches that have been cleared.
func deleteClearedBattles(ctx context.Context, s *step) (done bool, err error) {
	id, err := one(ctx, s, scalar[string], `SELECT battle_id FROM cleared_battles LIMIT 1`)
	if err != nil {
		return true, MissingAs(err, nil)
	}
	gone, err := s.deleteBattle(ctx, id)
	if err != nil || !gone {
		return false, err
	}
	_, err = s.change(ctx, `DELETE FROM cleared_battles WHERE battle_id = $1`, id)
	return false, err
}
