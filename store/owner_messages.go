package store

import (
	"context"
	"encoding/json"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/storable"
)

const inputColumns = `number, frame, seat, send_id, content, is_json`

func inputFields(i *job.Input) []any {
	return []any{&i.Number, &i.Frame, &i.Seat, &i.SendID, &i.Content, &i.JSON}
}

// KeepInputs stores the inputs of a stored chunk. Any that are here already are left alone.
func (s *Store) KeepInputs(ctx context.Context, inputs job.Inputs) error {
	return s.transact(ctx, func(tx *transaction) error {
		// The battle may have been deleted with its owner.
		exists, err := lockRow(ctx, tx, "battles", `id = $1`, inputs.Battle)
		if err != nil || !exists {
			return err
		}
		for _, i := range inputs.Inputs {
			_, err := tx.ExecContext(ctx, `INSERT INTO inputs (battle_id, `+inputColumns+`, version_id)
				VALUES ($1, $2, $3, $4, $5, $6, $7, (SELECT version_id FROM seats WHERE battle_id = $1 AND seat = $4))
				ON CONFLICT DO NOTHING`,
				inputs.Battle, i.Number, i.Frame, i.Seat, i.SendID, append([]byte{}, i.Content...), i.JSON)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Inputs returns up to job.InputsPerCall of a battle's inputs, from a number on.
func (s *Store) Inputs(ctx context.Context, battleID string, from int) ([]job.Input, error) {
	return list(ctx, s.db, inputFields, `SELECT `+inputColumns+` FROM inputs WHERE battle_id = $1 AND number >= $2
		ORDER BY number LIMIT $3`,
		battleID, from, job.InputsPerCall)
}

// Input returns the input that a seat took under a sender's id.
func (s *Store) Input(ctx context.Context, battleID string, seat int, sendID string) (job.Input, error) {
	return one(ctx, s.db, inputFields, `SELECT `+inputColumns+` FROM inputs
		WHERE battle_id = $1 AND seat = $2 AND send_id = $3`, battleID, seat, sendID)
}

// CountInputs counts the inputs that a seat has taken.
func (s *Store) CountInputs(ctx context.Context, battleID string, seat int) (int, error) {
	return one(ctx, s.db, scalar[int], `SELECT COUNT(*) FROM inputs WHERE battle_id = $1 AND seat = $2`, battleID, seat)
}

// PostOwnerMessages puts what a bot has written in its owner's mailbox. It is idempotent, because a worker that
// takes a battle over reports the same messages again. A ranked battle posts none.
func (s *Store) PostOwnerMessages(ctx context.Context, sent job.OwnerMessages) error {
	err := s.transact(ctx, func(tx *transaction) error {
		var ownerID string
		reported, err := lockAndRead(ctx, tx, scalar[int], `reported`, "seats", `battle_id = $1 AND seat = $2`,
			sent.Battle, sent.Seat)
		end := sent.From + len(sent.Messages)
		if err != nil || end <= reported {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE seats SET reported = $3 WHERE battle_id = $1 AND seat = $2`,
			sent.Battle, sent.Seat, end); err != nil {
			return err
		}
		columns := func(m *Message) []any { return []any{&ownerID, &m.BotID, &m.Version, &m.inStrangersBattle} }
		m, err := one(ctx, tx, columns, `SELECT u.id, b.id, v.number, f.owner_id <> u.id
			FROM seats s JOIN battles f ON f.id = s.battle_id
			JOIN versions v ON v.id = s.version_id JOIN bots b ON b.id = v.bot_id JOIN users u ON u.id = b.owner_id
			WHERE s.battle_id = $1 AND s.seat = $2 AND NOT f.ranked AND NOT b.deleted`, sent.Battle, sent.Seat)
		m.Type = "message"
		m.Battle = sent.Battle
		m.Seat = &sent.Seat
		for _, written := range sent.Messages[max(0, reported-sent.From):] {
			if err == nil {
				err = post(ctx, tx, ownerID, m.holding(written))
			}
		}
		return MissingAs(err, nil)
	})
	return MissingAs(err, nil)
}

// holding returns the message with what a bot wrote. Content that the bot marked as JSON, but that is not valid
// JSON, becomes text.
func (m Message) holding(written job.OwnerMessage) Message {
	text := storable.Text(string(written.Content))
	if written.JSON && json.Valid([]byte(text)) {
		m.Data = json.RawMessage(text)
	} else {
		m.Text = &text
	}
	return m
}
