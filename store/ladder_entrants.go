package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/league"
)

// maxEntrants is how many bots or teams one user may have on one ladder.
const maxEntrants = 10

// lockLadders takes the one lock that guards all the ladders, and returns the season. Every change to a ladder
// holds it, so that results, arrivals and departures happen one at a time on Postgres as they do on SQLite.
func lockLadders(ctx context.Context, tx *transaction) (season int64, err error) {
	return lockAndRead(ctx, tx, scalar[int64], `season`, "ladder_state", `TRUE`)
}

// EnterLadder puts a user's bots, leader first, on a ladder under a name, or changes the entrant
// of that name. One that was parked gets a new try. Its entry appears at the next SyncLadders.
func (s *Records) EnterLadder(ctx context.Context, ladder, ownerID, name string, botIDs []string) error {
	name, err := names.Clean(name)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		if _, err := lockLadders(ctx, tx); err != nil {
			return err
		}
		others, err := one(ctx, tx, scalar[int], `SELECT COUNT(*) FROM ladder_entrants
			WHERE owner_id = $1 AND ladder = $2 AND name_key <> $3 AND NOT withdrawn`, ownerID, ladder, nameKey(name))
		if err != nil {
			return err
		}
		if others >= maxEntrants && ownerID != SampleUser {
			return refuse("you may have %d entries on a ladder: withdraw one first", maxEntrants)
		}
		id, err := one(ctx, tx, scalar[string],
			`INSERT INTO ladder_entrants (id, ladder, owner_id, name, name_key, withdrawn)
			VALUES ($1, $2, $3, $4, $5, FALSE)
			ON CONFLICT (owner_id, ladder, name_key) DO UPDATE SET name = $4, withdrawn = FALSE RETURNING id`,
			newID(), ladder, ownerID, name, nameKey(name))
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM ladder_members WHERE entrant_id = $1`, id); err != nil {
			return err
		}
		for seat, botID := range botIDs {
			if err := chooseIfNone(ctx, tx, botID); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, `INSERT INTO ladder_members (entrant_id, seat, bot_id)
				VALUES ($1, $2, $3)`, id, seat, botID)
			if err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx,
			`UPDATE ladder_entries SET state = 'past' WHERE entrant_id = $1 AND state = 'parked'`, id)
		return err
	})
}

// LeaveLadder withdraws an entrant, which keeps its history. Its entry leaves at the next SyncLadders.
func (s *Records) LeaveLadder(ctx context.Context, ladder, ownerID, name string) error {
	found, err := change(ctx, s.writer,
		`UPDATE ladder_entrants SET withdrawn = TRUE WHERE owner_id = $1 AND ladder = $2 AND name_key = $3`,
		ownerID, ladder, nameKey(name))
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// lineup is the versions that an entrant fields on a ladder. versions has their ids, separated by commas.
type lineup struct{ ladder, versions string }

// fitLineups returns the lineup of each entrant that can play, by the entrant's id.
func fitLineups(ctx context.Context, q querier) (map[string]lineup, error) {
	type entrant struct {
		id, ladder  string
		ownerBanned bool
	}
	type row struct {
		entrant
		league.Member
	}
	columns := func(r *row) []any { return []any{&r.id, &r.ladder, &r.ownerBanned, &r.ActiveVersionID, &r.Retired} }
	rows, err := list(ctx, q, columns, `SELECT n.id, n.ladder, u.banned, COALESCE(v.id, ''), b.retired
		FROM ladder_entrants n JOIN users u ON u.id = n.owner_id
		JOIN ladder_members m ON m.entrant_id = n.id JOIN bots b ON b.id = m.bot_id
		LEFT JOIN versions v ON v.bot_id = b.id AND v.number = b.active_version
		WHERE NOT n.withdrawn ORDER BY m.seat`)
	if err != nil {
		return nil, err
	}
	members := map[entrant][]league.Member{}
	for _, r := range rows {
		members[r.entrant] = append(members[r.entrant], r.Member)
	}
	lineups := map[string]lineup{}
	for e, bots := range members {
		versionIDs := league.Lineup(bots, e.ownerBanned)
		if len(versionIDs) > 0 {
			lineups[e.id] = lineup{ladder: e.ladder, versions: strings.Join(versionIDs, ",")}
		}
	}
	return lineups, nil
}

// ladderChanges returns the entries that are out of date, and the lineups that have none.
func ladderChanges(
	ctx context.Context,
	q querier,
	season int64,
) (leaving []int64, arriving map[string]lineup, err error) {
	type entry struct {
		id, season          int64
		entrantID, versions string
	}
	arriving, err = fitLineups(ctx, q)
	entries, listErr := list(ctx, q, func(e *entry) []any { return []any{&e.id, &e.season, &e.entrantID, &e.versions} },
		`SELECT id, season, entrant_id, lineup FROM ladder_entries WHERE state IN ('ranked', 'parked')`)
	for _, e := range entries {
		if e.season >= season && e.versions == arriving[e.entrantID].versions {
			delete(arriving, e.entrantID)
		} else {
			leaving = append(leaving, e.id)
		}
	}
	return leaving, arriving, errors.Join(err, listErr)
}

// SyncLadders gives each entrant an entry for its bots' active versions, and ends all other entries. The entries
// belong to the newest season that any gateway has passed, so an older gateway cannot undo an upgrade.
func (s *Store) SyncLadders(ctx context.Context, season int64) error {
	leaving, arriving, err := ladderChanges(ctx, s.db, season)
	if err != nil || len(leaving)+len(arriving) == 0 {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		newest, err := lockLadders(ctx, tx)
		if err != nil {
			return err
		}
		season = max(season, newest)
		leaving, arriving, err := ladderChanges(ctx, tx, season)
		if err != nil {
			return err
		}
		if err := unrank(ctx, tx, "past", leaving...); err != nil {
			return err
		}
		for _, entrantID := range slices.Sorted(maps.Keys(arriving)) {
			if err := addEntry(ctx, tx, entrantID, arriving[entrantID], season); err != nil {
				return err
			}
		}
		return nil
	})
}

// addEntry puts a lineup on its ladder. One that was there earlier in the season gets its record back.
func addEntry(ctx context.Context, tx *transaction, entrantID string, l lineup, season int64) error {
	earlier, err := one(ctx, tx, scalar[int64], `SELECT id FROM ladder_entries
		WHERE entrant_id = $1 AND lineup = $2 AND season = $3 ORDER BY id DESC LIMIT 1`, entrantID, l.versions, season)
	if err == nil {
		return rankAgain(ctx, tx, earlier)
	}
	if !errors.Is(err, ErrNotFound) {
		return err
	}
	id, err := one(ctx, tx, scalar[int64], `UPDATE ladder_state SET season = $1, last_entry = last_entry + 1
		RETURNING last_entry`, season)
	if err != nil {
		return err
	}
	leader, _, _ := strings.Cut(l.versions, ",")
	_, err = tx.ExecContext(ctx,
		`INSERT INTO ladder_entries (id, entrant_id, ladder, season, lineup, version_id, state, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, 'ranked', $7)`, id, entrantID, l.ladder, season, l.versions, leader, tx.now())
	return err
}
