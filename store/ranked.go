package store

import (
	"context"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/refusal"
)

// refuse turns down a request that the present state rules out.
func refuse(format string, args ...any) error { return refusal.Newf(refusal.Conflict, format, args...) }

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

// rankedEnd is where a battle of a comparison or a tournament stands.
type rankedEnd struct {
	id, state, failure string
	result             frame.Result
}

// rankedEndColumns are those of the battle b.
const rankedEndColumns = `b.id, b.state, b.failure, b.result`

func (e *rankedEnd) columns() []any {
	return []any{&e.id, &e.state, &e.failure, fromJSON{&e.result}}
}

func (e rankedEnd) over() bool { return e.state != Queued && e.state != Running }

// botMissing reports whether one of a battle's bots has been deleted, or has failed to build.
func botMissing(ctx context.Context, q querier, battleID string) (bool, error) {
	return one(ctx, q, scalar[bool], `SELECT EXISTS (SELECT 1 FROM seats s JOIN versions v ON v.id = s.version_id
		WHERE s.battle_id = $1 AND v.state = 'failed')`, battleID)
}

// seatFor returns a seat for a version, and the name of its bot.
func seatFor(ctx context.Context, q querier, versionID string) (seat Seat, name string, err error) {
	seat, err = one(ctx, q, func(s *Seat) []any { return []any{&s.VersionID, &s.State, &name} },
		`SELECT v.id, v.state, b.name FROM versions v JOIN bots b ON b.id = v.bot_id WHERE v.id = $1`, versionID)
	return seat, name, err
}

// eraseFromLadders takes deleted bots' names off the ladders. Their entries leave at the next SyncLadders.
func eraseFromLadders(ctx context.Context, tx *transaction) error {
	_, err := tx.ExecContext(ctx, `UPDATE ladder_entrants SET withdrawn = TRUE, name = 'deleted', name_key = '/' || id
		WHERE name_key <> '/' || id AND id IN (SELECT m.entrant_id FROM ladder_members m JOIN bots b ON b.id = m.bot_id WHERE b.deleted)`)
	return err
}
