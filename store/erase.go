package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

const (
	// sessionLife is how long a named account's session lasts unused.
	sessionLife = 90 * 24 * time.Hour
	// readMessageLife is how long a message is kept once it is marked as read. Others stay.
	readMessageLife = 30 * 24 * time.Hour
)

// DeleteBot erases a bot's name, sources and modules. Battles that it fought keep their results.
func (s *Store) DeleteBot(ctx context.Context, id string) error {
	return s.transact(ctx, func(tx *sql.Tx) error { return eraseBots(ctx, tx, "id", id) })
}

// eraseBots leaves rows for seats to refer to. The sweep of blobs takes the contents.
func eraseBots(ctx context.Context, tx *sql.Tx, column, value string) error {
	nothing := job.Pieces(nil)[0]
	if err := putPiece(ctx, tx, nothing); err != nil {
		return err
	}
	eraseVersions := func() error {
		_, err := tx.ExecContext(ctx, `UPDATE versions SET state = 'failed', job = NULL, file_name = '', source_hash = $2, module_hash = NULL, diagnostics = '[]'
			WHERE bot_id IN (SELECT id FROM bots WHERE `+column+` = $1)`, value, nothing.Hash)
		return err
	}
	// A build locks its version before its bot, so this must too. But only the bot's lock waits for an upload under way.
	if err := eraseVersions(); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `UPDATE bots SET deleted = TRUE, listed = FALSE, name = 'deleted', name_key = '/' || id, about = '', active_version = 0
		WHERE `+column+` = $1`, value)
	if err == nil {
		err = eraseVersions()
	}
	if err != nil {
		return err
	}
	return eraseFromLadders(ctx, tx)
}

// DeleteUser erases a user with their bots, battles, tokens and mailbox, and frees their name.
func (s *Store) DeleteUser(ctx context.Context, id string) error {
	const deleteBattles = `DELETE FROM battles WHERE owner_id = $1`
	return s.transact(ctx, func(tx *sql.Tx) error {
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
func checkNotDeleted(ctx context.Context, tx *sql.Tx, userID string) error {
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

// Without MATERIALIZED, SQLite reads every battle in order to have them by owner.
const replaysBeyond = `WITH sized AS MATERIALIZED (SELECT id, owner_id, recorded_at,
		(SELECT SUM(LENGTH(content)) FROM blob_pieces WHERE hash IN (f.replay_hash, f.private_hash)) AS size
		FROM battles f WHERE recorded_at IS NOT NULL)
	SELECT id FROM (SELECT id, SUM(size) OVER (PARTITION BY owner_id ORDER BY recorded_at DESC, id DESC) - size AS newer FROM sized) summed
	WHERE newer >= CAST($1 AS BIGINT)`

// TrimReplays drops each user's oldest replays beyond a size, but never their newest. Results
// stay, and the next viewing of such a battle plays it again.
func (s *Store) TrimReplays(ctx context.Context, maxBytes int64) error {
	ids, err := list(ctx, s.db, scalar[string], replaysBeyond, maxBytes)
	for _, id := range ids {
		if _, err := s.writer.ExecContext(ctx, `UPDATE battles SET replay_hash = NULL, private_hash = NULL, recorded_at = NULL WHERE id = $1`, id); err != nil {
			return err
		}
	}
	return err
}
