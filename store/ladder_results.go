package store

import (
	"context"
	"fmt"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
)

// recordColumns are those of the entry e, and pairingColumns those of the pairing p.
const (
	recordColumns  = `e.pairings, e.battles, e.share, e.wins, e.survival, e.squares, e.variance`
	pairingColumns = `p.battles, p.share, p.squares, p.wins, p.survival`
)

func recordFields(r *league.Record, before ...any) []any {
	return append(before, &r.Pairings, &r.Battles, &r.Share, &r.Wins, &r.Survival, &r.Squares, &r.Variance)
}

func pairingFields(p *league.Pairing, before ...any) []any {
	return append(before, &p.Battles, &p.Share, &p.Squares, &p.Wins, &p.Survival)
}

func shiftRecord(ctx context.Context, tx *transaction, entryID int64, by league.Record) error {
	_, err := tx.ExecContext(ctx,
		`UPDATE ladder_entries SET pairings = pairings + $2, battles = battles + $3, share = share + $4,
		wins = wins + $5, survival = survival + $6, squares = squares + $7, variance = variance + $8 WHERE id = $1`,
		entryID, by.Pairings, by.Battles, by.Share, by.Wins, by.Survival, by.Squares, by.Variance)
	return err
}

// ladderSide is an entry in a battle.
type ladderSide struct {
	entryID, season, battles int64
	ladder, state            string
	form                     league.Form
}

func (s *ladderSide) columns() []any {
	return []any{
		&s.entryID, &s.season, &s.battles, &s.ladder, &s.state, &s.form.Strikes, &s.form.Failures,
	}
}

// countOnLadder adds a battle's outcome to its entries' records. It runs in the transaction that ends the battle,
// so each result counts exactly once.
func countOnLadder(ctx context.Context, tx *transaction, battleID string, outcome job.Outcome) error {
	if _, err := lockLadders(ctx, tx); err != nil {
		return err
	}
	entries, err := list(ctx, tx, (*ladderSide).columns,
		`SELECT e.id, e.season, e.battles, e.ladder, e.state, e.strikes, e.failures
		FROM ladder_sides s JOIN ladder_entries e ON e.id = s.entry_id WHERE s.battle_id = $1 ORDER BY s.side`,
		battleID)
	if err != nil || len(entries) == 0 {
		return err
	}
	if outcome.Played == nil {
		return noteFailure(ctx, tx, battleID, entries, outcome)
	}
	sides := league.Sides(outcome.Played.Result)
	if len(sides) != len(entries) {
		return fmt.Errorf("a result has %d sides for %d entries", len(sides), len(entries))
	}
	if err := noteDuration(ctx, tx, battleID); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO ladder_meetings (battle_id, entry_id, opponent_id)
		SELECT s.battle_id, s.entry_id, o.entry_id FROM ladder_sides s JOIN ladder_sides o ON o.battle_id = s.battle_id
		WHERE s.battle_id = $1 AND o.entry_id > s.entry_id`, battleID)
	if err != nil {
		return err
	}
	season := league.Season(outcome.Played.Result.Versions)
	for i, entry := range entries {
		var shift league.Record
		for j, opponent := range entries {
			if i == j || entry.season != season || opponent.season != season {
				continue
			}
			before, after, err := countPairing(ctx, tx, entry.entryID, opponent.entryID, sides[i], sides[j])
			if err != nil {
				return err
			}
			// A pairing with an entry that has left is kept, and counts again if that entry returns.
			if entry.state == Ranked && opponent.state == Ranked {
				shift.Exclude(before)
				shift.Include(after)
			}
		}
		if err := shiftRecord(ctx, tx, entry.entryID, shift); err != nil {
			return err
		}
	}
	for i, entry := range entries {
		if err := noteResult(ctx, tx, battleID, entry, sides[i]); err != nil {
			return err
		}
	}
	return nil
}

// noteDuration keeps a battle's duration for those of its entries that have had none shorter.
func noteDuration(ctx context.Context, tx *transaction, battleID string) error {
	millis, err := one(ctx, tx, scalar[int64],
		`SELECT COALESCE(finished_at - started_at, 0) FROM battles WHERE id = $1`, battleID)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE ladder_entries SET quickest = $2 WHERE (quickest = 0 OR quickest > $2)
		AND id IN (SELECT entry_id FROM ladder_sides WHERE battle_id = $1)`, battleID, max(millis, 1))
	return err
}

// countPairing adds a result to one entry's pairing with another.
func countPairing(
	ctx context.Context, tx *transaction, entryID, opponentID int64, own, other league.Side,
) (before, after league.Pairing, err error) {
	before, err = one(ctx, tx, func(p *league.Pairing) []any { return pairingFields(p) },
		`SELECT `+pairingColumns+` FROM ladder_pairings p WHERE entry_id = $1 AND opponent_id = $2`,
		entryID, opponentID)
	if MissingAs(err, nil) != nil {
		return before, after, err
	}
	after = before
	after.Add(own, other)
	_, err = tx.ExecContext(ctx,
		`INSERT INTO ladder_pairings (entry_id, opponent_id, battles, share, squares, wins, survival)
		VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (entry_id, opponent_id)
		DO UPDATE SET battles = $3, share = $4, squares = $5, wins = $6, survival = $7`,
		entryID, opponentID, after.Battles, after.Share, after.Squares, after.Wins, after.Survival)
	return before, after, err
}

// unrank moves some of a ladder's entries to another state. An entry that was ranked keeps its last place and
// record, and its results stop counting in the other entries' records.
func unrank(ctx context.Context, tx *transaction, ladder, state string, ids ...int64) error {
	table, err := ladderTable(ctx, tx, ladder)
	if err != nil {
		return err
	}
	rows := inBulk(tx)
	leaves := map[int64]bool{}
	for _, id := range ids {
		leaves[id] = true
		_, err := rows.ExecContext(ctx, `UPDATE ladder_entries SET state = $2 WHERE id = $1`, id, state)
		if err != nil {
			return err
		}
	}
	var wereRanked []int64
	for _, e := range table {
		if !leaves[e.ID] {
			continue
		}
		wereRanked = append(wereRanked, e.ID)
		_, err := rows.ExecContext(ctx, `UPDATE ladder_entries SET place = $2, opponents = $3 WHERE id = $1`,
			e.ID, e.Place, e.Opponents)
		if err != nil {
			return err
		}
	}
	if len(wereRanked) == len(table) {
		return nil // No record is left to change.
	}
	for _, id := range wereRanked {
		if err := shiftOpponents(ctx, tx, id, (*league.Record).Exclude); err != nil {
			return err
		}
	}
	return nil
}

// pairingWith is a pairing, and one of its two entries.
type pairingWith struct {
	entryID int64
	league.Pairing
}

func (p *pairingWith) columns() []any { return pairingFields(&p.Pairing, &p.entryID) }

// shiftOpponents includes an entry in the records of the ranked entries that have met it, or excludes it.
func shiftOpponents(ctx context.Context, tx *transaction, id int64, apply func(*league.Record, league.Pairing)) error {
	pairings, err := list(ctx, tx, (*pairingWith).columns, `SELECT e.id, `+pairingColumns+`
		FROM ladder_pairings p CROSS JOIN ladder_entries e
		WHERE p.opponent_id = $1 AND e.id = p.entry_id AND e.state = 'ranked'`, id)
	for _, p := range pairings {
		var shift league.Record
		apply(&shift, p.Pairing)
		if err := shiftRecord(ctx, tx, p.entryID, shift); err != nil {
			return err
		}
	}
	return err
}

// rankAgain undoes unrank. The entry's record is its pairings with those who are ranked now.
func rankAgain(ctx context.Context, tx *transaction, id int64) error {
	_, err := tx.ExecContext(ctx, `UPDATE ladder_entries SET state = 'ranked', reason = '', strikes = 0, failures = 0,
		place = 0, pairings = 0, battles = 0, share = 0, wins = 0, survival = 0, squares = 0, variance = 0
		WHERE id = $1`, id)
	if err != nil {
		return err
	}
	pairings, err := list(ctx, tx, (*pairingWith).columns, `SELECT e.id, `+pairingColumns+` FROM ladder_pairings p
		JOIN ladder_entries e ON e.id = p.opponent_id WHERE p.entry_id = $1 AND e.state = 'ranked'`, id)
	if err != nil {
		return err
	}
	var record league.Record
	for _, p := range pairings {
		record.Include(p.Pairing)
	}
	if err := shiftRecord(ctx, tx, id, record); err != nil {
		return err
	}
	return shiftOpponents(ctx, tx, id, (*league.Record).Include)
}
