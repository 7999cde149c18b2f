package store

import (
	"context"

	"github.com/gunheat/gunheat/bus/job"
)

// EntriesOf lists a user's entries on every ladder, newest first. It begins with the first whose id is less than
// before.
func (s *Records) EntriesOf(ctx context.Context, ownerID string, before int64, limit int) ([]Entry, error) {
	return s.placedEntries(ctx, `WHERE n.owner_id = $1 AND e.id < $2 ORDER BY e.id DESC LIMIT $3`,
		ownerID, before, limit)
}

// SentInput is a message that a user sent to their bot in a battle.
type SentInput struct {
	job.Input
	BattleID string
}

// InputsOf lists the messages that a user has sent to their bots, in order. To get the next page, pass the last
// one as after.
func (s *Records) InputsOf(ctx context.Context, ownerID string, after SentInput, limit int) ([]SentInput, error) {
	return list(ctx, s.db, func(i *SentInput) []any { return append(inputFields(&i.Input), &i.BattleID) },
		`SELECT `+inputColumns+`, battle_id FROM inputs WHERE (battle_id, number) > ($2, $3) AND (battle_id, seat) IN
			(SELECT s.battle_id, s.seat FROM versions v JOIN seats s ON s.version_id = v.id WHERE v.owner_id = $1)
		ORDER BY battle_id, number LIMIT $4`, ownerID, after.BattleID, after.Number, limit)
}
