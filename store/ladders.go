package store

import (
	"context"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/storable"
	"github.com/gunheat/gunheat/league"
)

// maxLadders is how many a server may have.
const maxLadders = 50

const selectLadders = `SELECT name, title, sides, min_bots, max_bots, rounds, width, height, fuel_per_tick,
	languages, max_code_size, house_bots, closed FROM ladders `

func ladderFields(l *league.Ladder) []any {
	return []any{
		&l.Name, &l.Title, &l.Sides, &l.MinBots, &l.MaxBots, &l.Rounds, &l.Width, &l.Height, &l.FuelPerTick,
		fromJSON{&l.Languages}, &l.MaxCodeSize, &l.HouseBots, &l.Closed,
	}
}

// Ladders lists the ladders, oldest first.
func (s *Records) Ladders(ctx context.Context) ([]league.Ladder, error) {
	return allLadders(ctx, s.db)
}

func allLadders(ctx context.Context, q querier) ([]league.Ladder, error) {
	return list(ctx, q, ladderFields, selectLadders+`ORDER BY created_at, name`)
}

// LaddersByName returns every ladder.
func (s *Records) LaddersByName(ctx context.Context) (map[string]league.Ladder, error) {
	return laddersByName(ctx, s.db)
}

func laddersByName(ctx context.Context, q querier) (map[string]league.Ladder, error) {
	ladders, err := allLadders(ctx, q)
	byName := map[string]league.Ladder{}
	for _, ladder := range ladders {
		byName[ladder.Name] = ladder
	}
	return byName, err
}

// FindLadder returns the ladder of that name.
func (s *Records) FindLadder(ctx context.Context, name string) (league.Ladder, error) {
	return findLadder(ctx, s.db, name)
}

func findLadder(ctx context.Context, q querier, name string) (league.Ladder, error) {
	return one(ctx, q, ladderFields, selectLadders+`WHERE name = $1`, storable.Text(name))
}

// withLadder changes a ladder under the lock of all ladders. It fails with ErrNotFound if there is no such ladder.
func (s *Records) withLadder(ctx context.Context, name string, work func(*transaction, league.Ladder) error) error {
	return s.transact(ctx, func(tx *transaction) error {
		if _, err := lockLadders(ctx, tx); err != nil {
			return err
		}
		ladder, err := findLadder(ctx, tx, name)
		if err != nil {
			return err
		}
		return work(tx, ladder)
	})
}

// AddLadder stores a new ladder, or fails with a refusal.
func (s *Records) AddLadder(ctx context.Context, ladder league.Ladder) error {
	ladder, err := ladder.Tidy()
	if err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	return s.transact(ctx, func(tx *transaction) error {
		if _, err := lockLadders(ctx, tx); err != nil {
			return err
		}
		others, err := laddersByName(ctx, tx)
		_, taken := others[ladder.Name]
		switch {
		case err != nil:
			return err
		case taken:
			return refuse("there is a ladder named %s already", ladder.Name)
		case len(others) >= maxLadders:
			return refuse("a server may have %d ladders: delete one first", maxLadders)
		}
		return saveLadder(ctx, tx, ladder)
	})
}

func saveLadder(ctx context.Context, tx *transaction, l league.Ladder) error {
	languages, err := toJSON(l.Languages)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO ladders (name, title, sides, min_bots, max_bots, rounds, width, height,
		fuel_per_tick, languages, max_code_size, house_bots, closed, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (name) DO UPDATE SET title = $2, sides = $3, min_bots = $4, max_bots = $5, rounds = $6, width = $7,
		height = $8, fuel_per_tick = $9, languages = $10, max_code_size = $11, house_bots = $12, closed = $13`,
		l.Name, l.Title, l.Sides, l.MinBots, l.MaxBots, l.Rounds, l.Width, l.Height,
		l.FuelPerTick, languages, l.MaxCodeSize, l.HouseBots, l.Closed, tx.now())
	return err
}

// ChangeLadder edits all of a ladder but its name. New rules end the season at once, so no battle under them is
// ever played between the old entries. The new entries appear at the next SyncLadders and SyncHouse.
func (s *Records) ChangeLadder(ctx context.Context, name string, edit func(league.Ladder) league.Ladder) error {
	return s.withLadder(ctx, name, func(tx *transaction, before league.Ladder) error {
		after, err := edit(before).Tidy()
		if err != nil {
			return refusal.New(refusal.Invalid, err.Error())
		}
		why := before.WhyNotInto(after)
		if why != "" {
			return refuse("%s", why)
		}
		if !before.Equal(after.Rules) {
			if err := endSeason(ctx, tx, name); err != nil {
				return err
			}
		}
		return saveLadder(ctx, tx, after)
	})
}

func endSeason(ctx context.Context, tx *transaction, ladder string) error {
	ids, err := list(ctx, tx, scalar[int64],
		`SELECT id FROM ladder_entries WHERE state IN ('ranked', 'parked') AND ladder = $1`, ladder)
	if err != nil {
		return err
	}
	if err := unrank(ctx, tx, ladder, past, ids...); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE ladders SET revision = revision + 1 WHERE name = $1`, ladder)
	return err
}
