package store

import (
	"context"
	"strings"
)

// Each list here reads one index from a page's start to its end, and so costs the same however many battles there
// are. The expressions by which they are ordered are those of the indexes in migration 19.

// newestOf returns SQL for a page of the ids in a table. Its parameters $1 and $2 are the page's bound and limit.
func newestOf(table, id, condition string) string {
	return `SELECT id FROM (SELECT ` + id + ` AS id FROM ` + table + ` WHERE ` + condition + ` AND ` + id + ` < $1
		ORDER BY ` + id + ` DESC LIMIT $2) page`
}

// pageOfBattles merges some pages from newestOf, whose other parameters follow from $3.
func (s *Records) pageOfBattles(ctx context.Context, page Page, pages []string, args ...any) ([]Battle, error) {
	query := strings.Join(pages, ` UNION `) + ` ORDER BY id DESC LIMIT $2`
	return s.battlesIn(ctx, query, append([]any{page.before(), page.Limit}, args...)...)
}

// notBanned is an SQL condition on the user in a column. It covers the time until a ban's chore has delisted
// their battles.
func notBanned(column string) string {
	return `NOT (SELECT banned FROM users WHERE id = ` + column + `)`
}

// BattlesOf lists the battles that a user started or drove in, newest first.
func (s *Records) BattlesOf(ctx context.Context, userID string, page Page) ([]Battle, error) {
	started := newestOf(`battles`, `id || ''`, `owner_id = $3 AND NOT ranked`)
	driven := newestOf(`drivers d`, `battle_id || ''`, `user_id = $3 AND NOT EXISTS
		(SELECT 1 FROM drivers WHERE battle_id = d.battle_id AND user_id = $3 AND seat < d.seat)`)
	return s.pageOfBattles(ctx, page, []string{started, driven}, userID)
}

// PublicBattles lists the public battles of users in good standing, newest first.
func (s *Records) PublicBattles(ctx context.Context, page Page) ([]Battle, error) {
	public := newestOf(`battles`, `id || ''`, `visibility = 'public' AND NOT delisted AND `+notBanned(`owner_id`))
	return s.pageOfBattles(ctx, page, []string{public})
}

// BattlesWith lists a bot's battles, newest first: all of them to its owner, and to another
// viewer those that are public or that they started.
func (s *Records) BattlesWith(ctx context.Context, botID, viewerID string, page Page) ([]Battle, error) {
	ownerID, err := one(ctx, s.db, scalar[string], `SELECT owner_id FROM bots WHERE id = $1`, botID)
	if err != nil {
		return nil, err
	}
	if ownerID == viewerID {
		return s.pageOfBattles(ctx, page, []string{newestOf(`bot_battles`, `battle_id || ''`, `bot_id = $3`)}, botID)
	}
	public := newestOf(`bot_battles`, `'' || battle_id`, `bot_id = $3 AND listed = TRUE AND `+notBanned(`starter_id`))
	started := newestOf(`bot_battles`, `'' || battle_id`, `bot_id = $3 AND starter_id = $4`)
	return s.pageOfBattles(ctx, page, []string{public, started}, botID, viewerID)
}

// listWithBots puts a new battle in its bots' lists, unless it is ranked.
func listWithBots(ctx context.Context, tx querier, b *Battle) error {
	if b.Kind.Ranked() {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO bot_battles (battle_id, bot_id, starter_id, listed)
		SELECT s.battle_id, v.bot_id, $2, $3 FROM seats s JOIN versions v ON v.id = s.version_id
		WHERE s.battle_id = $1 ON CONFLICT DO NOTHING`, b.ID, b.OwnerID, b.Visibility == Public)
	return err
}

// SetVisibility changes who can watch a battle.
func (s *Records) SetVisibility(ctx context.Context, id, visibility string) error {
	return s.transact(ctx, func(tx *transaction) error {
		_, err := tx.ExecContext(ctx, `UPDATE battles SET visibility = $2 WHERE id = $1`, id, visibility)
		if err != nil {
			return err
		}
		return relist(ctx, tx, id)
	})
}

// relist puts a battle in the public lists or takes it out, by its visibility and its starter's standing.
func relist(ctx context.Context, tx querier, id string) error {
	_, err := tx.ExecContext(ctx, `UPDATE battles
		SET delisted = (visibility = 'public' AND (SELECT banned FROM users WHERE id = owner_id)) WHERE id = $1`, id)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE bot_battles
		SET listed = (SELECT visibility = 'public' AND NOT delisted FROM battles WHERE id = $1)
		WHERE battle_id = $1`, id)
	return err
}

// relistBattles is the chore that follows a ban, or its end.
func relistBattles(ctx context.Context, s *step) (done bool, err error) {
	type battle struct{ id, visibility string }
	battles, err := list(ctx, s, func(b *battle) []any { return []any{&b.id, &b.visibility} },
		`SELECT id, visibility FROM battles WHERE owner_id = $1 AND NOT ranked AND id || '' > $2
		ORDER BY id || '' LIMIT $3`, s.subject, s.after, stepBattles)
	if err != nil {
		return false, err
	}
	for _, b := range battles {
		s.after = b.id
		s.room--
		if b.visibility != Public {
			continue
		}
		s.room -= battleRows
		if err := relist(ctx, s, b.id); err != nil {
			return false, err
		}
	}
	return len(battles) < stepBattles, nil
}
