package store

import "context"

// recordChoice notes that a bot's owner has chosen a version to fight, from now on.
func recordChoice(ctx context.Context, tx *transaction, botID, versionID string, at int64) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO bot_choices (id, bot_id, version_id, chosen_at) VALUES ($1, $2, $3, $4)`,
		newID(), botID, versionID, at)
	return err
}

// chooseIfNone makes a bot's newest usable version fight if its owner has only ever practised
// with it. Entering the bot in a ladder or a tournament is then the owner's choice.
func chooseIfNone(ctx context.Context, tx *transaction, botID string) error {
	type version struct {
		id, state string
		number    int
	}
	newest, err := one(ctx, tx, func(v *version) []any { return []any{&v.id, &v.state, &v.number} },
		`SELECT id, state, number FROM versions WHERE bot_id = $1 AND state <> 'failed' AND NOT EXISTS
			(SELECT 1 FROM bot_choices c JOIN versions v ON v.id = c.version_id WHERE c.bot_id = $1 AND v.state <> 'failed')
		ORDER BY number DESC LIMIT 1`, botID)
	if err != nil {
		return ignoreNotFound(err)
	}
	if newest.state == Ready {
		if _, err := tx.ExecContext(ctx, `UPDATE bots SET active_version = $2 WHERE id = $1`, botID, newest.number); err != nil {
			return err
		}
	}
	return recordChoice(ctx, tx, botID, newest.id, tx.now())
}
