package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/bots/lessons"
	"github.com/gunheat/gunheat/store"
)

const (
	judgingInterval = 2 * time.Second
	// attemptsPerInterval bounds the time that a gateway gives to judging in each interval.
	attemptsPerInterval = 50
)

// JudgeAttempt gives the verdict on an attempt whose battle has its replay, and records a pass. It is safe to repeat.
func (d *Dispatcher) JudgeAttempt(ctx context.Context, a store.LessonAttempt, b store.Battle) (lessons.Verdict, error) {
	lesson, found := lessons.Find(a.Lesson)
	if !found {
		return lessons.Verdict{}, fmt.Errorf("there is no lesson %q", a.Lesson)
	}
	player, err := d.openAsLearner(ctx, b)
	if err != nil {
		return lessons.Verdict{}, fmt.Errorf("open the replay of the attempt %s: %w", b.ID, err)
	}
	verdict, err := lesson.Judge(player)
	if err != nil {
		return verdict, err
	}
	// The pass is stored first, so that an attempt which is cut off here is judged again.
	if verdict.Passed && !a.Practice {
		if err := d.store.PassLesson(ctx, b.OwnerID, a.Lesson); err != nil {
			return verdict, err
		}
	}
	return verdict, d.store.SettleAttempt(ctx, b.ID)
}

// openAsLearner opens a battle's replay with the first seat's private parts, in which a judge reads its scans.
func (d *Dispatcher) openAsLearner(ctx context.Context, b store.Battle) (*replay.Player, error) {
	file, err := d.store.Blob(ctx, b.ReplayHash)
	if err != nil {
		return nil, err
	}
	if b.PrivateHash == "" {
		return replay.Open(file)
	}
	private, err := d.store.Blob(ctx, b.PrivateHash)
	if err != nil {
		return nil, err
	}
	file, err = replay.Attach(file, private, func(seat int) bool { return seat == 0 })
	if err != nil {
		return nil, err
	}
	return replay.Open(file)
}

// judgePendingAttempts judges the attempts whose battles have ended, so that a learner who closes the page before
// the verdict still passes the lesson.
func (d *Dispatcher) judgePendingAttempts(ctx context.Context) error {
	attempts, err := d.store.PendingAttempts(ctx, attemptsPerInterval)
	if err != nil {
		return err
	}
	for _, attempt := range attempts {
		if err := d.judgePending(ctx, attempt); err != nil {
			return err
		}
	}
	return nil
}

func (d *Dispatcher) judgePending(ctx context.Context, attempt store.LessonAttempt) error {
	b, err := d.store.Battle(ctx, attempt.BattleID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if b.State != store.Done {
		return d.store.SettleAttempt(ctx, b.ID)
	}
	_, err = d.JudgeAttempt(ctx, attempt, b)
	if err == nil || Unavailable(err) || ctx.Err() != nil {
		return err
	}
	// One attempt must not hold up the rest. Its learner can still ask for the verdict.
	d.log.Warn("could not judge an attempt at a lesson", "battle", b.ID, "owner", b.OwnerID, "error", err)
	return d.store.SettleAttempt(ctx, b.ID)
}
