package store

import (
	"context"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

// AdvanceComparison counts the battles that have ended. Then it either ends the comparison, or adds battles until
// window of them are under way. It locks the comparison's row, so any gateway may call it at any time.
func (s *Store) AdvanceComparison(ctx context.Context, id string, window int) (a Advance, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		c, err := lockAndRead(ctx, tx, (*Comparison).columns, comparisonColumns,
			"comparisons", `id = $1 AND state = 'running'`, id)
		if err != nil {
			return err
		}
		a.OwnerID = c.OwnerID
		open, err := collectBouts(ctx, tx, c)
		if err != nil {
			return err
		}
		if open.failure == "" && len(open.again) == 0 && len(open.playing) >= window {
			return nil
		}
		found, err := findings(ctx, tx, c)
		if err != nil {
			return err
		}
		if found.Done() || open.failure != "" {
			a.Surplus = open.playing
			return endComparison(ctx, tx, c, found, open.failure)
		}
		a.Added, err = addBouts(ctx, tx, c, open.again, window-len(open.playing))
		return err
	})
	return a, err
}

// storedBout is one of a comparison's battles that has no share yet.
type storedBout struct {
	rankedEnd
	number, failures int
}

// openBouts are those of a comparison's battles that it has asked for, and cannot count yet.
type openBouts struct {
	// playing has the ids of the battles that have not ended.
	playing []string
	// again has those that are to be played again.
	again []storedBout
	// failure says why the comparison cannot go on, if it cannot.
	failure string
}

// collectBouts counts the battles that have a result, and sorts the others by league.Judge.
func collectBouts(ctx context.Context, tx *transaction, c Comparison) (open openBouts, err error) {
	bouts, err := list(ctx, tx, func(b *storedBout) []any { return append(b.columns(), &b.number, &b.failures) },
		`SELECT `+rankedEndColumns+`, c.number, c.failures
		FROM comparison_battles c JOIN battles b ON b.id = c.battle_id
		WHERE c.comparison_id = $1 AND c.share IS NULL ORDER BY c.number`, c.ID)
	if err != nil {
		return open, err
	}
	for _, b := range bouts {
		if !b.over() {
			open.playing = append(open.playing, b.id)
			continue
		}
		ending := league.Ending{Played: b.state == Done, Cancelled: b.state == Cancelled, EarlierFailures: b.failures}
		if b.state == Failed {
			ending.BotMissing, err = botMissing(ctx, tx, b.id)
			if err != nil {
				return open, err
			}
		}
		switch league.Judge(ending) {
		case league.Count:
			if err := countBout(ctx, tx, c, b.number, b.result); err != nil {
				return open, err
			}
		case league.Repeat:
			open.again = append(open.again, b)
		case league.Retry:
			b.failures++
			open.again = append(open.again, b)
		case league.Hold:
			open.failure = league.WhyHeld(b.failure)
		case league.Forfeit:
			open.failure = b.failure
		}
	}
	return open, nil
}

func countBout(ctx context.Context, tx *transaction, c Comparison, number int, result frame.Result) error {
	bout := c.Plan.Bout(number)
	troubles := league.TroublesOf(result)
	own, opponent := troubles[bout.Seat], troubles[1-bout.Seat]
	_, err := tx.ExecContext(ctx, `UPDATE comparison_battles SET share = $3,
		faults = $4, skipped_ticks = $5, opponent_faults = $6, opponent_skipped_ticks = $7
		WHERE comparison_id = $1 AND number = $2`, c.ID, number, bout.Share(league.Sides(result)),
		own.Faults, own.SkippedTicks, opponent.Faults, opponent.SkippedTicks)
	return err
}

// addBouts adds the battles that are to be played again, and then new ones until it has added count in all.
func addBouts(
	ctx context.Context,
	tx *transaction,
	c Comparison,
	bouts []storedBout,
	count int,
) (added bool, err error) {
	next, err := one(ctx, tx, scalar[int],
		`SELECT COALESCE(MAX(number) + 1, 0) FROM comparison_battles WHERE comparison_id = $1`, c.ID)
	if err != nil {
		return false, err
	}
	for number := next; number < c.Plan.Battles() && len(bouts) < count; number++ {
		bouts = append(bouts, storedBout{number: number})
	}
	for _, b := range bouts {
		if err := addBout(ctx, tx, c, b.number, b.failures); err != nil {
			return false, err
		}
	}
	return len(bouts) > 0, nil
}

func addBout(ctx context.Context, tx *transaction, c Comparison, number, failures int) error {
	bout := c.Plan.Bout(number)
	version := c.Old
	if bout.New {
		version = c.New
	}
	// A bot can read its own name, so both versions have the same one.
	version.Name = c.New.Name
	b := Battle{OwnerID: c.OwnerID, Kind: KindContest, Recipe: c.Recipe}
	b.Recipe.Seed = bout.Seed
	b.Recipe.Seats = nil
	for _, contestant := range league.Seated(bout, version, c.Against[bout.Opponent]) {
		seat, _, err := seatFor(ctx, tx, contestant.VersionID)
		if err != nil {
			return err
		}
		b.Seats = append(b.Seats, seat)
		b.Recipe.Seats = append(b.Recipe.Seats, recipe.Seat{Name: contestant.Name})
	}
	if err := addBattle(ctx, tx, &b); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO comparison_battles (comparison_id, number, battle_id, failures)
		VALUES ($1, $2, $3, $4) ON CONFLICT (comparison_id, number) DO UPDATE SET battle_id = $3, failures = $4`,
		c.ID, number, b.ID, failures)
	return err
}

// endComparison stores the comparison's final state, and tells its owner. A comparison that has reached its
// verdict counts as done even if a later battle failed.
func endComparison(ctx context.Context, tx *transaction, c Comparison, found *league.Comparison, failure string) error {
	m := Message{Type: "comparison", Comparison: c.ID, Version: c.New.Version, State: Failed, Reason: failure}
	if found.Done() {
		m.State = Done
		m.Reason = ""
		m.Verdict = found.Report().Verdict
	}
	_, err := tx.ExecContext(ctx, `UPDATE comparisons SET state = $2, failure = $3 WHERE id = $1`,
		c.ID, m.State, m.Reason)
	if err != nil {
		return err
	}
	for i, contestant := range append([]Contestant{c.New}, c.Against...) {
		botID, err := one(ctx, tx, scalar[string], `SELECT bot_id FROM versions WHERE id = $1`, contestant.VersionID)
		switch {
		case err != nil:
			return err
		case i == 0:
			m.BotID = botID
		default:
			m.RivalIDs = append(m.RivalIDs, botID)
		}
	}
	return post(ctx, tx, c.OwnerID, m)
}
