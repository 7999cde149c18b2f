package store

import (
	"context"
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/league"
)

// Invitation is an extension for someone who has not joined yet.
type Invitation struct {
	UserID, User string
	Until        time.Time
}

// Invitations lists a tournament's invitations that have not run out.
func (s *Records) Invitations(ctx context.Context, tournamentID string) ([]Invitation, error) {
	return invitations(ctx, s.db, tournamentID)
}

func invitations(ctx context.Context, q timedQuerier, tournamentID string) ([]Invitation, error) {
	return list(ctx, q, func(i *Invitation) []any { return []any{&i.UserID, &i.User, fromMillis{&i.Until}} },
		`SELECT u.id, u.name, i.extension FROM tournament_invitations i JOIN users u ON u.id = i.user_id
		WHERE i.tournament_id = $1 AND i.extension > $2 AND NOT u.banned ORDER BY u.name_key`, tournamentID, q.now())
}

// EntrantOf finds a user in a roster. For one who has not joined, it returns an entrant with no ID,
// and with the extension of any invitation.
func EntrantOf(userID string, entrants []Entrant, invited []Invitation) Entrant {
	for _, e := range entrants {
		if userID != "" && e.UserID == userID {
			return e
		}
	}
	var newcomer Entrant
	for _, invitation := range invited {
		if invitation.UserID == userID {
			newcomer.Extension = invitation.Until
		}
	}
	return newcomer
}

// JoinTournament adds an entrant, or changes the name and the bot of a user who has already joined. Doing so
// accepts any extension that they have been offered. botID may be empty. An empty userID means that the organiser
// is entering a bot, and the deadline does not apply to that.
func (s *Records) JoinTournament(ctx context.Context, tournamentID, userID, name, botID string) error {
	name, err := names.CleanTitle(name)
	if err != nil {
		return err
	}
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		invited, err := invitations(ctx, tx, t.ID)
		if err != nil {
			return err
		}
		me := EntrantOf(userID, entrants, invited)
		me.House = userID == ""
		reason := t.Calendar().Refusal(me.Entry, tx.Now())
		if reason != "" {
			return refusal.New(refusal.Conflict, reason)
		}
		if me.ID == "" {
			if len(entrants) >= league.MaxEntrants {
				return refuse("the tournament is full, with %d entrants", league.MaxEntrants)
			}
			me.ID = newID()
		}
		if botID != "" {
			if err := chooseIfNone(ctx, tx, botID); err != nil {
				return err
			}
		}
		// After the start, choosing no bot would only forfeit.
		keepBot := t.State != Opened && botID == ""
		_, err = tx.ExecContext(ctx, `INSERT INTO tournament_entrants
			(id, tournament_id, user_id, name, name_key, bot_id, extension, consent_until)
			VALUES ($1, $2, NULLIF($3, ''), $4, $5, NULLIF($6, ''), $8, $9) ON CONFLICT (id) DO UPDATE
			SET name = $4, name_key = $5, consent_until = $9,
			bot_id = CASE WHEN $7 THEN tournament_entrants.bot_id ELSE NULLIF($6, '') END`,
			me.ID, t.ID, userID, name, nameKey(name), botID, keepBot,
			millisOrNull(me.Extension), millisOrNull(me.Extension).Int64)
		if duplicate(err) {
			return refusal.Newf(refusal.Conflict, "this tournament already has an entrant named %q", name)
		}
		if err != nil {
			return err
		}
		return deleteInvitation(ctx, tx, t.ID, userID)
	})
}

func deleteInvitation(ctx context.Context, tx *transaction, tournamentID, userID string) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM tournament_invitations WHERE tournament_id = $1 AND user_id = $2`,
		tournamentID, userID)
	return err
}

// ExtendDeadline gives an entrant a deadline of its own, and tells them. The zero time takes it away.
func (s *Records) ExtendDeadline(ctx context.Context, tournamentID, entrantID string, until time.Time) error {
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(entrants, func(e Entrant) bool { return e.ID == entrantID })
		if i < 0 {
			return ErrNotFound
		}
		return extend(ctx, tx, t, entrants[i], until)
	})
}

func extend(ctx context.Context, tx *transaction, t Tournament, e Entrant, until time.Time) error {
	if millisOrNull(until) == millisOrNull(e.Extension) {
		return nil
	}
	// An entrant without a user has nobody who could consent, and its bot may belong to a former organiser.
	ownerless := e.UserID == "" && !e.House
	if !until.IsZero() && (e.Withdrawn || ownerless) {
		return refuse("%s has no further part in this tournament, so cannot be given more time", e.Name)
	}
	_, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET extension = $2 WHERE id = $1`,
		e.ID, millisOrNull(until))
	if err != nil || until.IsZero() || e.UserID == "" {
		return err
	}
	e.Extension = until
	message := Message{Type: "extension", Tournament: t.ID, Until: until.UTC(), State: "granted"}
	if t.Calendar().NeedsConsent(e.Entry) {
		message.State = "offered"
	}
	return post(ctx, tx, e.UserID, message)
}

// Invite lets a user join until a time, whatever the deadline, and tells them. The zero time takes
// that away. For a user who has joined, it is an extension.
func (s *Records) Invite(ctx context.Context, tournamentID, userID string, until time.Time) error {
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		invited, err := invitations(ctx, tx, t.ID)
		if err != nil {
			return err
		}
		e := EntrantOf(userID, entrants, invited)
		switch {
		case e.ID != "":
			return extend(ctx, tx, t, e, until)
		case until.IsZero():
			return deleteInvitation(ctx, tx, t.ID, userID)
		case millisOrNull(until) == millisOrNull(e.Extension):
			return nil
		case e.Extension.IsZero() && len(entrants)+len(invited) >= league.MaxEntrants:
			return refuse("the tournament is full, with %d entrants and invitations", league.MaxEntrants)
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO tournament_invitations (tournament_id, user_id, extension)
			VALUES ($1, $2, $3) ON CONFLICT (user_id, tournament_id) DO UPDATE SET extension = $3`,
			t.ID, userID, until.UnixMilli())
		if err != nil {
			return err
		}
		return post(ctx, tx, userID, Message{Type: "extension", Tournament: t.ID, Until: until.UTC(), State: "invited"})
	})
}

// Withdraw removes an entrant. One that is in the draw stays, and forfeits the matches that have no battle yet.
func (s *Records) Withdraw(ctx context.Context, tournamentID, entrantID string) error {
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM tournament_entrants WHERE id = $1 AND draw < 0`, entrantID)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE tournament_entrants SET withdrawn = TRUE,
			consent_until = CASE WHEN consent_until > $2 THEN $2 ELSE consent_until END WHERE id = $1`,
			entrantID, tx.now())
		if err != nil {
			return err
		}
		return resume(ctx, tx, t.ID)
	})
}
