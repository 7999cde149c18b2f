package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/gunheat/gunheat/league"
)

// postAll posts messages by user id. It locks the users in one order, so that two tournaments cannot deadlock.
func postAll(ctx context.Context, tx *transaction, mail map[string][]Message) error {
	for _, userID := range slices.Sorted(maps.Keys(mail)) {
		for _, message := range mail[userID] {
			if err := post(ctx, tx, userID, message); err != nil {
				return err
			}
		}
	}
	return nil
}

// announceResults returns each entrant's message, for the caller to post. It returns none unless the
// results are final and published, or if it has returned them before.
func announceResults(ctx context.Context, tx *transaction, t Tournament) (map[string][]Message, error) {
	mail := map[string][]Message{}
	if t.State != Done || t.Hidden {
		return mail, nil
	}
	first, err := change(ctx, tx, `UPDATE tournaments SET announced = TRUE WHERE id = $1 AND NOT announced`, t.ID)
	if err != nil || !first {
		return mail, err
	}
	entrants, err := roster(ctx, tx, t)
	if err != nil {
		return nil, err
	}
	entrants = Drawn(entrants)
	b, err := bracket(ctx, tx, t, len(entrants))
	if err != nil {
		return nil, err
	}
	rivals := make([][]string, len(entrants))
	for _, m := range slices.Concat(b.Rounds()...) {
		if m.Outcome == nil {
			continue
		}
		for side, entrant := range m.Entrants {
			rivals[entrant] = append(rivals[entrant], entrants[m.Entrants[1-side]].ID)
		}
	}
	for _, line := range b.Standings() {
		e := entrants[line.Entrant]
		if e.UserID == "" {
			continue
		}
		mail[e.UserID] = []Message{{
			Type: "standing", Tournament: t.ID, BotID: e.BotID, Version: e.Fighter.Number,
			Place: line.Place, Of: len(entrants), Wins: line.Wins, Draws: line.Draws, Losses: line.Losses,
			RivalIDs: rivals[line.Entrant],
		}}
	}
	return mail, nil
}

// RemindEntrants writes to those who have joined a tournament and entered no bot, when league says so.
func (s *Store) RemindEntrants(ctx context.Context) error {
	type entrant struct {
		id, userID, tournamentID                     string
		deadline, extension, newestBot, lastReminder time.Time
	}
	columns := func(e *entrant) []any {
		return []any{
			&e.id, &e.userID, &e.tournamentID,
			fromMillis{&e.deadline}, fromMillis{&e.extension}, fromMillis{&e.newestBot}, fromMillis{&e.lastReminder},
		}
	}
	entrants, err := list(ctx, s.db, columns, `SELECT e.id, e.user_id, t.id, t.deadline, e.extension,
		(SELECT MAX(created_at) FROM bots WHERE owner_id = e.user_id AND NOT deleted), e.reminded_at
		FROM tournaments t JOIN tournament_entrants e ON e.tournament_id = t.id LEFT JOIN bots b ON b.id = e.bot_id
		WHERE (t.deadline > $1 OR e.extension > $1) AND e.user_id IS NOT NULL AND NOT e.withdrawn
		AND (b.id IS NULL OR b.deleted OR b.retired)`, s.now())
	if err != nil {
		return err
	}
	for _, e := range entrants {
		until := league.Calendar{Deadline: e.deadline}.Cutoff(league.Entry{Extension: e.extension})
		if !league.ReminderDue(s.Now(), until, e.newestBot, e.lastReminder) {
			continue
		}
		err := s.transact(ctx, func(tx *transaction) error {
			// Another gateway may have been first.
			mine, err := change(ctx, tx, `UPDATE tournament_entrants SET reminded_at = $3
				WHERE id = $1 AND reminded_at = $2 AND user_id = $4`,
				e.id, e.lastReminder.UnixMilli(), tx.now(), e.userID)
			if err != nil || !mine {
				return err
			}
			return post(ctx, tx, e.userID, Message{Type: "reminder", Tournament: e.tournamentID, Until: until})
		})
		if err != nil {
			return err
		}
	}
	return nil
}
