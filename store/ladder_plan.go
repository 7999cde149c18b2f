package store

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

const (
	// After slowBattle, a duel no longer keeps the ladder's other entries waiting, for up to
	// maxSlowBattles such battles at a time.
	slowBattle     = 15 * time.Second
	maxSlowBattles = 2
)

// LadderPlan says how much a ladder is to play.
type LadderPlan struct {
	Season int64
	// Margin is the half-width, in points of APS, of a settled entry's interval.
	Margin float64
	// Battles is how many may be under way at once.
	Battles int
}

// contenders returns a ladder's entries that are not held, and how many more battles it has room for.
// If it has none, the entries are not read.
func contenders(ctx context.Context, q timedQuerier, ladder string, plan LadderPlan) (field []league.Contender, room int, err error) {
	type side struct {
		battleID string
		entryID  int64
		began    time.Time
	}
	// Melees and team battles are long, so they share one allowance and leave room for duels.
	// CROSS JOIN makes SQLite begin with the few battles that have jobs.
	sides, err := list(ctx, q, func(s *side) []any { return []any{&s.battleID, &s.entryID, fromMillis{&s.began}} },
		`SELECT b.id, s.entry_id, b.started_at FROM battles b CROSS JOIN ladder_sides s CROSS JOIN ladder_entries e
		WHERE b.`+jobUnblocked+` AND b.lane = 'batch' AND b.owner_id = $1 AND s.battle_id = b.id AND e.id = s.entry_id
		AND (e.ladder = 'duel') = CAST($2 AS BOOLEAN)`, SampleUser, ladder == "duel")
	busy, all, slow := map[int64]bool{}, map[string]bool{}, map[string]bool{}
	for _, s := range sides {
		busy[s.entryID], all[s.battleID] = true, true
		if ladder == "duel" && !s.began.IsZero() && q.now()-s.began.UnixMilli() > slowBattle.Milliseconds() {
			slow[s.battleID] = true
		}
	}
	if room = plan.Battles - len(all) + min(len(slow), maxSlowBattles); err != nil || room <= 0 {
		return nil, 0, err
	}
	field, err = list(ctx, q, func(c *league.Contender) []any { return recordFields(&c.Record, &c.ID, &c.Awaited) },
		`SELECT e.id, n.owner_id <> $3, `+recordColumns+` FROM ladder_entries e JOIN ladder_entrants n ON n.id = e.entrant_id
		WHERE e.state = 'ranked' AND e.ladder = $1 AND e.season = $2 AND e.failures < $4 ORDER BY e.id`,
		ladder, plan.Season, SampleUser, league.MaxFailures)
	for i := range field {
		field[i].Busy = busy[field[i].ID]
	}
	return field, room, err
}

// PlanLadder holds jobs for a ladder's least certain pairings, and reports whether there were any.
// A settled ladder is only read.
func (s *Store) PlanLadder(ctx context.Context, ladder league.Ladder, plan LadderPlan) (added bool, err error) {
	if field, _, err := contenders(ctx, s.db, ladder.Name, plan); err != nil || len(ladder.Neediest(field, plan.Margin)) == 0 {
		return false, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		if _, err := lockLadders(ctx, tx); err != nil {
			return err
		}
		field, room, err := contenders(ctx, tx, ladder.Name, plan)
		if err != nil {
			return err
		}
		chance := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
		var taken []int64
		for _, needy := range ladder.Neediest(field, plan.Margin) {
			if room == 0 || slices.Contains(taken, needy.ID) {
				continue
			}
			pairings, err := pairingsOf(ctx, tx, needy.ID)
			if err != nil {
				return err
			}
			seated := ladder.Pair(needy.ID, pairings, field, chance)
			if seated == nil {
				continue
			}
			if err := addLadderBattle(ctx, tx, ladder, seated); err != nil {
				return err
			}
			added, room, taken = true, room-1, append(taken, seated...)
			for i := range field {
				field[i].Busy = field[i].Busy || slices.Contains(seated, field[i].ID)
			}
		}
		return nil
	})
	return added, err
}

func pairingsOf(ctx context.Context, q querier, entryID int64) (map[int64]league.Pairing, error) {
	rows, err := list(ctx, q, (*pairingWith).columns, `SELECT opponent_id, `+pairingColumns+` FROM ladder_pairings p WHERE entry_id = $1`, entryID)
	pairings := make(map[int64]league.Pairing, len(rows))
	for _, row := range rows {
		pairings[row.entryID] = row.Pairing
	}
	return pairings, err
}

func addLadderBattle(ctx context.Context, tx *transaction, ladder league.Ladder, entryIDs []int64) error {
	b := Battle{OwnerID: SampleUser, Batch: true, Ranked: true}
	names := make([][]string, len(entryIDs))
	for side, id := range entryIDs {
		versions, err := one(ctx, tx, scalar[string], `SELECT lineup FROM ladder_entries WHERE id = $1`, id)
		if err != nil {
			return err
		}
		for versionID := range strings.SplitSeq(versions, ",") {
			seat, name, err := seatFor(ctx, tx, versionID)
			if err != nil || seat.State != Ready {
				return err // A bot has just been deleted, and its entry is about to leave.
			}
			b.Seats, names[side] = append(b.Seats, seat), append(names[side], name)
		}
	}
	b.Recipe = ladder.Recipe(recipe.RandomSeed(), names)
	if err := addBattle(ctx, tx, &b); err != nil {
		return err
	}
	for side, id := range entryIDs {
		if _, err := tx.ExecContext(ctx, `INSERT INTO ladder_sides (battle_id, side, entry_id) VALUES ($1, $2, $3)`, b.ID, side, id); err != nil {
			return err
		}
	}
	return nil
}
