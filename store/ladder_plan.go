package store

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

// LadderPlan says how much a ladder is to play.
type LadderPlan struct {
	Season int64
	// Margin is the half-width, in points of APS, of a settled entry's interval.
	Margin float64
	// Battles is how many may be under way at once.
	Battles int
}

// ladderLoad returns the age of each battle that counts against a ladder's allowance, and the entries
// that are in those battles.
func ladderLoad(
	ctx context.Context,
	q timedQuerier,
	ladder league.Ladder,
) (ages []time.Duration, busy map[int64]bool, err error) {
	type side struct {
		battleID, ladder string
		entryID          int64
		began            time.Time
	}
	// CROSS JOIN makes SQLite begin with the few battles that have jobs.
	columns := func(s *side) []any { return []any{&s.battleID, &s.ladder, &s.entryID, fromMillis{&s.began}} }
	sides, err := list(ctx, q, columns, `SELECT b.id, e.ladder, s.entry_id, b.started_at
		FROM battles b CROSS JOIN ladder_sides s CROSS JOIN ladder_entries e
		WHERE b.`+jobUnblocked+` AND b.lane = 'batch' AND b.owner_id = $1
		AND s.battle_id = b.id AND e.id = s.entry_id`, SampleUser)
	busy = map[int64]bool{}
	ageByBattle := map[string]time.Duration{}
	for _, s := range sides {
		itsLadder, _ := league.FindLadder(s.ladder)
		if itsLadder.IsDuel() != ladder.IsDuel() {
			continue
		}
		busy[s.entryID] = true
		ageByBattle[s.battleID] = 0
		if !s.began.IsZero() {
			ageByBattle[s.battleID] = time.UnixMilli(q.now()).Sub(s.began)
		}
	}
	return slices.Collect(maps.Values(ageByBattle)), busy, err
}

// contenders returns a ladder's entries that are not held, and how many more battles it may start.
// If it may start none, the entries are not read.
func contenders(
	ctx context.Context,
	q timedQuerier,
	ladder league.Ladder,
	plan LadderPlan,
) (field []league.Contender, capacity int, err error) {
	ages, busy, err := ladderLoad(ctx, q, ladder)
	if err != nil {
		return nil, 0, err
	}
	capacity = ladder.Capacity(plan.Battles, ages)
	if capacity == 0 {
		return nil, 0, nil
	}
	type entry struct {
		league.Contender
		form league.Form
	}
	columns := func(e *entry) []any { return recordFields(&e.Record, &e.ID, &e.Awaited, &e.form.Failures) }
	entries, err := list(ctx, q, columns, `SELECT e.id, n.owner_id <> $3, e.failures, `+recordColumns+`
		FROM ladder_entries e JOIN ladder_entrants n ON n.id = e.entrant_id
		WHERE e.state = 'ranked' AND e.ladder = $1 AND e.season = $2 ORDER BY e.id`,
		ladder.Name, plan.Season, SampleUser)
	for _, e := range entries {
		if !e.form.Held() {
			e.Busy = busy[e.ID]
			field = append(field, e.Contender)
		}
	}
	return field, capacity, err
}

// PlanLadder adds battles for a ladder's least certain pairings, and reports whether it added any. For a settled
// ladder it takes no lock and writes nothing.
func (s *Store) PlanLadder(ctx context.Context, ladder league.Ladder, plan LadderPlan) (added bool, err error) {
	field, _, err := contenders(ctx, s.db, ladder, plan)
	if err != nil || len(ladder.Neediest(field, plan.Margin)) == 0 {
		return false, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		if _, err := lockLadders(ctx, tx); err != nil {
			return err
		}
		field, capacity, err := contenders(ctx, tx, ladder, plan)
		if err != nil {
			return err
		}
		chance := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
		var taken []int64
		for _, needy := range ladder.Neediest(field, plan.Margin) {
			if capacity == 0 || slices.Contains(taken, needy.ID) {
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
			added = true
			capacity--
			taken = append(taken, seated...)
			for i := range field {
				field[i].Busy = field[i].Busy || slices.Contains(seated, field[i].ID)
			}
		}
		return nil
	})
	return added, err
}

func pairingsOf(ctx context.Context, q querier, entryID int64) (map[int64]league.Pairing, error) {
	rows, err := list(ctx, q, (*pairingWith).columns, `SELECT opponent_id, `+pairingColumns+` FROM ladder_pairings p
		WHERE entry_id = $1`, entryID)
	pairings := make(map[int64]league.Pairing, len(rows))
	for _, row := range rows {
		pairings[row.entryID] = row.Pairing
	}
	return pairings, err
}

func addLadderBattle(ctx context.Context, tx *transaction, ladder league.Ladder, entryIDs []int64) error {
	b := Battle{OwnerID: SampleUser, Kind: KindLadder}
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
			b.Seats = append(b.Seats, seat)
			names[side] = append(names[side], name)
		}
	}
	b.Recipe = ladder.Recipe(recipe.RandomSeed(), names)
	if err := addBattle(ctx, tx, &b); err != nil {
		return err
	}
	for side, id := range entryIDs {
		_, err := tx.ExecContext(ctx, `INSERT INTO ladder_sides (battle_id, side, entry_id) VALUES ($1, $2, $3)`,
			b.ID, side, id)
		if err != nil {
			return err
		}
	}
	return nil
}
