package store

import (
	"context"
	"time"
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

// AddLessonAttempt records which lesson a stored battle is for.
func (s *Store) AddLessonAttempt(ctx context.Context, a LessonAttempt) error {
	_, err := s.writer.ExecContext(ctx, `INSERT INTO lesson_attempts (battle_id, lesson, practice) VALUES ($1, $2, $3)`, a.BattleID, a.Lesson, a.Practice)
	return err
}

// LessonAttempt returns one of a user's attempts, by its battle's id.
func (s *Store) LessonAttempt(ctx context.Context, userID, battleID string) (LessonAttempt, error) {
	return one(ctx, s.db, func(a *LessonAttempt) []any { return []any{&a.BattleID, &a.Lesson, &a.Practice} },
		`SELECT a.battle_id, a.lesson, a.practice FROM lesson_attempts a JOIN battles f ON f.id = a.battle_id
		WHERE a.battle_id = $1 AND f.owner_id = $2`, storable(battleID), userID)
}

// PassLesson records that a user has reached a lesson's goal. Passing it again changes nothing.
func (s *Store) PassLesson(ctx context.Context, userID, lesson string) error {
	_, err := s.writer.ExecContext(ctx, `INSERT INTO lesson_passes (user_id, lesson, passed_at) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, lesson) DO NOTHING`, userID, lesson, s.now())
	return err
}

// PassedLessons lists what a user has passed, earliest first.
func (s *Store) PassedLessons(ctx context.Context, userID string) ([]PassedLesson, error) {
	return list(ctx, s.db, func(p *PassedLesson) []any { return []any{&p.Lesson, fromMillis{&p.PassedAt}} },
		`SELECT lesson, passed_at FROM lesson_passes WHERE user_id = $1 ORDER BY passed_at, lesson`, userID)
}
