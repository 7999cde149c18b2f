package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/gunheat/gunheat/league"
)

// Message is one entry in a user's mailbox.
type Message struct {
	Seq     int64  `json:"seq" doc:"Counts the user's messages from 1, without gaps."`
	Type    string `json:"type" doc:"result, failed, build, message, parked, held, comparison, tournament, standing, extension, reminder, handover, cancelled or storage. The manual's page on messages describes each. Ignore other types."`
	Battle  string `json:"battle,omitempty" doc:"The battle's id."`
	Reason  string `json:"reason,omitempty" doc:"Why something failed, was parked or is held."`
	Bot     string `json:"bot,omitempty" doc:"The bot's id as it is now. A deleted bot has none."`
	Version int    `json:"version,omitempty"`
	State   string `json:"state,omitempty" doc:"The state of the build, the comparison or the tournament."`

	Ladder     string `json:"ladder,omitempty"`
	Comparison string `json:"comparison,omitempty" doc:"The comparison's id."`
	Tournament string `json:"tournament,omitempty" doc:"The tournament's id."`

	Title   string         `json:"title,omitempty" doc:"The tournament's name."`
	Rivals  []string       `json:"rivals,omitempty" doc:"Whom the bot met. A battle's result names up to five other sides, best first."`
	Verdict league.Verdict `json:"verdict,omitempty" doc:"What the comparison found of its new version."`

	// BotID is stored in place of Bot, so that a message follows its bot through a change of name.
	BotID string `json:"-"`
	// RivalIDs are stored in place of Rivals. They are entrants in a tournament's message, and bots in any other.
	RivalIDs []string `json:"-"`
	// inStrangersBattle marks what a bot wrote in a battle that somebody else started.
	inStrangersBattle bool

	Place  int       `json:"place,omitempty" doc:"The bot's place, from 1."`
	Tied   bool      `json:"tied,omitempty" doc:"Another side has the same place; or, without a place, the first place is shared."`
	Of     int       `json:"of,omitempty" doc:"How many sides or entrants there were."`
	Wins   int       `json:"wins,omitempty" doc:"Matches won in the tournament."`
	Draws  int       `json:"draws,omitempty"`
	Losses int       `json:"losses,omitempty"`
	Until  time.Time `json:"until,omitzero" doc:"The deadline of an extension or a reminder."`

	Seat *int            `json:"seat,omitempty" doc:"The seat of the bot that wrote."`
	Text *string         `json:"text,omitempty" doc:"What the bot wrote, if it was text."`
	Data json.RawMessage `json:"data,omitempty" doc:"What the bot wrote, if it was any other JSON value."`
	At   time.Time       `json:"at,omitzero"`
}

// storedMessage is a message's body in the database. It has ids where a reader gets names.
type storedMessage struct {
	Message
	StoredBotID    string   `json:"botId,omitempty"`
	StoredRivalIDs []string `json:"rivalIds,omitempty"`
}

// post adds a message to a user's mailbox, in the transaction of the event that it reports. It takes the next
// number under the user's row lock, so messages become visible in the order of their numbers. The user's sockets
// are notified after the commit. Deleted users and the reserved users get no messages.
func post(ctx context.Context, tx *transaction, userID string, m Message) (err error) {
	if IsServer(userID) {
		return nil
	}
	fromStranger := m.strangersAllowance() > 0
	if fromStranger {
		fits, err := admitStrangersMail(ctx, tx, userID, m)
		if err != nil || !fits {
			return err
		}
	}
	m.Seq, err = one(ctx, tx, scalar[int64],
		`UPDATE users SET mailbox_seq = mailbox_seq + 1 WHERE id = $1 AND NOT deleted RETURNING mailbox_seq`, userID)
	if err != nil {
		return MissingAs(err, nil)
	}
	body, err := toJSON(storedMessage{Message: m, StoredBotID: m.BotID, StoredRivalIDs: m.RivalIDs})
	if err != nil {
		return err
	}
	tx.mailed = append(tx.mailed, userID)
	_, err = tx.ExecContext(ctx, `INSERT INTO messages (user_id, seq, body, created_at, from_stranger)
		VALUES ($1, $2, $3, $4, $5)`, userID, m.Seq, body, tx.now(), fromStranger)
	return err
}

// maxMessagesBytes is where a list of messages ends early. A thousand of the server's own fit.
const maxMessagesBytes = 512 << 10

// Messages returns up to limit of a user's messages after a seq, oldest first. It returns fewer if they are long.
func (s *Records) Messages(ctx context.Context, userID string, after int64, limit int) ([]Message, error) {
	type row struct {
		storedMessage
		bytes int
	}
	var stored []row
	room := maxMessagesBytes
	keep := func(m row) bool {
		stored = append(stored, m)
		room -= m.bytes
		return room > 0
	}
	columns := func(m *row) []any { return []any{fromJSON{&m.storedMessage}, &m.bytes, &m.Seq, fromMillis{&m.At}} }
	err := scan(ctx, s.db, columns, keep, `SELECT body, OCTET_LENGTH(body), seq, created_at FROM messages
		WHERE user_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`, userID, after, limit)
	if err != nil {
		return nil, err
	}
	names := newCurrentNames(s.db)
	messages := make([]Message, len(stored))
	for i, m := range stored {
		messages[i] = m.Message
		messages[i].BotID = m.StoredBotID
		messages[i].RivalIDs = m.StoredRivalIDs
		if err := names.fill(ctx, &messages[i]); err != nil {
			return nil, err
		}
	}
	return messages, nil
}

// Mailbox is how far a user's messages go.
type Mailbox struct {
	Newest int64 `json:"newest" doc:"The seq of the newest message, or 0."`
	Read   int64 `json:"read" doc:"Messages up to this seq are marked as read."`
}

// Mailbox returns where a user's mailbox stands.
func (s *Records) Mailbox(ctx context.Context, userID string) (Mailbox, error) {
	return readMailbox(ctx, s.db, userID)
}

func readMailbox(ctx context.Context, q querier, userID string) (Mailbox, error) {
	return one(ctx, q, func(m *Mailbox) []any { return []any{&m.Newest, &m.Read} },
		`SELECT mailbox_seq, read_seq FROM users WHERE id = $1`, userID)
}

// MarkRead marks a user's messages as read up to a seq. The mark never goes back, or past the newest.
func (s *Records) MarkRead(ctx context.Context, userID string, seq int64) error {
	_, err := s.writer.ExecContext(ctx,
		`UPDATE users SET read_seq = CASE WHEN $2 < mailbox_seq THEN $2 ELSE mailbox_seq END
		WHERE id = $1 AND read_seq < $2`, userID, seq)
	return err
}
