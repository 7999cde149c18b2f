package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
)

// maxStrikes is how many battles in a row an entry may spoil before it is parked.
const maxStrikes = 3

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
	_, err := tx.ExecContext(ctx, `UPDATE ladder_entries SET pairings = pairings + $2, battles = battles + $3, share = share + $4,
		wins = wins + $5, survival = survival + $6, squares = squares + $7, variance = variance + $8 WHERE id = $1`,
		entryID, by.Pairings, by.Battles, by.Share, by.Wins, by.Survival, by.Squares, by.Variance)
	return err
}

// ladderSide is an entry in a battle.
type ladderSide struct {
	entryID, season, battles int64
	state, lineup            string
}

// countOnLadder runs in the one transaction that ends a battle, so each result counts once.
func countOnLadder(ctx context.Context, tx *transaction, battleID string, outcome job.Outcome) error {
	if _, err := lockLadders(ctx, tx); err != nil {
		return err
	}
	entries, err := list(ctx, tx, func(s *ladderSide) []any { return []any{&s.entryID, &s.season, &s.battles, &s.state, &s.lineup} },
		`SELECT e.id, e.season, e.battles, e.state, e.lineup FROM ladder_sides s JOIN ladder_entries e ON e.id = s.entry_id
		WHERE s.battle_id = $1 ORDER BY s.side`, battleID)
	if err != nil || len(entries) == 0 {
		return err
	}
	if outcome.Played == nil {
		return blame(ctx, tx, battleID, entries, outcome)
	}
	sides := league.Sides(outcome.Played.Result)
	if len(sides) != len(entries) {
		return fmt.Errorf("a result has %d sides for %d entries", len(sides), len(entries))
	}
	counts := func(e ladderSide) bool {
		return e.state == Ranked && e.season == league.Season(outcome.Played.Result.Versions)
	}
	for i, entry := range entries {
		var shift league.Record
		for j, opponent := range entries {
			if i != j && counts(entry) && counts(opponent) {
				if err := countPairing(ctx, tx, entry.entryID, opponent.entryID, sides[i], sides[j], &shift); err != nil {
					return err
				}
			}
		}
		if err := shiftRecord(ctx, tx, entry.entryID, shift); err != nil {
			return err
		}
	}
	for i, entry := range entries {
		if err := judgeConduct(ctx, tx, battleID, entry.entryID, sides[i].Broken); err != nil {
			return err
		}
	}
	return nil
}

func countPairing(ctx context.Context, tx *transaction, entryID, opponentID int64, own, other league.Side, shift *league.Record) error {
	p, err := one(ctx, tx, func(p *league.Pairing) []any { return pairingFields(p) },
		`SELECT `+pairingColumns+` FROM ladder_pairings p WHERE entry_id = $1 AND opponent_id = $2`, entryID, opponentID)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	shift.Exclude(p)
	p.Add(own, other)
	shift.Include(p)
	_, err = tx.ExecContext(ctx, `INSERT INTO ladder_pairings (entry_id, opponent_id, battles, share, squares, wins, survival) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (entry_id, opponent_id) DO UPDATE SET battles = $3, share = $4, squares = $5, wins = $6, survival = $7`,
		entryID, opponentID, p.Battles, p.Share, p.Squares, p.Wins, p.Survival)
	return err
}

// judgeConduct words a fault without its text, since anyone can read why an entry is parked.
func judgeConduct(ctx context.Context, tx *transaction, battleID string, entryID int64, broken *frame.Fault) error {
	if broken == nil {
		_, err := tx.ExecContext(ctx, `UPDATE ladder_entries SET strikes = 0 WHERE id = $1 AND strikes > 0`, entryID)
		return err
	}
	fault := "crashed"
	if broken.Kind == frame.FuelFault {
		fault = "ran out of fuel"
	}
	return strike(ctx, tx, battleID, entryID, 1, fmt.Sprintf("it %s in every round of %d battles in a row", fault, maxStrikes))
}

// blame finds the entry that made a battle fail. If the worker names none, it suspects the least proven.
func blame(ctx context.Context, tx *transaction, battleID string, entries []ladderSide, outcome job.Outcome) error {
	seats := 0
	for _, e := range entries {
		if seats += strings.Count(e.lineup, ",") + 1; outcome.Culprit != nil && *outcome.Culprit < seats {
			return strike(ctx, tx, battleID, e.entryID, maxStrikes, "it computed so much that a battle reached this server's limit of CPU time")
		}
	}
	if slices.ContainsFunc(entries, func(e ladderSide) bool { return e.state != Ranked }) {
		return nil // Deleting a bot fails its battles.
	}
	suspect := slices.MinFunc(entries, func(a, b ladderSide) int {
		return cmp.Or(cmp.Compare(a.battles, b.battles), cmp.Compare(b.entryID, a.entryID))
	})
	return strike(ctx, tx, battleID, suspect.entryID, 1, fmt.Sprintf("%d of its battles in a row failed: %s", maxStrikes, storable(outcome.Failure)))
}

func strike(ctx context.Context, tx *transaction, battleID string, entryID int64, strikes int, reason string) error {
	total, err := one(ctx, tx, scalar[int], `UPDATE ladder_entries SET strikes = strikes + $2 WHERE id = $1 AND state = 'ranked' RETURNING strikes`, entryID, strikes)
	if errors.Is(err, ErrNotFound) || err == nil && total < maxStrikes {
		return nil
	}
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE ladder_entries SET reason = $2 WHERE id = $1`, entryID, reason); err != nil {
		return err
	}
	if err := unrank(ctx, tx, Parked, entryID); err != nil {
		return err
	}
	e, err := one(ctx, tx, (*Entry).columns, selectEntries+`WHERE e.id = $1`, entryID)
	if err != nil {
		return err
	}
	return post(ctx, tx, e.OwnerID, Message{Type: "parked", Battle: battleID, Bot: e.Bot, Version: e.Version, Ladder: e.Ladder, Reason: reason})
}

// unrank gives entries another state. Those that were ranked keep their last place and record,
// and stop counting in the others'.
func unrank(ctx context.Context, tx *transaction, state string, ids ...int64) error {
	var wereRanked []int64
	for _, ladder := range league.Ladders {
		table, err := ladderTable(ctx, tx, ladder.Name)
		if err != nil {
			return err
		}
		for _, e := range table {
			if !slices.Contains(ids, e.ID) {
				continue
			}
			wereRanked = append(wereRanked, e.ID)
			if _, err := tx.ExecContext(ctx, `UPDATE ladder_entries SET place = $2, opponents = $3 WHERE id = $1`, e.ID, e.Place, e.Opponents); err != nil {
				return err
			}
		}
	}
	for _, id := range ids {
		if _, err := tx.ExecContext(ctx, `UPDATE ladder_entries SET state = $2 WHERE id = $1`, id, state); err != nil {
			return err
		}
	}
	for _, id := range wereRanked {
		if err := forgetOpponent(ctx, tx, id); err != nil {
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

func forgetOpponent(ctx context.Context, tx *transaction, id int64) error {
	pairings, err := list(ctx, tx, (*pairingWith).columns, `SELECT e.id, `+pairingColumns+` FROM ladder_entries e
		JOIN ladder_pairings p ON p.entry_id = e.id AND p.opponent_id = $1 WHERE e.state = 'ranked'`, id)
	for _, p := range pairings {
		var shift league.Record
		shift.Exclude(p.Pairing)
		if err := shiftRecord(ctx, tx, p.entryID, shift); err != nil {
			return err
		}
	}
	return err
}
