package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/gunheat/gunheat/league"
)

// Entrant is a line of a tournament's roster.
type Entrant struct {
	// UserID is empty for a bot that the organiser entered.
	ID, UserID, Name string
	// Bot is owner/name, or empty until one is chosen. NextBot is one that was chosen after the
	// start, and waits for a rerun.
	Bot, NextBot, BotOwnerID string
	// Extension is zero, or this entrant's own deadline. It is Offered while it needs their consent.
	Extension time.Time
	Offered   bool
	// InTime says that the tournament is open, and that this entrant's deadline has not passed.
	InTime                              bool
	Withdrawn, Retired, Deleted, Banned bool
	// Draw is its number in the draw, or -1 before the start.
	Draw int
	// Newest is the last upload received in time. Fighter is the last of those that has not
	// failed, and stands still from the start. A Number of 0 means that there is none.
	Newest, Fighter Submission
	// NextVersion is the number of a later one that has built and waits for a rerun, or 0.
	NextVersion int
}

// Submission is a version of an entrant's bot.
type Submission struct {
	VersionID, State string
	Number           int
}

// Absence says why an entrant would forfeit a match now, or is empty if it would play.
func (e Entrant) Absence() string {
	switch {
	case e.Withdrawn:
		return "withdrew"
	case e.Banned:
		return "is banned"
	case e.Deleted:
		return "has deleted its bot"
	case e.Retired:
		return "has retired its bot"
	case e.Fighter.Number > 0 && e.Fighter.State != Failed:
		return ""
	case e.Newest.Number > 0:
		return "has no bot that builds"
	case e.InTime:
		return "has no bot yet"
	}
	return "sent no bot in time"
}

// Roster lists a tournament's entrants: in the order of the draw, and before that as they joined.
func (s *Store) Roster(ctx context.Context, tournamentID string) ([]Entrant, error) {
	return roster(ctx, s.db, tournamentID)
}

func roster(ctx context.Context, q timedQuerier, tournamentID string) ([]Entrant, error) {
	lastInTime := func(also string) string {
		return `SELECT id FROM versions WHERE bot_id = e.bot_id AND (created_at <= t.deadline
			OR created_at <= e.extension AND (t.state = 'open' OR created_at <= e.consent_until) OR e.user_id IS NULL AND NOT e.withdrawn)
			AND ` + also + ` ORDER BY number DESC LIMIT 1`
	}
	const beforeClosing = `created_at <= COALESCE(t.closed_at, created_at)`
	return list(ctx, q, func(e *Entrant) []any {
		return []any{
			&e.ID, &e.UserID, &e.Name, &e.Bot, &e.NextBot, &e.BotOwnerID, fromMillis{&e.Extension}, &e.Offered, &e.InTime,
			&e.Withdrawn, &e.Retired, &e.Deleted, &e.Banned, &e.Draw,
			&e.Newest.VersionID, &e.Newest.State, &e.Newest.Number, &e.Fighter.VersionID, &e.Fighter.State, &e.Fighter.Number, &e.NextVersion,
		}
	}, `SELECT e.id, COALESCE(e.user_id, ''), e.name, CASE WHEN NOT u.banned THEN u.name || '/' || b.name ELSE '' END,
		CASE WHEN NOT u.banned AND chosen.id <> b.id THEN u.name || '/' || chosen.name ELSE '' END, COALESCE(b.owner_id, ''), e.extension,
		t.state <> 'open' AND e.user_id IS NOT NULL AND NOT e.withdrawn AND COALESCE(e.extension, 0) > e.consent_until,
		t.state = 'open' AND (t.deadline > $2 OR COALESCE(e.extension, 0) > $2),
		e.withdrawn, COALESCE(b.retired, FALSE), COALESCE(b.deleted, FALSE), COALESCE(u.banned, FALSE), e.draw,
		COALESCE(n.id, ''), COALESCE(n.state, ''), COALESCE(n.number, 0), COALESCE(f.id, ''), COALESCE(f.state, ''), COALESCE(f.number, 0), COALESCE(later.number, 0)
		FROM tournament_entrants e JOIN tournaments t ON t.id = e.tournament_id
		LEFT JOIN versions n ON n.id = (`+lastInTime(beforeClosing)+`)
		LEFT JOIN versions f ON f.id = CASE WHEN t.state IN ('running', 'done') THEN e.version_id ELSE (`+lastInTime(beforeClosing+` AND state <> 'failed'`)+`) END
		LEFT JOIN versions later ON t.state IN ('running', 'done') AND later.id = (`+lastInTime(`state = 'ready'`)+`) AND later.id <> COALESCE(f.id, '')
		LEFT JOIN bots chosen ON chosen.id = e.bot_id LEFT JOIN bots b ON b.id = COALESCE(f.bot_id, e.bot_id) LEFT JOIN users u ON u.id = b.owner_id
		WHERE e.tournament_id = $1 ORDER BY e.draw, e.id`, tournamentID, q.now())
}

// JoinTournament adds an entrant, or changes the name and the bot of a user who has joined, and so
// accepts any extension. The bot may be empty. With no user, it is the organiser who enters a bot,
// whom the deadline does not bind.
func (s *Store) JoinTournament(ctx context.Context, tournamentID, userID, name, botID string) error {
	name, err := cleanTitle(name)
	if err != nil {
		return err
	}
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		entrants, err := roster(ctx, tx, t.ID)
		if err != nil {
			return err
		}
		me, joined := Entrant{ID: newID()}, slices.IndexFunc(entrants, func(e Entrant) bool { return userID != "" && e.UserID == userID })
		if joined >= 0 {
			me = entrants[joined]
		}
		switch extended := s.Now().Before(me.Extension); {
		case t.State != Opened && (!extended || me.Withdrawn):
			return refuse("the tournament has started")
		case userID != "" && s.Now().After(t.Deadline) && !extended:
			return refuse("the deadline has passed: ask the organiser to move it, or if you have joined, for an extension")
		case joined < 0 && len(entrants) >= league.MaxEntrants:
			return refuse("the tournament is full, with %d entrants", league.MaxEntrants)
		case slices.ContainsFunc(entrants, func(e Entrant) bool { return e.ID != me.ID && nameKey(e.Name) == nameKey(name) }):
			return &NameError{Taken: true, Reason: fmt.Sprintf("this tournament already has an entrant named %q", name)}
		}
		// After the start, choosing no bot would only forfeit.
		keepBot := t.State != Opened && botID == ""
		_, err = tx.ExecContext(ctx, `INSERT INTO tournament_entrants (id, tournament_id, user_id, name, name_key, bot_id)
			VALUES ($1, $2, NULLIF($3, ''), $4, $5, NULLIF($6, '')) ON CONFLICT (id) DO UPDATE
			SET name = $4, name_key = $5, bot_id = CASE WHEN $7 THEN tournament_entrants.bot_id ELSE NULLIF($6, '') END,
			consent_until = COALESCE(tournament_entrants.extension, 0)`,
			me.ID, t.ID, userID, name, nameKey(name), botID, keepBot)
		return err
	})
}

// ExtendDeadline gives an entrant a deadline of its own. The zero time takes it away.
func (s *Store) ExtendDeadline(ctx context.Context, entrantID string, until time.Time) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE tournament_entrants SET extension = $2 WHERE id = $1`,
		entrantID, sql.NullInt64{Int64: until.UnixMilli(), Valid: !until.IsZero()})
	return err
}

// Withdraw removes an entrant. After the draw it stays, and forfeits the matches not yet scheduled.
func (s *Store) Withdraw(ctx context.Context, tournamentID, entrantID string) error {
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		if t.State == Opened {
			_, err := tx.ExecContext(ctx, `DELETE FROM tournament_entrants WHERE id = $1`, entrantID)
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET withdrawn = TRUE,
			consent_until = CASE WHEN consent_until > $2 THEN $2 ELSE consent_until END WHERE id = $1`, entrantID, s.now())
		return err
	})
}
