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

// eraseUser takes away a user's name, bots and ways of signing in. It leaves their battles and mail to a chore.
func eraseUser(ctx context.Context, tx *transaction, id string) error {
	if err := eraseBots(ctx, tx, "owner_id", id); err != nil {
		return err
	}
	if err := eraseFromEvents(ctx, tx, id); err != nil {
		return err
	}
	err := execEach(ctx, tx, []string{
		`UPDATE users SET deleted = TRUE, admin = FALSE, banned = FALSE, password_hash = '', network = '',
			name = '` + deletedPrefix + `user', name_key = '/' || id WHERE id = $1`,
		`DELETE FROM tokens WHERE user_id = $1`,
		deleteResetLinks,
		`DELETE FROM lesson_passes WHERE user_id = $1`,
		`DELETE FROM room_lines WHERE user_id = $1`,
	}, id)
	if err != nil {
		return err
	}
	// A bot may have been added before the user's row was locked, so erase them once more.
	if err := eraseBots(ctx, tx, "owner_id", id); err != nil {
		return err
	}
	return addChore(ctx, tx, eraseUserChore, id)
}

// sharedBattle is a condition on "battles b": its result belongs to someone besides the user $1 as
// well. That is the owner of any bot in it, or whoever drove in it. A room's battle from
// release 0.1.0 has no list of drivers, so it counts as shared.
const sharedBattle = `(b.state = 'done' AND NOT b.ranked AND (
	b.room IS NOT NULL AND NOT EXISTS (SELECT 1 FROM drivers WHERE battle_id = b.id)
	OR EXISTS (SELECT 1 FROM drivers d JOIN users u ON u.id = d.user_id
		WHERE d.battle_id = b.id AND u.id <> $1 AND NOT u.deleted)
	OR EXISTS (SELECT 1 FROM seats s JOIN versions v ON v.id = s.version_id JOIN users u ON u.id = v.owner_id
	WHERE s.battle_id = b.id AND u.id <> $1 AND u.id NOT IN ` + serverUsers + ` AND NOT u.deleted)))`

// checkNotDeleted fails with ErrNotFound if a user has been deleted. Call it after inserting a row that the user
// owns. DeleteUser changes the unique column name_key, so the insert's foreign key has by then waited for any
// deletion under way, and blocks any later one until the transaction ends.
func checkNotDeleted(ctx context.Context, tx *transaction, userID string) error {
	_, err := one(ctx, tx, scalar[string], `SELECT id FROM users WHERE id = $1 AND NOT deleted`, userID)
	return err
}
