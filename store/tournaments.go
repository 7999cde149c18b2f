package store

import (
	"context"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/internal/storable"
	"github.com/gunheat/gunheat/league"
)

// The states of a tournament, besides Running and Done. While it is Starting, uploads that came in time are
// building. Held is what users are told in place of Starting or Running, while Tournament.Held is set.
const (
	Opened   = "open"
	Starting = "starting"
	Held     = "held"
)

const (
	// maxTournaments is for each organiser.
	maxTournaments = 100
	codeLength     = 8
)

// Tournament is a stored tournament.
type Tournament struct {
	ID, OwnerID, Owner string
	// Orphaned says that its organiser has left or is banned. Owner is then not their name.
	Orphaned bool
	// Code lets people join.
	Code, Name string
	Format     league.Format
	// Recipe has the seed of the draw and of every match, and no seats.
	Recipe recipe.Recipe
	// Closed is when it was started, or last rerun. It is zero before the start.
	Deadline, Closed time.Time
	// Hidden keeps the results from all but the organiser.
	Hidden bool
	State  string
	// Held says that the server has failed to play or build something, and that it waits for its organiser.
	Held   bool
	Reruns int
	// LastRerun is the first and the last round of the latest rerun. They are -1 if they are not known.
	LastRerun [2]int
}

// Calendar returns the dates by which league judges its entries.
func (t Tournament) Calendar() league.Calendar {
	return league.Calendar{Deadline: t.Deadline, Closed: t.Closed}
}

const selectTournaments = `SELECT t.id, t.owner_id, CASE WHEN u.banned THEN '` + deletedPrefix + `user' ELSE u.name END,
	u.banned OR u.deleted, t.code, t.name, t.format, t.recipe, t.deadline, t.closed_at,
	t.hidden, t.state, t.held, t.reruns, t.rerun_first, t.rerun_last
	FROM tournaments t JOIN users u ON u.id = t.owner_id `

func (t *Tournament) columns() []any {
	return []any{
		&t.ID, &t.OwnerID, &t.Owner, &t.Orphaned, &t.Code, &t.Name, &t.Format, fromJSON{&t.Recipe},
		fromMillis{&t.Deadline}, fromMillis{&t.Closed},
		&t.Hidden, &t.State, &t.Held, &t.Reruns, &t.LastRerun[0], &t.LastRerun[1],
	}
}

// AddTournament reads OwnerID, Name, Format, Recipe, Deadline and Hidden, and returns the new id.
func (s *Records) AddTournament(ctx context.Context, t Tournament) (id string, err error) {
	t.Name, err = names.CleanTitle(t.Name)
	if err != nil {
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
			added, err = change(
				ctx,
				tx,
				`INSERT INTO tournaments (id, owner_id, code, name, format, recipe, deadline, hidden, state, created_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'open', $9) ON CONFLICT (code) DO NOTHING`,
				id,
				t.OwnerID,
				codeOf(newSecret()[:codeLength]),
				t.Name,
				t.Format,
				settings,
				t.Deadline.UnixMilli(),
				t.Hidden,
				s.now(),
			)
		}
		return err
	})
}

// codeOf normalises a join code that someone has typed. No code contains 0, 1 or 8, so those are read as O, I and
// B.
func codeOf(typed string) string {
	return strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").
		Replace(strings.ToUpper(storable.Text(typed)))
}

// Tournament returns a tournament by its id.
func (s *Records) Tournament(ctx context.Context, id string) (Tournament, error) {
	return one(ctx, s.db, (*Tournament).columns, selectTournaments+`WHERE t.id = $1`, storable.Text(id))
}

// TournamentByCode returns a tournament by its join code.
func (s *Records) TournamentByCode(ctx context.Context, code string) (Tournament, error) {
	return one(ctx, s.db, (*Tournament).columns, selectTournaments+`WHERE t.code = $1`, codeOf(code))
}

// TournamentsOf lists those that a user organises, has joined or is invited to, newest first.
func (s *Records) TournamentsOf(ctx context.Context, userID string, page Page) ([]Tournament, error) {
	return list(ctx, s.db, (*Tournament).columns, selectTournaments+`WHERE t.id < $2 AND t.id IN
		(SELECT id FROM tournaments WHERE owner_id = $1
		UNION SELECT tournament_id FROM tournament_entrants WHERE user_id = $1
		UNION SELECT tournament_id FROM tournament_invitations WHERE user_id = $1 AND extension > $4)
		ORDER BY t.id DESC LIMIT $3`, userID, page.before(), page.Limit, s.now())
}

// OrphanedTournaments lists those whose organiser has left or is banned, newest first.
func (s *Records) OrphanedTournaments(ctx context.Context, page Page) ([]Tournament, error) {
	return list(ctx, s.db, (*Tournament).columns,
		selectTournaments+`WHERE (u.banned OR u.deleted) AND t.id < $1 ORDER BY t.id DESC LIMIT $2`,
		page.before(), page.Limit)
}

// TournamentsUnderWay lists the ids of those that need advancing.
func (s *Store) TournamentsUnderWay(ctx context.Context) ([]string, error) {
	return list(ctx, s.db, scalar[string],
		`SELECT id FROM tournaments WHERE state IN ('starting', 'running') AND NOT held`)
}

// withTournament runs work while it holds a tournament's row lock. The lock keeps two gateways from scheduling the
// same match, and keeps an entrant from joining while the draw is made.
func (s *Records) withTournament(ctx context.Context, id string, work func(*transaction, Tournament) error) error {
	return s.transact(ctx, func(tx *transaction) error {
		if _, err := lockRow(ctx, tx, "tournaments", `id = $1`, id); err != nil {
			return err
		}
		t, err := one(ctx, tx, (*Tournament).columns, selectTournaments+`WHERE t.id = $1`, id)
		if err != nil {
			return err
		}
		return work(tx, t)
	})
}

// ChangeTournament lets edit change Name, Hidden and, before the start, Deadline. Publishing
// final results tells the entrants.
func (s *Records) ChangeTournament(ctx context.Context, id string, edit func(*Tournament)) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		before := t
		edit(&t)
		if t.State != Opened && !t.Deadline.Equal(before.Deadline) {
			return refuse("the tournament has started, so its deadline stands: " +
				"give an entrant an extension, and rerun a round")
		}
		name, err := names.CleanTitle(t.Name)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE tournaments SET name = $2, deadline = $3, hidden = $4 WHERE id = $1`,
			id, name, t.Deadline.UnixMilli(), t.Hidden)
		if err != nil || !before.Hidden {
			return err
		}
		mail, err := announceResults(ctx, tx, t)
		if err != nil {
			return err
		}
		return postAll(ctx, tx, mail)
	})
}

// DeleteTournament removes a tournament and its matches' battles.
func (s *Records) DeleteTournament(ctx context.Context, id string) error {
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

// HandOverTournament makes a user its organiser. It tells them, the old organiser, and the entrants,
// whose source they can now read.
func (s *Records) HandOverTournament(ctx context.Context, id, userID string) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if t.OwnerID == userID {
			return refuse("they already organise this tournament")
		}
		// The old organiser's own bots had no deadline. From now on they have one, which has just passed.
		_, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET extension = $3, consent_until = $3
			WHERE tournament_id = $1 AND user_id IS NULL AND NOT withdrawn
			AND bot_id IN (SELECT id FROM bots WHERE owner_id = $2)`, id, t.OwnerID, tx.now())
		if err != nil {
			return err
		}
		if err := changeOrganiser(ctx, tx, "id", id, userID); err != nil {
			return err
		}
		told, err := list(ctx, tx, scalar[string], `SELECT id FROM users WHERE NOT deleted AND id IN
			(SELECT user_id FROM tournament_entrants WHERE tournament_id = $1 UNION SELECT $2)`, id, t.OwnerID)
		if err != nil {
			return err
		}
		mail := map[string][]Message{}
		for _, other := range told {
			mail[other] = []Message{{Type: "handover", Tournament: id}}
		}
		mail[userID] = []Message{{Type: "handover", Tournament: id, State: "yours"}}
		if err := postAll(ctx, tx, mail); err != nil {
			return err
		}
		return checkNotDeleted(ctx, tx, userID)
	})
}
