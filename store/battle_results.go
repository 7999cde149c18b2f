package store

import (
	"context"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/storable"
)

// finishBattle writes a battle's result or failure, and tells its owner.
func finishBattle(ctx context.Context, tx *transaction, id, ownerID string, outcome job.Outcome) error {
	if outcome.Played == nil {
		reason := storable.Text(outcome.Failure)
		if _, err := tx.ExecContext(ctx, `UPDATE battles SET state = 'failed', failure = $2, finished_at = $3 WHERE id = $1`, id, reason, tx.now()); err != nil {
			return err
		}
		return reportBattle(ctx, tx, ownerID, outcome, Message{Type: "failed", Battle: id, Reason: reason})
	}
	result, err := toPackedJSON(outcome.Played.Result)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE battles SET state = 'done', result = $2, finished_at = $3 WHERE id = $1`, id, result, tx.now()); err != nil {
		return err
	}
	if err := keepReplay(ctx, tx, id, outcome.Played); err != nil {
		return err
	}
	return reportBattle(ctx, tx, ownerID, outcome, Message{Type: "result", Battle: id})
}

// reportBattle tells a battle's owner how it ended. A ranked battle is one of thousands, so it is
// counted instead: here by a ladder, and by a comparison or a tournament when that next advances.
func reportBattle(ctx context.Context, tx *transaction, ownerID string, outcome job.Outcome, m Message) error {
	ranked, err := one(ctx, tx, scalar[bool], `SELECT ranked FROM battles WHERE id = $1`, m.Battle)
	switch {
	case err != nil:
		return err
	case !ranked:
		return postBattleEnd(ctx, tx, ownerID, outcome, m)
	case ownerID == SampleUser:
		return countOnLadder(ctx, tx, m.Battle, outcome)
	}
	return err
}
