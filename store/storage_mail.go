package store

import "context"

// A mailbox keeps mail that other people caused under an allowance of its own, so that they cannot use up
// its owner's quota. What does not fit is not delivered. The more a kind matters, the higher its allowance,
// so that no kind can keep out one that matters more.
const (
	botMailBytes        = 16 << 20
	invitationMailBytes = 24 << 20
	tournamentMailBytes = 32 << 20
)

// strangersAllowance returns how much of strangers' mail a mailbox may hold for a message to be delivered. It is 0
// for a message that follows from what the mailbox's owner did.
func (m Message) strangersAllowance() int64 {
	switch {
	case m.inStrangersBattle:
		return botMailBytes
	case m.Type == "extension" && m.State == "invited":
		return invitationMailBytes
	case m.Type == "extension", m.Type == "reminder", m.Type == "standing":
		return tournamentMailBytes
	}
	return 0
}

// admitStrangersMail counts a message against its allowance, and reports whether it fits. The count is exact
// again at the next measurement.
func admitStrangersMail(ctx context.Context, tx *transaction, userID string, m Message) (bool, error) {
	exists, err := lockRow(ctx, tx, "users", `id = $1 AND NOT deleted`, userID)
	if err != nil || !exists {
		return false, err
	}
	body, err := toJSON(m)
	if err != nil {
		return false, err
	}
	return change(ctx, tx, `INSERT INTO user_storage (user_id, strangers_mail)
		VALUES ($1, `+smallRowBytes+` + CAST($2 AS BIGINT))
		ON CONFLICT (user_id) DO UPDATE SET strangers_mail = user_storage.strangers_mail + excluded.strangers_mail
		WHERE user_storage.strangers_mail < $3`, userID, len(body), m.strangersAllowance())
}

// TrimMail deletes a user's oldest messages, read or not, until some bytes of their own have gone.
// Strangers' messages among those go too, so the rest are still numbered without a gap.
func (s *Store) TrimMail(ctx context.Context, userID string, bytes int64) error {
	type message struct{ seq, ownBytes int64 }
	newest, err := s.Mailbox(ctx, userID)
	for err == nil && bytes > 0 {
		var oldest []message
		oldest, err = list(ctx, s.db, func(m *message) []any { return []any{&m.seq, &m.ownBytes} },
			`SELECT seq, CASE WHEN from_stranger THEN 0 ELSE `+messageBytes+` END FROM messages
			WHERE user_id = $1 AND seq <= $2 ORDER BY seq LIMIT $3`, userID, newest.Newest, sweepRows)
		if len(oldest) == 0 {
			break
		}
		var last int64
		for _, m := range oldest {
			if bytes > 0 {
				last = m.seq
				bytes -= m.ownBytes
			}
		}
		err = s.transact(ctx, func(tx *transaction) error {
			// What has gone cannot be unread.
			return execEach(ctx, tx, []string{
				`UPDATE users SET read_seq = $2 WHERE id = $1 AND read_seq < $2`,
				`DELETE FROM messages WHERE user_id = $1 AND seq <= $2`,
			}, userID, last)
		})
	}
	return MissingAs(err, nil)
}
