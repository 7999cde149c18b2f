package store

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/internal/storable"
)

// LessonAttempt is a battle that was started for a lesson.
type LessonAttempt struct {
	BattleID, Lesson string
	// Practice is set if the learner chose the seed.
	Practice bool
}

// PassedLesson is a lesson whose goal a user has reached.
type PassedLesson struct {
	Lesson   string    `json:"lesson" doc:"The lesson's id."`
	PassedAt time.Time `json:"passedAt" doc:"When it was first passed."`
}

// AttemptedLesson is a lesson, and a bot with which a user has tried it.
type AttemptedLesson struct {
	Lesson string `json:"lesson" doc:"The lesson's id."`
	Bot    string `json:"bot" doc:"The bot's name, without its owner's."`
}

// addLessonAttempt records which lesson a new battle is for, if it is for one. Practice needs no judging.
func addLessonAttempt(ctx context.Context, tx timedQuerier, b *Battle) error {
	if b.Lesson == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO lesson_attempts (battle_id, lesson, practice, pending)
		VALUES ($1, $2, $3, $4)`,
		b.ID, b.Lesson.Lesson, b.Lesson.Practice, !b.Lesson.Practice)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO lesson_tries (bot_id, lesson, tried_at)
		VALUES ((SELECT bot_id FROM versions WHERE id = $1), $2, $3)
		ON CONFLICT (bot_id, lesson) DO UPDATE SET tried_at = $3`, b.Seats[0].VersionID, b.Lesson.Lesson, tx.now())
	return err
}

func attemptFields(a *LessonAttempt) []any { return []any{&a.BattleID, &a.Lesson, &a.Practice} }

// LessonAttempt returns one of a user's attempts, by its battle's id.
func (s *Records) LessonAttempt(ctx context.Context, userID, battleID string) (LessonAttempt, error) {
	return one(ctx, s.db, attemptFields,
		`SELECT a.battle_id, a.lesson, a.practice FROM lesson_attempts a JOIN battles f ON f.id = a.battle_id
		WHERE a.battle_id = $1 AND f.owner_id = $2`, storable.Text(battleID), userID)
}

// PendingAttempts lists attempts whose battles have ended and which have not been settled, earliest first.
func (s *Store) PendingAttempts(ctx context.Context, most int) ([]LessonAttempt, error) {
	// CROSS JOIN makes SQLite begin with the few pending attempts, and not with every battle.
	return list(ctx, s.db, attemptFields,
		`SELECT a.battle_id, a.lesson, a.practice FROM lesson_attempts a CROSS JOIN battles f
		WHERE a.pending AND f.id = a.battle_id AND f.state NOT IN ('queued', 'running')
		ORDER BY f.finished_at LIMIT $1`, most)
}

// SettleAttempt records that an attempt needs no more judging.
func (s *Store) SettleAttempt(ctx context.Context, battleID string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE lesson_attempts SET pending = FALSE WHERE battle_id = $1 AND pending`,
		battleID)
	return err
}

// PassLesson records that a user has reached a lesson's goal. Passing it again changes nothing.
func (s *Store) PassLesson(ctx context.Context, userID, lesson string) error {
	_, err := s.writer.ExecContext(ctx, `INSERT INTO lesson_passes (user_id, lesson, passed_at) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, lesson) DO NOTHING`, userID, lesson, s.now())
	return err
}

// AttemptedLessons lists each lesson that a user has tried with each of their bots, latest first.
func (s *Records) AttemptedLessons(ctx context.Context, userID string) ([]AttemptedLesson, error) {
	return list(ctx, s.db, func(a *AttemptedLesson) []any { return []any{&a.Lesson, &a.Bot} },
		`SELECT t.lesson, b.name FROM bots b JOIN lesson_tries t ON t.bot_id = b.id
		WHERE b.owner_id = $1 AND NOT b.deleted ORDER BY t.tried_at DESC`, userID)
}

// PassedLessons lists what a user has passed, earliest first.
func (s *Records) PassedLessons(ctx context.Context, userID string) ([]PassedLesson, error) {
	return list(ctx, s.db, func(p *PassedLesson) []any { return []any{&p.Lesson, fromMillis{&p.PassedAt}} },
		`SELECT lesson, passed_at FROM lesson_passes WHERE user_id = $1 ORDER BY passed_at, lesson`, userID)
}
