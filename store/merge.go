package store

import (
	"context"
	"encoding/json"
	"strconv"
)

// Belongings counts what a user has. It is what a guest would leave behind.
type Belongings struct {
	Bots          int `json:"bots"`
	Battles       int `json:"battles" doc:"Counted up to 10,000."`
	LadderEntries int `json:"ladderEntries"`
	Comparisons   int `json:"comparisons"`
	Tournaments   int `json:"tournaments" doc:"Those that the user organises or has joined."`
	Lessons       int `json:"lessons" doc:"Those that the user has passed."`
	Messages      int `json:"messages" doc:"Counted up to 10,000."`
	Rooms         int `json:"rooms"`
}

// maxCounted bounds the cost of counting what can grow without end.
const maxCounted = 10_000

// Belongings counts a user's things.
func (s *Records) Belongings(ctx context.Context, userID string) (Belongings, error) {
	columns := func(b *Belongings) []any {
		return []any{
			&b.Bots, &b.Battles, &b.LadderEntries, &b.Comparisons, &b.Tournaments, &b.Lessons, &b.Messages, &b.Rooms,
		}
	}
	return one(ctx, s.db, columns, `SELECT
		(SELECT COUNT(*) FROM bots WHERE owner_id = $1 AND NOT deleted),
		(SELECT COUNT(*) FROM (SELECT 1 FROM battles WHERE owner_id = $1 AND NOT ranked LIMIT $2) counted),
		(SELECT COUNT(*) FROM ladder_entrants WHERE owner_id = $1 AND NOT withdrawn),
		(SELECT COUNT(*) FROM comparisons WHERE owner_id = $1),
		(SELECT COUNT(*) FROM tournaments WHERE owner_id = $1
			OR id IN (SELECT tournament_id FROM tournament_entrants WHERE user_id = $1)),
		(SELECT COUNT(*) FROM lesson_passes WHERE user_id = $1),
		(SELECT COUNT(*) FROM (SELECT 1 FROM messages WHERE user_id = $1 LIMIT $2) counted),
		(SELECT COUNT(*) FROM room_members WHERE user_id = $1)`, userID, maxCounted)
}

// MergeGuest gives all that a guest has to an account, and deletes the guest with their tokens. It returns
// the bots that had to take a new name. If either user is gone, or the guest is no longer one, it gives ErrNotFound.
func (s *Store) MergeGuest(ctx context.Context, guestID, accountID string) (renames []Rename, err error) {
	if err := s.moveOldBattles(ctx, guestID, accountID); err != nil {
		return nil, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		if err := lockForMerge(ctx, tx, guestID, accountID); err != nil {
			return err
		}
		if err := checkLadderLimit(ctx, tx, guestID, accountID); err != nil {
			return err
		}
		renames, err = moveBots(ctx, tx, guestID, accountID)
		if err != nil {
			return err
		}
		if err := moveTournaments(ctx, tx, guestID, accountID); err != nil {
			return err
		}
		if err := moveMail(ctx, tx, guestID, accountID); err != nil {
			return err
		}
		if err := execEach(ctx, tx, moveBelongings, guestID, accountID); err != nil {
			return err
		}
		return eraseUser(ctx, tx, guestID)
	})
	return renames, err
}

// moveOldBattles gives the account a guest's finished battles a few at a time, until few are left for the merge's
// own transaction. If the merge is cut short, nothing is lost, and asking again finishes it.
func (s *Store) moveOldBattles(ctx context.Context, guestID, accountID string) error {
	for after := ""; ; {
		// A tournament's matches are recorded, and move with their tournament.
		ids, err := list(ctx, s.db, scalar[string], `SELECT id FROM battles
			WHERE owner_id = $1 AND id > $2 AND job IS NULL AND NOT record ORDER BY id LIMIT $3`,
			guestID, after, stepBattles)
		if err != nil || len(ids) < stepBattles {
			return err
		}
		err = s.transact(ctx, func(tx *transaction) error { return moveBattles(ctx, tx, ids, guestID, accountID) })
		if err != nil {
			return err
		}
		after = ids[len(ids)-1]
	}
}

// moveBattles fails for any reason for which the merge would.
func moveBattles(ctx context.Context, tx *transaction, ids []string, guestID, accountID string) error {
	_, err := one(ctx, tx, scalar[string], `SELECT id FROM users WHERE id = $1 AND guest AND NOT deleted`, guestID)
	if err != nil {
		return err
	}
	if err := checkLadderLimit(ctx, tx, guestID, accountID); err != nil {
		return err
	}
	rows := inBulk(tx)
	statements := []string{
		`UPDATE battles SET owner_id = $3 WHERE id = $1 AND owner_id = $2`,
		`UPDATE bot_battles SET starter_id = $3 WHERE battle_id = $1 AND starter_id = $2`,
	}
	for _, id := range ids {
		for _, statement := range statements {
			if _, err := rows.ExecContext(ctx, statement, id, guestID, accountID); err != nil {
				return err
			}
		}
	}
	return checkNotDeleted(ctx, tx, accountID)
}

// moveBelongings gives the user $2 those things of the user $1 that cannot clash with what $2 already has.
var moveBelongings = []string{
	`UPDATE bot_battles SET starter_id = $2 WHERE battle_id IN (SELECT id FROM battles WHERE owner_id = $1)`,
	`UPDATE battles SET owner_id = $2 WHERE owner_id = $1`,
	`UPDATE drivers SET user_id = $2 WHERE user_id = $1`,
	`UPDATE comparisons SET owner_id = $2 WHERE owner_id = $1`,
	`UPDATE room_lines SET user_id = $2 WHERE user_id = $1`,
	`INSERT INTO lesson_passes (user_id, lesson, passed_at)
		SELECT $2, lesson, passed_at FROM lesson_passes WHERE user_id = $1
		ON CONFLICT (user_id, lesson) DO UPDATE SET passed_at = excluded.passed_at
		WHERE excluded.passed_at < lesson_passes.passed_at`,
}

// lockForMerge locks both users and what the guest owns. Otherwise something new could be given to the
// guest during the merge, and be deleted with them.
func lockForMerge(ctx context.Context, tx *transaction, guestID, accountID string) error {
	// Whatever posts mail locks its own row before the user's. Taking the locks in that order avoids a deadlock.
	for _, table := range []string{"tournaments", "comparisons", "versions", "bots"} {
		if _, err := lockRow(ctx, tx, table, `owner_id = $1`, guestID); err != nil {
			return err
		}
	}
	if _, err := lockRow(ctx, tx, "battles", `owner_id = $1 AND job IS NOT NULL`, guestID); err != nil {
		return err
	}
	// lockRow would not block an insert that refers to the guest. Postgres blocks those only after a unique
	// column has changed, so this changes name_key and then changes it back.
	_, err := one(ctx, tx, scalar[string], `UPDATE users SET name_key = '/' || name_key
		WHERE id = $1 AND guest AND NOT deleted RETURNING id`, guestID)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE users SET name_key = SUBSTR(name_key, 2) WHERE id = $1`, guestID)
	if err != nil {
		return err
	}
	_, err = lockAndRead(ctx, tx, scalar[string], `id`, "users", `id = $1 AND NOT guest AND NOT deleted`, accountID)
	return err
}

func checkLadderLimit(ctx context.Context, tx *transaction, guestID, accountID string) error {
	full, err := list(ctx, tx, scalar[string], `SELECT ladder FROM ladder_entrants
		WHERE owner_id IN ($1, $2) AND NOT withdrawn GROUP BY ladder HAVING COUNT(*) > $3`,
		guestID, accountID, maxEntrants)
	if len(full) > 0 {
		return refuse(
			"the guest and the account have more than %d entries on the %s ladder together: withdraw some first",
			maxEntrants,
			full[0],
		)
	}
	return err
}

// moveMail puts one user's messages after another's. A mailbox has one read mark, so messages that
// had been read stay so only if the mailbox that takes them has no unread ones.
func moveMail(ctx context.Context, tx *transaction, fromID, toID string) error {
	type movedMessage struct {
		seq  int64
		read bool
		body map[string]json.RawMessage
	}
	messages, err := list(ctx, tx, func(m *movedMessage) []any { return []any{&m.seq, &m.read, fromJSON{&m.body}} },
		`SELECT m.seq, m.seq <= u.read_seq, m.body FROM messages m JOIN users u ON u.id = m.user_id
		WHERE m.user_id = $1 ORDER BY m.seq`, fromID)
	if err != nil {
		return err
	}
	box, err := readMailbox(ctx, tx, toID)
	if err != nil {
		return err
	}
	rows := inBulk(tx)
	for _, m := range messages {
		if m.read && box.Read == box.Newest {
			box.Read++
		}
		box.Newest++
		m.body["seq"] = strconv.AppendInt(nil, box.Newest, 10)
		body, err := toJSON(m.body)
		if err != nil {
			return err
		}
		_, err = rows.ExecContext(ctx, `UPDATE messages SET user_id = $3, seq = $4, body = $5
			WHERE user_id = $1 AND seq = $2`, fromID, m.seq, toID, box.Newest, body)
		if err != nil {
			return err
		}
	}
	tx.mailed = append(tx.mailed, toID)
	_, err = tx.ExecContext(ctx, `UPDATE users SET mailbox_seq = $2, read_seq = $3 WHERE id = $1`,
		toID, box.Newest, box.Read)
	return err
}
