package store

import (
	"context"
	"time"
)

const (
	// sessionLife is how long a named account's session lasts unused.
	sessionLife = 90 * 24 * time.Hour
	// readMessageLife is how long a message is kept once it is marked as read. Others stay.
	readMessageLife = 30 * 24 * time.Hour
)

// DeleteUser erases a user with their bots, battles, tokens and mailbox, and frees their name.
func (s *Store) DeleteUser(ctx context.Context, id string) error {
	const deleteBattles = `DELETE FROM battles WHERE owner_id = $1`
	return s.transact(ctx, func(tx *transaction) error {
		if err := eraseBots(ctx, tx, "owner_id", id); err != nil {
			return err
		}
		if err := eraseFromEvents(ctx, tx, id); err != nil {
			return err
		}
		for _, statement := range []string{
			deleteBattles,
			`DELETE FROM inputs WHERE (battle_id, seat) IN
				(SELECT s.battle_id, s.seat FROM versions v JOIN seats s ON s.version_id = v.id WHERE v.owner_id = $1)`,
			`UPDATE users SET deleted = TRUE, admin = FALSE, password_hash = '', name = '` + deletedPrefix + `user', name_key = '/' || id WHERE id = $1`,
			`DELETE FROM tokens WHERE user_id = $1`,
			`DELETE FROM messages WHERE user_id = $1`,
			`DELETE FROM lesson_passes WHERE user_id = $1`,
			`DELETE FROM room_lines WHERE user_id = $1`,
		} {
			if _, err := tx.ExecContext(ctx, statement, id); err != nil {
				return err
			}
		}
		// A new bot or battle may have come before the user's row was locked.
		if err := eraseBots(ctx, tx, "owner_id", id); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, deleteBattles, id); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM users WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM bots WHERE owner_id = $1)`, id)
		return err
	})
}

// checkNotDeleted follows the insert of something that a user owns. Its foreign key has then waited for any
// DeleteUser under way, which changes name_key, and holds off any other.
func checkNotDeleted(ctx context.Context, tx *transaction, userID string) error {
	_, err := one(ctx, tx, scalar[string], `SELECT id FROM users WHERE id = $1 AND NOT deleted`, userID)
	return err
}

// IdleGuests lists some of the guests who have not been seen since a time.
func (s *Store) IdleGuests(ctx context.Context, since time.Time) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM users u WHERE guest AND NOT deleted AND created_at < $1
		AND NOT EXISTS (SELECT 1 FROM tokens WHERE user_id = u.id AND used_at >= $1) LIMIT $2`, since.UnixMilli(), sweepRows)
}

// SweepAccounts deletes the passes, sessions and read messages that have expired by a time.
func (s *Store) SweepAccounts(ctx context.Context, at time.Time) error {
	if err := s.sweep(ctx, at, `DELETE FROM passes WHERE hash IN (SELECT hash FROM passes WHERE expires_at < $1 LIMIT $2)`); err != nil {
		return err
	}
	err := s.sweep(ctx, at.Add(-sessionLife), `DELETE FROM tokens WHERE id IN
		(SELECT t.id FROM tokens t JOIN users u ON u.id = t.user_id WHERE t.name = '' AND NOT u.guest AND t.used_at < $1 LIMIT $2)`)
	if err != nil {
		return err
	}
	return s.sweep(ctx, at.Add(-readMessageLife), `DELETE FROM messages WHERE (user_id, seq) IN
		(SELECT m.user_id, m.seq FROM users u JOIN messages m ON m.user_id = u.id AND m.seq <= u.read_seq WHERE m.created_at < $1 LIMIT $2)`)
}
