package store

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

// maxRunningComparisons is for each user. They share that user's turns, so more would be no faster.
const maxRunningComparisons = 3

// Contestant is a version in a comparison.
type Contestant struct {
	VersionID string `json:"versionId"`
	// Bot is owner/name, and Name is what its seat is called.
	Bot     string `json:"bot"`
	Name    string `json:"name"`
	Version int    `json:"version"`
}

// Terms decide every battle of a comparison.
type Terms struct {
	Plan    league.Plan   `json:"plan"`
	Recipe  recipe.Recipe `json:"recipe"`
	Old     Contestant    `json:"old"`
	New     Contestant    `json:"new"`
	Against []Contestant  `json:"against"`
}

// Comparison is a stored comparison. Its State is Running, Done, Failed or Cancelled.
type Comparison struct {
	ID, OwnerID string
	Terms
	State, Failure string
	CreatedAt      time.Time
}

const comparisonColumns = `id, owner_id, terms, state, failure, created_at`

func (c *Comparison) columns() []any {
	return []any{&c.ID, &c.OwnerID, fromJSON{&c.Terms}, &c.State, &c.Failure, fromMillis{&c.CreatedAt}}
}

// AddComparison stores a comparison, whose battles AdvanceComparison asks for.
func (s *Store) AddComparison(ctx context.Context, ownerID string, terms Terms) (c Comparison, err error) {
	text, err := toJSON(terms)
	if err != nil {
		return c, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		running, err := countForUser(ctx, tx, ownerID, `comparisons WHERE owner_id = $1 AND state = 'running'`)
		if err != nil {
			return err
		}
		if running >= maxRunningComparisons {
			return refuse("you may have %d comparisons running: wait for one, or stop it", maxRunningComparisons)
		}
		c, err = one(ctx, tx, (*Comparison).columns, `INSERT INTO comparisons (id, owner_id, terms, state, created_at)
			VALUES ($1, $2, $3, 'running', $4) RETURNING `+comparisonColumns, newID(), ownerID, text, s.now())
		return err
	})
	return c, err
}

// countForUser counts rows under the user's lock, so that two requests cannot both pass a limit.
func countForUser(ctx context.Context, tx *transaction, userID, rows string) (int, error) {
	if _, err := tx.ExecContext(ctx, `UPDATE users SET mailbox_seq = mailbox_seq WHERE id = $1`, userID); err != nil {
		return 0, err
	}
	return one(ctx, tx, scalar[int], `SELECT COUNT(*) FROM `+rows, userID)
}

// Comparison returns a comparison by its id.
func (s *Store) Comparison(ctx context.Context, id string) (Comparison, error) {
	return one(ctx, s.db, (*Comparison).columns, `SELECT `+comparisonColumns+` FROM comparisons WHERE id = $1`, storable(id))
}

// ComparisonsOf lists a user's comparisons, newest first.
func (s *Store) ComparisonsOf(ctx context.Context, ownerID string, page Page) ([]Comparison, error) {
	return list(ctx, s.db, (*Comparison).columns, `SELECT `+comparisonColumns+` FROM comparisons WHERE owner_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3`,
		ownerID, page.before(), page.Limit)
}

// RunningComparisons lists the ids of those that need advancing.
func (s *Store) RunningComparisons(ctx context.Context) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM comparisons WHERE state = 'running'`)
}

// Findings adds up a comparison's battles so far.
func (s *Store) Findings(ctx context.Context, c Comparison) (*league.Comparison, error) {
	return findings(ctx, s.db, c)
}

func findings(ctx context.Context, q querier, c Comparison) (*league.Comparison, error) {
	type played struct {
		number int
		share  float64
	}
	battles, err := list(ctx, q, func(p *played) []any { return []any{&p.number, &p.share} },
		`SELECT number, share FROM comparison_battles WHERE comparison_id = $1 AND share IS NOT NULL ORDER BY number`, c.ID)
	found := league.Compare(c.Plan)
	for _, b := range battles {
		found.Add(b.number, b.share)
	}
	return found, err
}

// BoutToken returns the watch token of one of a comparison's battles.
func (s *Store) BoutToken(ctx context.Context, comparisonID string, number int) (string, error) {
	return one(ctx, s.db, scalar[string], `SELECT b.watch_token FROM comparison_battles c JOIN battles b ON b.id = c.battle_id
		WHERE c.comparison_id = $1 AND c.number = $2`, comparisonID, number)
}

// Advance is what a step of a comparison or a tournament leaves for its caller to do.
type Advance struct {
	OwnerID string
	// Added says that there are new battles to offer, and Ended that the owner has a message.
	Added, Ended bool
	// Surplus lists the ids of battles to cancel.
	Surplus []string
}

// StopComparison cancels a running comparison, which keeps what it has found.
func (s *Store) StopComparison(ctx context.Context, c Comparison) (a Advance, err error) {
	stopped, err := change(ctx, s.writer, `UPDATE comparisons SET state = 'cancelled' WHERE id = $1 AND state = 'running'`, c.ID)
	if err == nil && !stopped {
		return a, refuse("the comparison has already ended")
	}
	surplus, listErr := list(ctx, s.db, scalar[string], `SELECT battle_id FROM comparison_battles WHERE comparison_id = $1 AND share IS NULL`, c.ID)
	return Advance{OwnerID: c.OwnerID, Surplus: surplus}, errors.Join(err, listErr)
}

// AdvanceComparison counts the battles that have ended. Then it ends the comparison, or holds jobs
// for its next battles until so many are under way. Gateways take turns under its row's lock.
func (s *Store) AdvanceComparison(ctx context.Context, id string, window int) (a Advance, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		c, err := one(ctx, tx, (*Comparison).columns, `UPDATE comparisons SET state = state WHERE id = $1 AND state = 'running' RETURNING `+comparisonColumns, id)
		if err != nil {
			return err
		}
		playing, failure, err := collectShares(ctx, tx, c)
		if a.OwnerID = c.OwnerID; err != nil || failure == "" && len(playing) >= window {
			return err
		}
		found, err := findings(ctx, tx, c)
		if err != nil {
			return err
		}
		if found.Done() {
			failure = ""
		} else if failure == "" {
			a.Added, err = addBouts(ctx, tx, c, window-len(playing))
			return err
		}
		a.Ended, a.Surplus = true, playing
		return endComparison(ctx, tx, c, failure)
	})
	return a, err
}

// collectShares returns the ids of the battles that have not ended, and why one has failed, if one has.
func collectShares(ctx context.Context, tx *transaction, c Comparison) (playing []string, failure string, err error) {
	type bout struct {
		rankedEnd
		number int
	}
	bouts, err := list(ctx, tx, func(b *bout) []any { return append(b.columns(), &b.number) }, `SELECT `+rankedEndColumns+`, c.number
		FROM comparison_battles c JOIN battles b ON b.id = c.battle_id WHERE c.comparison_id = $1 AND c.share IS NULL`, c.ID)
	for _, b := range bouts {
		switch {
		case !b.over():
			playing = append(playing, b.id)
		case b.state != Done:
			failure = b.problem()
		default:
			share := c.Plan.Bout(b.number).Share(league.Sides(b.result))
			if _, err := tx.ExecContext(ctx, `UPDATE comparison_battles SET share = $3 WHERE comparison_id = $1 AND number = $2`, c.ID, b.number, share); err != nil {
				return nil, "", err
			}
		}
	}
	return playing, failure, err
}

func addBouts(ctx context.Context, tx *transaction, c Comparison, count int) (added bool, err error) {
	first, err := one(ctx, tx, scalar[int], `SELECT COALESCE(MAX(number) + 1, 0) FROM comparison_battles WHERE comparison_id = $1`, c.ID)
	if err != nil {
		return false, err
	}
	for number := first; number < min(first+count, c.Plan.Battles()); number++ {
		bout, version := c.Plan.Bout(number), c.Old
		if bout.New {
			version = c.New
		}
		// A bot can read its own name, so both versions have the same one.
		version.Name = c.New.Name
		b := Battle{OwnerID: c.OwnerID, Batch: true, Ranked: true, Recipe: c.Recipe}
		b.Recipe.Seed, b.Recipe.Seats = bout.Seed, nil
		for _, contestant := range league.Seated(bout, version, c.Against[bout.Opponent]) {
			seat, _, err := seatFor(ctx, tx, contestant.VersionID)
			if err != nil {
				return false, err
			}
			b.Seats, b.Recipe.Seats = append(b.Seats, seat), append(b.Recipe.Seats, recipe.Seat{Name: contestant.Name})
		}
		if err := addBattle(ctx, tx, &b); err != nil {
			return false, err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO comparison_battles (comparison_id, number, battle_id) VALUES ($1, $2, $3)`, c.ID, number, b.ID); err != nil {
			return false, err
		}
	}
	return first < c.Plan.Battles(), nil
}

func endComparison(ctx context.Context, tx *transaction, c Comparison, failure string) error {
	state := Done
	if failure != "" {
		state = Failed
	}
	if _, err := tx.ExecContext(ctx, `UPDATE comparisons SET state = $2, failure = $3 WHERE id = $1`, c.ID, state, failure); err != nil {
		return err
	}
	return post(ctx, tx, c.OwnerID, Message{Type: "comparison", Comparison: c.ID, Bot: c.New.Bot, Version: c.New.Version, State: state, Reason: failure})
}

// BuiltBefore returns the number of the last version that built before one of the same bot's.
func (s *Store) BuiltBefore(ctx context.Context, versionID string) (int, error) {
	return one(ctx, s.db, scalar[int], `SELECT earlier.number FROM versions v JOIN versions earlier ON earlier.bot_id = v.bot_id AND earlier.number < v.number
		WHERE v.id = $1 AND earlier.state = 'ready' ORDER BY earlier.number DESC LIMIT 1`, versionID)
}
