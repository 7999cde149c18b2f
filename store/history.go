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

// BattlesOf lists the battles that a user started or drove in, newest first.
func (s *Records) BattlesOf(ctx context.Context, userID string, page Page) ([]Battle, error) {
	return s.battlesIn(ctx, `SELECT id FROM (SELECT id FROM battles WHERE owner_id = $1 AND NOT ranked AND id < $2
			ORDER BY id DESC LIMIT $3) started
		UNION SELECT battle_id FROM drivers WHERE user_id = $1 AND battle_id < $2
		ORDER BY id DESC LIMIT $3`, userID, page.before(), page.Limit)
}

// PublicBattles lists the public battles of users in good standing, newest first.
func (s *Records) PublicBattles(ctx context.Context, page Page) ([]Battle, error) {
	return s.battlesIn(ctx, `SELECT f.id FROM battles f JOIN users u ON u.id = f.owner_id
		WHERE f.visibility = 'public' AND NOT u.banned AND f.id < $1 ORDER BY f.id DESC LIMIT $2`,
		page.before(), page.Limit)
}

// BattlesWith lists a bot's battles, newest first: all of them to its owner, and to another
// viewer those that are public or that they started.
func (s *Records) BattlesWith(ctx context.Context, botID, viewerID string, page Page) ([]Battle, error) {
	return s.battlesIn(ctx, `SELECT DISTINCT f.id FROM versions v JOIN seats s ON s.version_id = v.id
		JOIN battles f ON f.id = s.battle_id JOIN users u ON u.id = f.owner_id
		WHERE v.bot_id = $1 AND NOT f.ranked
		AND (v.owner_id = $2 OR f.owner_id = $2 OR f.visibility = 'public' AND NOT u.banned) AND s.battle_id < $3
		ORDER BY f.id DESC LIMIT $4`, botID, viewerID, page.before(), page.Limit)
}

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

// SetVisibility changes who can watch a battle.
func (s *Records) SetVisibility(ctx context.Context, id, visibility string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE battles SET visibility = $2 WHERE id = $1`, id, visibility)
	return err
}

// ReplaceWatchToken gives a battle a new watch token, and so ends its old links.
func (s *Records) ReplaceWatchToken(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE battles SET watch_token = $2 WHERE id = $1`, id, newSecret())
	return err
}
