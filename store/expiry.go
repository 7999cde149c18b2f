package store

import (
	"context"
	"time"
)

// Both are counted in time during which the server was up.
const (
	// sessionLife is how long a named account's session lasts unused.
	sessionLife = 90 * 24 * time.Hour
	// readMessageLife is the age at which a message goes, if it is marked as read. Others stay.
	readMessageLife = 30 * 24 * time.Hour
)

// idleGuest is a condition on "users u": a guest who has not been seen since $1, and whom nobody needs.
const idleGuest = `u.guest AND NOT u.deleted AND u.created_at < $1
	AND NOT EXISTS (SELECT 1 FROM tokens WHERE user_id = u.id AND used_at >= $1) AND NOT ` + neededByTournament

// IdleGuests lists the guests who have not been seen since a time, and whom no tournament needs.
func (s *Store) IdleGuests(ctx context.Context, since time.Time) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM users u WHERE `+idleGuest+` ORDER BY id`, since.UnixMilli())
}

// ExpireGuest deletes one of IdleGuests, unless the guest has come back since that list was made.
func (s *Store) ExpireGuest(ctx context.Context, id string, since time.Time) (expired bool, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		expired, err = lockRow(ctx, tx, "users AS u", `u.id = $2 AND `+idleGuest,
			since.UnixMilli(), id)
		if err != nil || !expired {
			return err
		}
		return eraseUser(ctx, tx, id)
	})
	return expired && err == nil, err
}

// SweepAccounts deletes the one-time secrets, sessions and read messages that have expired.
func (s *Store) SweepAccounts(ctx context.Context) error {
	// A one-time secret has been sent to someone, so it expires in real time, whether or not the server was up.
	err := s.sweep(ctx, s.Now(), sweep{
		find:   `SELECT hash, expires_at, 1 FROM passes WHERE expires_at < $1`,
		change: `DELETE FROM passes WHERE hash = $1 AND expires_at = $2`,
	})
	if err != nil {
		return err
	}
	err = s.sweepIdle(ctx, sessionLife, sweep{
		find: `SELECT t.id, t.used_at, 1 FROM tokens t JOIN users u ON u.id = t.user_id
			WHERE t.name = '' AND NOT u.guest AND t.used_at < $1`,
		change: `DELETE FROM tokens WHERE id = $1 AND used_at = $2`,
	})
	if err != nil {
		return err
	}
	return s.sweepIdle(ctx, readMessageLife, sweep{
		find: `SELECT m.user_id, m.seq, 1 FROM users u JOIN messages m ON m.user_id = u.id AND m.seq <= u.read_seq
			WHERE m.created_at < $1`,
		change: `DELETE FROM messages WHERE user_id = $1 AND seq = $2`,
	})
}

func (s *Store) sweepIdle(ctx context.Context, life time.Duration, what sweep) error {
	before, err := s.UptimeAgo(ctx, life)
	if err != nil {
		return err
	}
	return s.sweep(ctx, before, what)
}
