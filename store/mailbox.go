package store

import (
	"context"
	"database/sql"
)

// Message is one entry in a user's mailbox.
type Message struct {
	Seq     int64  `json:"seq" doc:"Counts the user's messages from 1, without gaps."`
	Type    string `json:"type" doc:"result: a battle is done. failed: a battle will have no result. build: an upload is ready or failed. Ignore other types."`
	Battle  string `json:"battle,omitempty" doc:"The battle's id."`
	Reason  string `json:"reason,omitempty" doc:"Why the battle failed."`
	Bot     string `json:"bot,omitempty" doc:"The bot's id."`
	Version int    `json:"version,omitempty"`
	State   string `json:"state,omitempty" doc:"The state in which the build ended."`
}

// post adds a message in the transaction of the event that it tells of. Numbering it under the
// user's row lock makes messages visible in the order of their numbers.
func post(ctx context.Context, tx *sql.Tx, userID string, m Message) (err error) {
	if userID == SampleUser {
		return nil
	}
	m.Seq, err = one(ctx, tx, scalar[int64], `UPDATE users SET mailbox_seq = mailbox_seq + 1 WHERE id = $1 RETURNING mailbox_seq`, userID)
	if err != nil {
		return err
	}
	body, err := toJSON(m)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO messages (user_id, seq, body, created_at) VALUES ($1, $2, $3, $4)`, userID, m.Seq, body, now())
	return err
}

// Messages returns up to limit of a user's messages after a seq, oldest first.
func (s *Store) Messages(ctx context.Context, userID string, after int64, limit int) ([]Message, error) {
	return list(ctx, s.db, func(m *Message) []any { return []any{fromJSON{m}} },
		`SELECT body FROM messages WHERE user_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`, userID, after, limit)
}
