package store

import (
	"context"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

// The states of a tournament before Running and Done. While it is Starting, uploads that came in time are building.
const (
	Opened   = "open"
	Starting = "starting"
)

const (
	// maxTournaments is for each organiser.
	maxTournaments = 100
	codeLength     = 8
)

// Tournament is a stored tournament.
type Tournament struct {
	ID, OwnerID, Owner string
	// Code lets people join.
	Code, Name string
	Format     league.Format
	// Recipe has the seed of the draw and of every match, and no seats.
	Recipe   recipe.Recipe
	Deadline time.Time
	// Hidden keeps the results from all but the organiser.
	Hidden bool
	State  string
	Reruns int
}

const selectTournaments = `SELECT t.id, t.owner_id, u.name, t.code, t.name, t.format, t.recipe, t.deadline, t.hidden, t.state, t.reruns
	FROM tournaments t JOIN users u ON u.id = t.owner_id AND NOT u.banned `

func (t *Tournament) columns() []any {
	return []any{&t.ID, &t.OwnerID, &t.Owner, &t.Code, &t.Name, &t.Format, fromJSON{&t.Recipe}, fromMillis{&t.Deadline}, &t.Hidden, &t.State, &t.Reruns}
}

// AddTournament reads OwnerID, Name, Format, Recipe, Deadline and Hidden, and returns the new id.
func (s *Store) AddTournament(ctx context.Context, t Tournament) (id string, err error) {
	if t.Name, err = cleanTitle(t.Name); err != nil {
		return "", err
	}
	settings, err := toJSON(t.Recipe)
	if err != nil {
		return "", err
	}
	id = newID()
	return id, s.transact(ctx, func(tx *transaction) error {
		count, err := countForUser(ctx, tx, t.OwnerID, `tournaments WHERE owner_id = $1`)
		if err == nil && count >= maxTournaments {
			return refuse("you may have %d tournaments: delete one first", maxTournaments)
		}
		for added := false; err == nil && !added; {
			added, err = change(ctx, tx, `INSERT INTO tournaments (id, owner_id, code, name, format, recipe, deadline, hidden, state, created_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'open', $9) ON CONFLICT (code) DO NOTHING`,
				id, t.OwnerID, codeOf(newSecret()[:codeLength]), t.Name, t.Format, settings, t.Deadline.UnixMilli(), t.Hidden, s.now())
		}
		return err
	})
}

// codeOf forgives the ways in which a code is miscopied from a screen. No code has 0, 1 or 8.
func codeOf(typed string) string {
	return strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(storable(typed)))
}

// Tournament returns a tournament by its id.
func (s *Store) Tournament(ctx context.Context, id string) (Tournament, error) {
	return one(ctx, s.db, (*Tournament).columns, selectTournaments+`WHERE t.id = $1`, storable(id))
}

// TournamentByCode returns a tournament by its join code.
func (s *Store) TournamentByCode(ctx context.Context, code string) (Tournament, error) {
	return one(ctx, s.db, (*Tournament).columns, selectTournaments+`WHERE t.code = $1`, codeOf(code))
}

// TournamentsOf lists those that a user organises or has joined, newest first.
func (s *Store) TournamentsOf(ctx context.Context, userID string, page Page) ([]Tournament, error) {
	return list(ctx, s.db, (*Tournament).columns, selectTournaments+`WHERE t.id < $2 AND t.id IN
		(SELECT id FROM tournaments WHERE owner_id = $1 UNION SELECT tournament_id FROM tournament_entrants WHERE user_id = $1)
		ORDER BY t.id DESC LIMIT $3`, userID, page.before(), page.Limit)
}

// TournamentsUnderWay lists the ids of those that need advancing.
func (s *Store) TournamentsUnderWay(ctx context.Context) ([]string, error) {
	return list(ctx, s.db, scalar[string], `SELECT id FROM tournaments WHERE state IN ('starting', 'running')`)
}

// withTournament works on a tournament under its row's lock, which is what keeps two gateways
// from scheduling a match twice, and a late entrant out of a draw.
func (s *Store) withTournament(ctx context.Context, id string, work func(*transaction, Tournament) error) error {
	return s.transact(ctx, func(tx *transaction) error {
		if _, err := tx.ExecContext(ctx, `UPDATE tournaments SET state = state WHERE id = $1`, id); err != nil {
			return err
		}
		t, err := one(ctx, tx, (*Tournament).columns, selectTournaments+`WHERE t.id = $1`, id)
		if err != nil {
			return err
		}
		return work(tx, t)
	})
}

// ChangeTournament lets edit change Name, Hidden and, before the start, Deadline.
func (s *Store) ChangeTournament(ctx context.Context, id string, edit func(*Tournament)) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		before := t.Deadline
		if edit(&t); t.State != Opened && !t.Deadline.Equal(before) {
			return refuse("the tournament has started, so its deadline stands: give an entrant an extension, and rerun a round")
		}
		name, err := cleanTitle(t.Name)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE tournaments SET name = $2, deadline = $3, hidden = $4 WHERE id = $1`, id, name, t.Deadline.UnixMilli(), t.Hidden)
		}
		return err
	})
}

// DeleteTournament removes a tournament and its matches' battles.
func (s *Store) DeleteTournament(ctx context.Context, id string) error {
	return s.withTournament(ctx, id, func(tx *transaction, _ Tournament) error {
		return deleteTournament(ctx, tx, id)
	})
}

func deleteTournament(ctx context.Context, tx *transaction, id string) error {
	if err := clearMatches(ctx, tx, `tournament_id = $1`, id); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM tournaments WHERE id = $1`, id)
	return err
}

// StartTournament closes the entries, even before the deadline, and makes the draw.
func (s *Store) StartTournament(ctx context.Context, id string) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if t.State != Opened {
			return refuse("the tournament has already started")
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM tournament_entrants WHERE tournament_id = $1 AND withdrawn`, id); err != nil {
			return err
		}
		entrants, err := roster(ctx, tx, id)
		if err != nil {
			return err
		}
		if len(entrants) < league.MinEntrants {
			return refuse("a tournament needs %d entrants, and this one has %d", league.MinEntrants, len(entrants))
		}
		for i, number := range league.Draw(t.Recipe.Seed, len(entrants)) {
			if _, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET draw = $2 WHERE id = $1`, entrants[i].ID, number); err != nil {
				return err
			}
		}
		closed := s.now()
		if _, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET consent_until = $2 WHERE tournament_id = $1 AND consent_until < $2`, id, closed); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE tournaments SET state = 'starting', closed_at = $2, deadline = $3 WHERE id = $1`, id, closed, min(closed, t.Deadline.UnixMilli()))
		return err
	})
}

// RerunRound clears a round, counted from 0, and the later ones if they rest on it or onwards is
// set. They are played with new seeds, and with any upload that an extension has let in since.
func (s *Store) RerunRound(ctx context.Context, id string, round int, onwards bool) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if t.State == Opened {
			return refuse("the tournament has not started")
		}
		entrants, err := one(ctx, tx, scalar[int], `SELECT COUNT(*) FROM tournament_entrants WHERE tournament_id = $1`, id)
		if err != nil {
			return err
		}
		bracket := league.Tournament{Format: t.Format, Entrants: entrants}
		last := len(bracket.Rounds()) - 1
		if round > last {
			return refuse("the tournament's rounds are 0 to %d", last)
		}
		if !onwards {
			last = bracket.LastCleared(round)
		}
		if err := clearMatches(ctx, tx, `tournament_id = $1 AND round >= $2 AND round <= $3`, id, round, last); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE tournaments SET state = 'starting', closed_at = $2, reruns = reruns + 1 WHERE id = $1`, id, s.now())
		return err
	})
}
