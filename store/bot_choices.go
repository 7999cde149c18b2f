package store

import "context"

// recordChoice notes that a bot's owner has chosen a version to fight, from now on. The version
// takes over at once if it has built, and otherwise when it does. The caller has locked the bot.
func recordChoice(ctx context.Context, tx *transaction, botID, versionID string, at int64) error {
	type choice struct {
		versionID string
		at        int64
	}
	last, err := one(ctx, tx, func(c *choice) []any { return []any{&c.versionID, &c.at} },
		`SELECT version_id, chosen_at FROM bot_choices WHERE bot_id = $1 ORDER BY chosen_at DESC, id DESC LIMIT 1`,
		botID)
	if MissingAs(err, nil) != nil {
		return err
	}
	if last.versionID == versionID {
		return nil
	}
	if at < last.at {
		// Another gateway's clock is ahead, but this choice is still the later one.
		at = last.at + 1
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO bot_choices (id, bot_id, version_id, chosen_at) VALUES ($1, $2, $3, $4)`,
		newID(), botID, versionID, at)
	if err != nil {
		return err
	}
	return activateChoice(ctx, tx, botID)
}

// activateChoice makes the latest choice that has built the bot's active version. The caller has locked the bot.
func activateChoice(ctx context.Context, tx *transaction, botID string) error {
	_, err := tx.ExecContext(ctx, `UPDATE bots SET active_version = COALESCE(
		(SELECT v.number FROM bot_choices c JOIN versions v ON v.id = c.version_id
		WHERE c.bot_id = $1 AND v.state = 'ready' ORDER BY c.chosen_at DESC, c.id DESC LIMIT 1), 0)
		WHERE id = $1`, botID)
	return err
}

// chooseIfNone makes a bot's newest usable version fight if its owner has only ever practised
// with it. Entering the bot in a ladder or a tournament is then the owner's choice.
func chooseIfNone(ctx context.Context, tx *transaction, botID string) error {
	inactive, err := lockRow(ctx, tx, "bots", `id = $1 AND active_version = 0`, botID)
	if err != nil || !inactive {
		return err
	}
	bot, err := one(ctx, tx, (*Bot).columns, selectBots+`WHERE b.id = $1`, botID)
	if err != nil || !bot.Intended.Practice {
		return MissingAs(err, nil)
	}
	// The newest that has built is chosen first, to stand in if a later one is still building and then fails.
	builtID, err := one(ctx, tx, scalar[string],
		`SELECT id FROM versions WHERE bot_id = $1 AND state = 'ready' ORDER BY number DESC LIMIT 1`, botID)
	if err == nil {
		err = recordChoice(ctx, tx, botID, builtID, tx.now())
	}
	if MissingAs(err, nil) != nil {
		return err
	}
	return recordChoice(ctx, tx, botID, bot.Intended.ID, tx.now())
}
