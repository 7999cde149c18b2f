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
		_, err := tx.ExecContext(ctx, `UPDATE battles SET state = 'failed', failure = $2, finished_at = $3
			WHERE id = $1`, id, reason, tx.now())
		if err != nil {
			return err
		}
		return reportBattle(ctx, tx, ownerID, outcome, Message{Type: "failed", Battle: id, Reason: reason})
	}
	result, err := toPackedJSON(outcome.Played.Result)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE battles SET state = 'done', result = $2, finished_at = $3 WHERE id = $1`,
		id, result, tx.now())
	if err != nil {
		return err
	}
	if err := keepReplay(ctx, tx, id, outcome.Played); err != nil {
		return err
	}
	return reportBattle(ctx, tx, ownerID, outcome, Message{Type: "result", Battle: id})
}

// reportBattle tells a battle's owner how it ended, unless the battle is ranked. A ladder counts its battle here.
// A comparison or a tournament counts its battles the next time that it advances.
func reportBattle(ctx context.Context, tx *transaction, ownerID string, outcome job.Outcome, m Message) error {
	stored, err := one(ctx, tx, (*storedKind).columns, `SELECT `+storedKindColumns+` FROM battles WHERE id = $1`,
		m.Battle)
	if err != nil {
		return err
	}
	switch stored.kind() {
	case KindLadder:
		return countOnLadder(ctx, tx, m.Battle, outcome)
	case KindContest:
		return nil
	case KindRoom:
		if err := forgetGameLog(ctx, tx, m.Battle); err != nil {
			return err
		}
		return postBattleEnd(ctx, tx, ownerID, outcome, m)
	default:
		return postBattleEnd(ctx, tx, ownerID, outcome, m)
	}
}
