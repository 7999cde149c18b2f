package store

import "context"

// DeleteUser erases a user's name, bots, tokens and mailbox, and the battles that are nobody else's.
// It refuses to delete the only admin.
func (s *Store) DeleteUser(ctx context.Context, id string) error {
	return s.transact(ctx, func(tx *transaction) error {
		if err := keepAnAdmin(ctx, tx, id); err != nil {
			return err
		}
		return eraseUser(ctx, tx, id)
	})
}

// eraseUser deletes all that is a user's own. If shared records still refer to the user, it leaves their row
// without a name.
func eraseUser(ctx context.Context, tx *transaction, id string) error {
	if err := eraseBots(ctx, tx, "owner_id", id); err != nil {
		return err
	}
	if err := eraseFromEvents(ctx, tx, id); err != nil {
		return err
	}
	err := execEach(ctx, tx, []string{
		deleteUnsharedBattles,
		`UPDATE users SET deleted = TRUE, admin = FALSE, banned = FALSE, password_hash = '', network = '',
			name = '` + deletedPrefix + `user', name_key = '/' || id WHERE id = $1`,
		`DELETE FROM tokens WHERE user_id = $1`,
		deleteResetLinks,
		`DELETE FROM messages WHERE user_id = $1`,
		`DELETE FROM lesson_passes WHERE user_id = $1`,
		`DELETE FROM room_lines WHERE user_id = $1`,
	}, id)
	if err != nil {
		return err
	}
	if err := eraseDriver(ctx, tx, id); err != nil {
		return err
	}
	// A bot or a battle may have been added before the user's row was locked, so erase them once more.
	if err := eraseBots(ctx, tx, "owner_id", id); err != nil {
		return err
	}
	return execEach(ctx, tx, []string{
		deleteUnsharedBattles,
		`DELETE FROM users WHERE id = $1
			AND NOT EXISTS (SELECT 1 FROM bots WHERE owner_id = $1)
			AND NOT EXISTS (SELECT 1 FROM battles WHERE owner_id = $1)
			AND NOT EXISTS (SELECT 1 FROM ladder_entrants WHERE owner_id = $1)`,
	}, id)
}

// sharedBattle is a condition on "battles b": its result belongs to someone besides the user $1 as
// well. That is the owner of any bot in it, or whoever drove in it. A room's battle from
// release 0.1.0 has no list of drivers, so it counts as shared.
const sharedBattle = `(b.state = 'done' AND NOT b.ranked AND (
	b.room IS NOT NULL AND NOT EXISTS (SELECT 1 FROM drivers WHERE battle_id = b.id)
	OR EXISTS (SELECT 1 FROM drivers WHERE battle_id = b.id AND user_id <> $1)
	OR EXISTS (SELECT 1 FROM seats s JOIN versions v ON v.id = s.version_id JOIN users u ON u.id = v.owner_id
	WHERE s.battle_id = b.id AND u.id <> $1 AND u.id NOT IN ` + serverUsers + ` AND NOT u.deleted)))`

// deleteUnsharedBattles deletes the battles that the user $1 started and shares with nobody. It also deletes the
// battles of users who left earlier that were kept only because $1 took part.
const deleteUnsharedBattles = `DELETE FROM battles WHERE id IN (
	SELECT b.id FROM battles b WHERE b.owner_id = $1 AND NOT ` + sharedBattle + `
	UNION
	SELECT b.id FROM (SELECT battle_id FROM drivers WHERE user_id = $1 UNION
		SELECT seat.battle_id FROM versions v JOIN seats seat ON seat.version_id = v.id WHERE v.owner_id = $1) mine
	JOIN battles b ON b.id = mine.battle_id JOIN users starter ON starter.id = b.owner_id
	WHERE starter.deleted AND NOT b.ranked AND NOT ` + sharedBattle + `)`

// checkNotDeleted fails with ErrNotFound if a user has been deleted. Call it after inserting a row that the user
// owns. DeleteUser changes the unique column name_key, so the insert's foreign key has by then waited for any
// deletion under way, and blocks any later one until the transaction ends.
func checkNotDeleted(ctx context.Context, tx *transaction, userID string) error {
	_, err := one(ctx, tx, scalar[string], `SELECT id FROM users WHERE id = $1 AND NOT deleted`, userID)
	return err
}
