package store

import (
	"context"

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
func (s *Records) ChangeBot(ctx context.Context, id string, c BotChange) error {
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
