package store

import (
	"context"
	"strings"

	"github.com/gunheat/gunheat/internal/storable"
)

// BotSettings is what an owner decides about a bot.
type BotSettings struct {
	About         string `json:"about"`
	Listed        bool   `json:"listed" doc:"It is in the list of public bots. Anyone who knows its id can fight it either way."`
	OpenSource    bool   `json:"openSource" doc:"Anyone may read and fork its active version."`
	ShareWithTeam bool   `json:"shareWithTeam" doc:"The owners of its teammates see its private parts. Anyone can put it in a team with a bot of theirs."`
	Retired       bool   `json:"retired" doc:"It takes part in no new battle."`
}

// BotChange changes a bot's settings. What is nil stays.
type BotChange struct {
	Name          *string `json:"name,omitempty" doc:"A new name. The old id goes on working until another bot takes it."`
	About         *string `json:"about,omitempty" maxLength:"500"`
	Listed        *bool   `json:"listed,omitempty"`
	OpenSource    *bool   `json:"openSource,omitempty"`
	ShareWithTeam *bool   `json:"shareWithTeam,omitempty"`
	Retired       *bool   `json:"retired,omitempty"`
	Active        *int    `json:"active,omitempty" minimum:"1" doc:"The number of the version that is to fight. It must have built."`
}

// ChangeBot makes all of a change or none of it. It fails with ErrNotFound if the version to activate
// does not exist or did not build, and with a refusal for a name that cannot be used.
func (s *Store) ChangeBot(ctx context.Context, id string, c BotChange) error {
	if c.About != nil {
		c.About = new(storable.Text(*c.About))
	}
	return s.transact(ctx, func(tx *transaction) error {
		_, err := one(ctx, tx, scalar[string], `UPDATE bots SET about = COALESCE($2, about),
			listed = COALESCE($3, listed), open_source = COALESCE($4, open_source),
			share_with_team = COALESCE($5, share_with_team), retired = COALESCE($6, retired)
			WHERE id = $1 AND NOT deleted RETURNING id`,
			id, c.About, c.Listed, c.OpenSource, c.ShareWithTeam, c.Retired)
		if err != nil {
			return err
		}
		if c.Name != nil {
			if err := renameBot(ctx, tx, id, *c.Name); err != nil {
				return err
			}
		}
		if c.Active == nil {
			return nil
		}
		versionID, err := one(ctx, tx, scalar[string],
			`SELECT id FROM versions WHERE bot_id = $1 AND number = $2 AND state = 'ready'`, id, *c.Active)
		if err != nil {
			return err
		}
		return recordChoice(ctx, tx, id, versionID, tx.now())
	})
}

// BotsOf lists a user's bots, oldest first.
func (s *Store) BotsOf(ctx context.Context, ownerID string, page Page) ([]Bot, error) {
	return list(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.owner_id = $1 AND b.id > $2 ORDER BY b.id LIMIT $3`, ownerID, page.after(), page.Limit)
}

// ListedBots lists the public bots that can fight and whose ids contain a text, newest first.
func (s *Store) ListedBots(ctx context.Context, containing string, page Page) ([]Bot, error) {
	return list(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.listed AND NOT b.retired AND NOT u.banned AND b.active_version > 0
		AND u.name_key || '/' || b.name_key LIKE $1 ESCAPE '!' AND b.id < $2 ORDER BY b.id DESC LIMIT $3`,
		likeName(containing), page.before(), page.Limit)
}

// likeName is a pattern for the name keys that contain a text.
func likeName(text string) string {
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(nameKey(text)) + "%"
}

// Versions lists a bot's versions, newest first.
func (s *Store) Versions(ctx context.Context, botID string, page Page) ([]Version, error) {
	return list(ctx, s.db, (*Version).columns, selectVersions+`WHERE bot_id = $1
		AND ($2 = '' OR number < (SELECT number FROM versions WHERE id = $2 AND bot_id = $1)) ORDER BY number DESC LIMIT $3`,
		botID, page.after(), page.Limit)
}

// VersionNumbered returns one of a bot's versions.
func (s *Store) VersionNumbered(ctx context.Context, botID string, number int) (Version, error) {
	return one(ctx, s.db, (*Version).columns, selectVersions+`WHERE bot_id = $1 AND number = $2`, botID, number)
}

// Usage is how much of each quota a user takes.
type Usage struct {
	Bots    int   `json:"bots"`
	Bytes   int64 `json:"bytes" doc:"The sources and built modules of all versions."`
	Battles int   `json:"battles" doc:"Battles that are queued or running."`
	Tokens  int   `json:"tokens" doc:"API tokens."`
}

// Usage counts what a user has.
func (s *Store) Usage(ctx context.Context, userID string) (Usage, error) {
	return one(ctx, s.db, func(u *Usage) []any { return []any{&u.Bots, &u.Bytes, &u.Battles, &u.Tokens} }, `SELECT
		(SELECT COUNT(*) FROM bots WHERE owner_id = $1 AND NOT deleted),
		(SELECT COALESCE(SUM(LENGTH(content)), 0) FROM blob_pieces WHERE hash IN
			(SELECT source_hash FROM versions WHERE owner_id = $1 UNION SELECT module_hash FROM versions WHERE owner_id = $1)),
		(`+countUnfinished+`),
		(SELECT COUNT(*) FROM tokens WHERE user_id = $1 AND name <> '')`, userID)
}

const countUnfinished = `SELECT COUNT(*) FROM battles WHERE owner_id = $1 AND job IS NOT NULL AND state <> 'done'`

// Unfinished is Usage's count of battles, at less cost.
func (s *Store) Unfinished(ctx context.Context, userID string) (int, error) {
	return one(ctx, s.db, scalar[int], countUnfinished, userID)
}
