package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/storable"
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
func (s *Records) AddComparison(ctx context.Context, ownerID string, terms Terms) (c Comparison, err error) {
	text, err := toJSON(terms)
	if err != nil {
		return c, err
	}
	err = s.transact(ctx, func(tx *transaction) error {
		if err := admitComparison(ctx, tx, ownerID); err != nil {
			return err
		}
		c, err = one(ctx, tx, (*Comparison).columns, `INSERT INTO comparisons (id, owner_id, terms, state, created_at)
			VALUES ($1, $2, $3, 'running', $4) RETURNING `+comparisonColumns, newID(), ownerID, text, s.now())
		return err
	})
	return c, err
}

func admitComparison(ctx context.Context, tx *transaction, ownerID string) error {
	running, err := countForUser(ctx, tx, ownerID, `comparisons WHERE owner_id = $1 AND state = 'running'`)
	if err == nil && running >= maxRunningComparisons {
		return refuse("you may have %d comparisons running: wait for one, or stop it", maxRunningComparisons)
	}
	return err
}

// countForUser locks a user and counts their rows, so that two concurrent requests cannot both pass a limit. rows
// is the SQL that follows FROM, with the user's id as $1.
func countForUser(ctx context.Context, tx *transaction, userID, rows string) (int, error) {
	if _, err := lockRow(ctx, tx, "users", `id = $1`, userID); err != nil {
		return 0, err
	}
	return one(ctx, tx, scalar[int], `SELECT COUNT(*) FROM `+rows, userID)
}

// Comparison returns a comparison by its id.
func (s *Records) Comparison(ctx context.Context, id string) (Comparison, error) {
	found, err := s.comparisonsWhere(ctx, `id = $1`, storable.Text(id))
	if err != nil || len(found) == 0 {
		return Comparison{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

// ComparisonsOf lists a user's comparisons, newest first.
func (s *Records) ComparisonsOf(ctx context.Context, ownerID string, page Page) ([]Comparison, error) {
	return s.comparisonsWhere(ctx, `owner_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3`,
		ownerID, page.before(), page.Limit)
}

// comparisonsWhere gives each contestant the id that its bot has now, which is not always the one that was stored.
func (s *Records) comparisonsWhere(ctx context.Context, condition string, args ...any) ([]Comparison, error) {
	found, err := list(ctx, s.db, (*Comparison).columns,
		`SELECT `+comparisonColumns+` FROM comparisons WHERE `+condition, args...)
	if err != nil {
		return nil, err
	}
	names := newCurrentNames(s.db)
	for i := range found {
		contestants := []*Contestant{&found[i].Old, &found[i].New}
		for j := range found[i].Against {
			contestants = append(contestants, &found[i].Against[j])
		}
		for _, contestant := range contestants {
			name, err := names.lookUp(ctx, versionNameQuery, contestant.VersionID)
			if err != nil {
				return nil, err
			}
			contestant.Bot = cmp.Or(name, deletedBotName)
		}
	}
	return found, nil
}

// RunningComparisons lists the ids of those that need advancing.
func (s *Store) RunningComparisons(ctx context.Context) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM comparisons WHERE state = 'running'`)
}

// Findings adds up a comparison's battles so far.
func (s *Records) Findings(ctx context.Context, c Comparison) (*league.Comparison, error) {
	return findings(ctx, s.db, c)
}

func findings(ctx context.Context, q querier, c Comparison) (*league.Comparison, error) {
	type played struct {
		number int
		share  float64
	}
	battles, err := list(ctx, q, func(p *played) []any { return []any{&p.number, &p.share} },
		`SELECT number, share FROM comparison_battles WHERE comparison_id = $1 AND share IS NOT NULL ORDER BY number`,
		c.ID)
	found := league.Compare(c.Plan)
	for _, b := range battles {
		found.Add(b.number, b.share)
	}
	return found, err
}

// BoutToken returns the watch token of one of a comparison's battles.
func (s *Records) BoutToken(ctx context.Context, comparisonID string, number int) (string, error) {
	return one(ctx, s.db, scalar[string],
		`SELECT b.watch_token FROM comparison_battles c JOIN battles b ON b.id = c.battle_id
		WHERE c.comparison_id = $1 AND c.number = $2`, comparisonID, number)
}

// Advance is what a step of a comparison or a tournament leaves for its caller to do.
type Advance struct {
	OwnerID string
	// Added says that there are new battles to offer.
	Added bool
	// Surplus lists the ids of battles to cancel.
	Surplus []string
}

// StopComparison cancels a running comparison, which keeps what it has found.
func (s *Store) StopComparison(ctx context.Context, c Comparison) (a Advance, err error) {
	stopped, err := change(ctx, s.writer,
		`UPDATE comparisons SET state = 'cancelled' WHERE id = $1 AND state = 'running'`, c.ID)
	if err == nil && !stopped {
		return a, refuse("the comparison has already ended")
	}
	surplus, listErr := list(ctx, s.db, scalar[string],
		`SELECT battle_id FROM comparison_battles WHERE comparison_id = $1 AND share IS NULL`, c.ID)
	return Advance{OwnerID: c.OwnerID, Surplus: surplus}, errors.Join(err, listErr)
}

// stopComparisonsOf is SQL that stops all the comparisons of the user $1.
const stopComparisonsOf = `UPDATE comparisons SET state = 'cancelled' WHERE owner_id = $1 AND state = 'running'`

// StopComparisonsOf stops all of a user's comparisons. The caller cancels their battles.
func (s *Store) StopComparisonsOf(ctx context.Context, ownerID string) error {
	_, err := s.writer.ExecContext(ctx, stopComparisonsOf, ownerID)
	return err
}

// ResumeComparison lets one that has failed or was stopped go on from what it has found.
func (s *Records) ResumeComparison(ctx context.Context, c Comparison) error {
	return s.transact(ctx, func(tx *transaction) error {
		if err := admitComparison(ctx, tx, c.OwnerID); err != nil {
			return err
		}
		resumed, err := change(ctx, tx, `UPDATE comparisons SET state = 'running', failure = ''
			WHERE id = $1 AND state IN ('failed', 'cancelled')`, c.ID)
		if err != nil {
			return err
		}
		if !resumed {
			return refuse("only a comparison that has failed or was stopped can be resumed")
		}
		_, err = tx.ExecContext(ctx,
			`UPDATE comparison_battles SET failures = 0 WHERE comparison_id = $1 AND failures > 0`, c.ID)
		return err
	})
}

// BuiltBefore returns the number of the newest version that is older than a given one, is of the same bot, and has
// built.
func (s *Records) BuiltBefore(ctx context.Context, versionID string) (int, error) {
	return one(ctx, s.db, scalar[int], `SELECT earlier.number
		FROM versions v JOIN versions earlier ON earlier.bot_id = v.bot_id AND earlier.number < v.number
		WHERE v.id = $1 AND earlier.state = 'ready' ORDER BY earlier.number DESC LIMIT 1`, versionID)
}
