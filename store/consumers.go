package store

import (
	"context"

	"github.com/gunheat/gunheat/internal/storable"
)

// Consumer is a user, with what they take of the server. It may be a reserved user, or one who has left.
type Consumer struct {
	User
	Deleted bool
	// Running and Queued count battles.
	Running, Queued int
	Storage
	BotBytes, StrangersMail int64
}

// Consumer returns what a user takes, by their latest measurement.
func (s *Records) Consumer(ctx context.Context, userID string) (Consumer, error) {
	columns := func(c *Consumer) []any {
		return append(c.columns(),
			&c.Deleted, &c.Running, &c.Queued, &c.BotBytes, &c.History, &c.Replays, &c.Mail, &c.StrangersMail)
	}
	const jobs = `SELECT COUNT(*) FROM battles WHERE owner_id = $1 AND job IS NOT NULL AND `
	return one(ctx, s.db, columns, `SELECT `+userColumns+`, u.deleted, (`+jobs+jobClaimed+`), (`+jobs+jobUnclaimed+`),
		COALESCE(m.bots, 0), COALESCE(m.history, 0), COALESCE(m.replays, 0), COALESCE(m.mail, 0),
		COALESCE(m.strangers_mail, 0)
		FROM users u LEFT JOIN user_storage m ON m.user_id = u.id WHERE u.id = $1`, storable.Text(userID))
}

// LargestUsers lists the ids of the users who store the most, largest first.
func (s *Records) LargestUsers(ctx context.Context, limit int) ([]string, error) {
	const total = `bots + history + replays + mail + strangers_mail`
	return list(ctx, s.db, scalar[string],
		`SELECT user_id FROM user_storage WHERE `+total+` > 0 ORDER BY `+total+` DESC, user_id LIMIT $1`, limit)
}

// BusiestUsers lists the ids of the users who have the most battles queued or running, busiest first.
func (s *Records) BusiestUsers(ctx context.Context, limit int) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT owner_id FROM battles WHERE job IS NOT NULL
		GROUP BY owner_id ORDER BY COUNT(*) DESC, owner_id LIMIT $1`, limit)
}
