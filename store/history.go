package store

import (
	"context"
	"errors"
)

// Who can watch a battle.
const (
	// Public battles are listed, with their watch tokens.
	Public = "public"
	// Unlisted battles are for whoever has the link.
	Unlisted = "unlisted"
	// Private battles are for the user who started them, their drivers and their bots' owners, link or no link.
	Private = "private"
)

// CancelWaiting cancels a user's battles that no worker knows of, and returns their other unfinished ones.
// It leaves out a tournament's matches, which are the entrants' as well.
func (s *Store) CancelWaiting(ctx context.Context, ownerID string) ([]Battle, error) {
	const theirOwn = `owner_id = $1 AND id NOT IN (SELECT m.battle_id FROM tournaments t
		JOIN tournament_matches m ON m.tournament_id = t.id WHERE t.owner_id = $1)`
	_, err := s.writer.ExecContext(ctx, `UPDATE battles SET state = 'cancelled', job = NULL, finished_at = $2
		WHERE `+theirOwn+` AND `+jobBeforeBus+` AND state = 'queued'`, ownerID, s.now())
	if err != nil {
		return nil, err
	}
	return s.battlesIn(ctx, `SELECT id FROM battles WHERE `+theirOwn+` AND job IS NOT NULL AND state <> 'done'`,
		ownerID)
}

// battlesIn returns the battles whose ids a query selects. It skips any that are deleted while it reads them.
func (s *Records) battlesIn(ctx context.Context, query string, args ...any) ([]Battle, error) {
	ids, err := list(ctx, s.db, scalar[string], query, args...)
	battles := make([]Battle, 0, len(ids))
	for _, id := range ids {
		b, err := s.Battle(ctx, id)
		switch {
		case err == nil:
			battles = append(battles, b)
		case !errors.Is(err, ErrNotFound):
			return nil, err
		}
	}
	return battles, err
}

// ReplaceWatchToken gives a battle a new watch token, and so ends its old links.
func (s *Records) ReplaceWatchToken(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE battles SET watch_token = $2 WHERE id = $1`, id, newSecret())
	return err
}
