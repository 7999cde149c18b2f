package store

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"
)

// What a user stores is measured from the rows themselves, and no code that adds or deletes a row has to keep
// a count. A measurement reads all of a user's rows, so requests go by the latest one that was saved.

// Storage is bytes of the three kinds that grow by themselves as a user plays.
type Storage struct {
	History int64 `json:"history" doc:"Battles and their results, comparisons, tournaments, the records of bots' versions and ladder entries, and messages sent to bots."`
	Replays int64 `json:"replays" doc:"Replays, with their logs and profiles."`
	Mail    int64 `json:"mail" doc:"The mailbox, without what other people's battles and tournaments have put there."`
}

// These are SQL for about what a row takes with its indexes, besides its columns of varying length.
const (
	battleRowBytes = `800`
	seatRowBytes   = `250`
	largeRowBytes  = `600`
	smallRowBytes  = `250`
)

// battleBytes is SQL for the size of the battle b, without its replay and the messages to its bots.
const battleBytes = battleRowBytes + ` + OCTET_LENGTH(b.recipe) + OCTET_LENGTH(b.failure)
	+ COALESCE(OCTET_LENGTH(b.result), 0) + ` + seatRowBytes + ` * (SELECT COUNT(*) FROM seats WHERE battle_id = b.id)
	+ ` + largeRowBytes + ` * (SELECT COUNT(*) FROM bot_battles WHERE battle_id = b.id)
	+ ` + smallRowBytes + ` * (SELECT COUNT(*) FROM ladder_meetings WHERE battle_id = b.id)
	+ CASE WHEN b.room IS NULL THEN 0 ELSE OCTET_LENGTH(b.room) + (SELECT COALESCE(SUM(` + inputBytes + `), 0)
		FROM inputs i WHERE i.battle_id = b.id AND i.version_id IS NULL) END`

// inputBytes is SQL for the size of the input i.
const inputBytes = smallRowBytes + ` + LENGTH(i.content)`

// historyBytes is SQL for the History of the user $1. It includes the rows that deleted bots leave behind.
const historyBytes = `(SELECT COALESCE(SUM(bytes), 0) FROM (
	SELECT SUM(` + battleBytes + `) AS bytes FROM battles b WHERE b.owner_id = $1
	UNION ALL SELECT SUM(` + inputBytes + `) FROM versions v JOIN inputs i ON i.version_id = v.id WHERE v.owner_id = $1
	UNION ALL SELECT SUM(` + largeRowBytes + ` + OCTET_LENGTH(diagnostics)) FROM versions WHERE owner_id = $1
	UNION ALL SELECT SUM(` + largeRowBytes + ` + OCTET_LENGTH(about)
		+ ` + smallRowBytes + ` * (SELECT COUNT(*) FROM bot_choices WHERE bot_id = b.id)) FROM bots b WHERE owner_id = $1
	UNION ALL SELECT SUM(` + largeRowBytes + `
		+ ` + largeRowBytes + ` * (SELECT COUNT(*) FROM ladder_entries WHERE entrant_id = n.id))
		FROM ladder_entrants n WHERE owner_id = $1
	UNION ALL SELECT SUM(` + largeRowBytes + ` + OCTET_LENGTH(terms)
		+ ` + smallRowBytes + ` * (SELECT COUNT(*) FROM comparison_battles WHERE comparison_id = c.id))
		FROM comparisons c WHERE owner_id = $1
	UNION ALL SELECT SUM(` + largeRowBytes + `
		+ ` + smallRowBytes + ` * (SELECT COUNT(*) FROM tournament_matches WHERE tournament_id = t.id)
		+ ` + smallRowBytes + ` * (SELECT COUNT(*) FROM tournament_invitations WHERE tournament_id = t.id)
		+ ` + largeRowBytes + ` * (SELECT COUNT(*) FROM tournament_entrants
			WHERE tournament_id = t.id AND user_id IS NULL))
		FROM tournaments t WHERE owner_id = $1
	UNION ALL SELECT ` + largeRowBytes + ` * COUNT(*) FROM tournament_entrants WHERE user_id = $1
	) parts)`

// replayBytes is SQL for the size of a battle's replay.
const replayBytes = `(SELECT COALESCE(SUM(LENGTH(content)), 0) FROM blob_pieces
	WHERE hash IN (replay_hash, private_hash))`

// allReplayBytes is SQL for the Replays of the user $1.
const allReplayBytes = `(SELECT COALESCE(SUM(` + replayBytes + `), 0) FROM battles
	WHERE owner_id = $1 AND recorded_at IS NOT NULL)`

// messageBytes is SQL for the size of a message.
const messageBytes = smallRowBytes + ` + OCTET_LENGTH(body)`

// measured is a user's row of user_storage.
type measured struct {
	Storage
	bots, strangersMail int64
}

func (m *measured) readRecords(ctx context.Context, q querier, userID string) error {
	_, err := one(ctx, q, func(*struct{}) []any { return []any{&m.bots, &m.History, &m.Replays} },
		`SELECT `+botBytes+`, `+historyBytes+`, `+allReplayBytes, userID)
	return err
}

func (m *measured) readMail(ctx context.Context, q querier, userID string) error {
	_, err := one(ctx, q, func(*struct{}) []any { return []any{&m.Mail, &m.strangersMail} },
		`SELECT COALESCE(SUM(CASE WHEN NOT from_stranger THEN `+messageBytes+` END), 0),
		COALESCE(SUM(CASE WHEN from_stranger THEN `+messageBytes+` END), 0) FROM messages WHERE user_id = $1`, userID)
	return err
}

// Storage returns a user's latest measurement. If there has been none, it measures without saving.
func (s *Records) Storage(ctx context.Context, userID string) (Storage, error) {
	saved, err := one(ctx, s.db, func(u *Storage) []any { return []any{&u.History, &u.Replays, &u.Mail} },
		`SELECT history, replays, mail FROM user_storage WHERE user_id = $1 AND measured_at > 0`, userID)
	if !errors.Is(err, ErrNotFound) {
		return saved, err
	}
	var m measured
	err = errors.Join(m.readRecords(ctx, s.db, userID), m.readMail(ctx, s.db, userID))
	return m.Storage, err
}

// MeasureRecords measures and saves all that a user stores but mail. It returns their History and Replays.
func (s *Store) MeasureRecords(ctx context.Context, userID string) (Storage, error) {
	var m measured
	if err := m.readRecords(ctx, s.db, userID); err != nil {
		return m.Storage, err
	}
	_, err := s.writer.ExecContext(ctx, `INSERT INTO user_storage (user_id, bots, history, replays, measured_at)
		SELECT id, CAST($2 AS BIGINT), CAST($3 AS BIGINT), CAST($4 AS BIGINT), CAST($5 AS BIGINT)
		FROM users WHERE id = $1
		ON CONFLICT (user_id) DO UPDATE SET bots = excluded.bots, history = excluded.history,
		replays = excluded.replays, measured_at = excluded.measured_at`, userID, m.bots, m.History, m.Replays, s.now())
	return m.Storage, err
}

// MeasureMail measures and saves what a user's mailbox takes, and returns their Mail.
func (s *Store) MeasureMail(ctx context.Context, userID string) (int64, error) {
	var m measured
	if err := m.readMail(ctx, s.db, userID); err != nil {
		return 0, err
	}
	_, err := s.writer.ExecContext(ctx, `INSERT INTO user_storage (user_id, mail, strangers_mail)
		SELECT id, CAST($2 AS BIGINT), CAST($3 AS BIGINT) FROM users WHERE id = $1
		ON CONFLICT (user_id) DO UPDATE SET mail = excluded.mail, strangers_mail = excluded.strangers_mail`,
		userID, m.Mail, m.strangersMail)
	return m.Mail, err
}

// Unmeasured lists some of the users who have not been measured since a time, or whose replays were then over a
// size other than 0. To get more, pass the last as after.
func (s *Store) Unmeasured(ctx context.Context, since time.Time, maxReplays int64, after string) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM users u WHERE id > $2 AND NOT EXISTS
		(SELECT 1 FROM user_storage WHERE user_id = u.id AND measured_at >= $1 AND replays <= $4)
		ORDER BY id LIMIT $3`, since.UnixMilli(), after, sweepRows, cmp.Or(maxReplays, math.MaxInt64))
}

// TellHistoryIsFull posts the message that says why a user can start nothing new.
func (s *Store) TellHistoryIsFull(ctx context.Context, userID, reason string) error {
	return s.transact(ctx, func(tx *transaction) error {
		return post(ctx, tx, userID, Message{Type: "storage", Reason: reason})
	})
}

// SavedHistory returns a user's History by their latest measurement, or 0 if there has been none.
func (s *Store) SavedHistory(ctx context.Context, userID string) (int64, error) {
	bytes, err := one(ctx, s.db, scalar[int64], `SELECT history FROM user_storage WHERE user_id = $1`, userID)
	return bytes, MissingAs(err, nil)
}
