package store

import (
	"context"
	"errors"
	"fmt"
)

// A change to many rows, such as deleting a user who has a million battles, would hold up every other write. So its
// transaction does only what must show at once, and stores a chore for the rest. A chore is done in short steps,
// each of which commits together with a note of how far it has come. Any gateway can take the next one.

const (
	// stepRows is about how many rows one step changes.
	stepRows = 1000
	// battleRows is about how many rows and index entries go with a battle, besides its inputs.
	battleRows = 10
	// stepBattles is how many battles a stage looks at in one go.
	stepBattles = stepRows / battleRows
	// promptSteps are taken straight after the change, so that a small chore is over when its request is answered.
	promptSteps = 10
)

// choreKind says what a chore's subject is, and what is to be done.
type choreKind string

const (
	// These have a user's id as their subject.
	eraseUserChore choreKind = "erase user"
	relistChore    choreKind = "relist"
	// eraseBotChore has a bot's id.
	eraseBotChore choreKind = "erase bot"
	// eraseLadderChore has the name under which a deleted ladder's entries are kept.
	eraseLadderChore choreKind = "erase ladder"
	// clearBattlesChore has no subject.
	clearBattlesChore choreKind = "clear battles"
)

// choreStage does a bounded part of its work, and counts it in the step. It is called until it is done.
type choreStage func(ctx context.Context, s *step) (done bool, err error)

// choreStages are stored by their places, so a migration must restart the chores whose stages have changed.
var choreStages = map[choreKind][]choreStage{
	eraseUserChore: {
		deleteComparisons, deleteOwnBattles, eraseDriver, reviewErasedVersions, deleteMessages, deleteUserRow,
	},
	relistChore:       {relistBattles},
	eraseBotChore:     {reviewErasedVersions},
	eraseLadderChore:  {deleteLadderEntries, deleteLadderEntrants},
	clearBattlesChore: {deleteClearedBattles},
}

// chore names a row of chores.
type chore struct {
	kind    choreKind
	subject string
}

// step is one transaction of a chore.
type step struct {
	bulk
	subject string
	stage   int
	// after is the last id that the stage has dealt with, if it needs one.
	after string
	// room is how many more rows may change.
	room int
}

// addChore stores a chore, or has it begin again.
func addChore(ctx context.Context, tx *transaction, kind choreKind, subject string) error {
	tx.chores = append(tx.chores, chore{kind, subject})
	_, err := tx.ExecContext(ctx, `INSERT INTO chores (kind, subject, stage, after_id) VALUES ($1, $2, 0, '')
		ON CONFLICT (kind, subject) DO UPDATE SET stage = 0, after_id = ''`, kind, subject)
	return err
}

// beginChores takes the first steps of the chores that a commit has added. If it is interrupted, that commit stands
// and AdvanceChores does the rest.
func (s *Records) beginChores(ctx context.Context, chores []chore) error {
	for _, c := range chores {
		for range s.promptSteps {
			done, err := s.takeStep(ctx, c)
			if ctx.Err() != nil || Unavailable(err) {
				return nil //nolint:nilerr // The caller's commit stands, so its request has succeeded.
			}
			if err != nil {
				return err
			}
			if done {
				break
			}
		}
	}
	return nil
}

// AdvanceChores takes one step in each chore. more is true if one of them has more to do.
func (s *Store) AdvanceChores(ctx context.Context) (more bool, err error) {
	chores, err := list(ctx, s.db, func(c *chore) []any { return []any{&c.kind, &c.subject} },
		`SELECT kind, subject FROM chores`)
	for _, c := range chores {
		done, stepErr := s.takeStep(ctx, c)
		// One that keeps failing must not hold up the others.
		err = errors.Join(err, stepErr)
		more = more || stepErr == nil && !done
	}
	return more, err
}

func (s *Records) takeStep(ctx context.Context, c chore) (done bool, err error) {
	const this = `kind = $1 AND subject = $2`
	stages := choreStages[c.kind]
	_, err = s.commit(ctx, func(tx *transaction) error {
		// Two users' chores may meet in the battles that they share. This lock lets only one step run at a time.
		if _, err := lockRow(ctx, tx, "policy", `TRUE`); err != nil {
			return err
		}
		at, err := lockAndRead(ctx, tx, func(s *step) []any { return []any{&s.stage, &s.after} },
			`stage, after_id`, "chores", this, c.kind, c.subject)
		if err != nil {
			done = errors.Is(err, ErrNotFound)
			return MissingAs(err, nil)
		}
		at.bulk = inBulk(tx)
		at.subject = c.subject
		at.room = stepRows
		if err := at.run(ctx, stages); err != nil {
			return err
		}
		done = at.stage >= len(stages)
		if done {
			_, err = tx.ExecContext(ctx, `DELETE FROM chores WHERE `+this, c.kind, c.subject)
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE chores SET stage = $3, after_id = $4 WHERE `+this,
			c.kind, c.subject, at.stage, at.after)
		return err
	})
	if err != nil {
		return false, fmt.Errorf("%s %s: %w", c.kind, c.subject, err)
	}
	return done, nil
}

func (s *step) run(ctx context.Context, stages []choreStage) error {
	for s.room > 0 && s.stage < len(stages) {
		s.room--
		done, err := stages[s.stage](ctx, s)
		if err != nil {
			return err
		}
		if done {
			s.stage++
			s.after = ""
		}
	}
	return nil
}

// change runs a statement, and counts the rows that it changed.
func (s *step) change(ctx context.Context, statement string, args ...any) (rows int, err error) {
	result, err := s.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, err
	}
	changed, err := result.RowsAffected()
	s.room -= int(changed)
	return int(changed), err
}

// deleteBattle deletes a battle, unless it has more inputs than one step may take. It then deletes some of those.
func (s *step) deleteBattle(ctx context.Context, id string) (gone bool, err error) {
	inputs, err := s.change(ctx, `DELETE FROM inputs WHERE battle_id = $1 AND number IN
		(SELECT number FROM inputs WHERE battle_id = $1 LIMIT $2)`, id, stepRows)
	if err != nil || inputs == stepRows {
		return false, err
	}
	s.room -= battleRows
	_, err = s.ExecContext(ctx, `DELETE FROM battles WHERE id = $1`, id)
	return true, err
}
