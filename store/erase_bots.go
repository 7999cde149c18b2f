package store

import "context"

// DeleteBot erases a bot's name, sources and modules. Battles that it fought keep their results and
// replays, and a module stays until those that had no replay have been played again.
func (s *Records) DeleteBot(ctx context.Context, id string) error {
	return s.transact(ctx, func(tx *transaction) error {
		if err := eraseBots(ctx, tx, "id", id); err != nil {
			return err
		}
		return addChore(ctx, tx, eraseBotChore, id)
	})
}

// eraseBots erases the bots that have a value in a column. Their rows stay, without names or content, because
// battles' seats refer to them. SweepBlobs later deletes the sources and modules.
// The caller adds a chore for their battles, whose subject is that value.
func eraseBots(ctx context.Context, tx *transaction, column, value string) error {
	emptyHash, err := putBlob(ctx, tx, nil)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO erased_versions (version_id, subject, module_hash, reviewed_to)
		SELECT v.id, b.`+column+`, v.module_hash, '' FROM bots b JOIN versions v ON v.bot_id = b.id
		WHERE b.`+column+` = $1 AND EXISTS (SELECT 1 FROM seats WHERE version_id = v.id)
		ON CONFLICT (version_id) DO UPDATE SET subject = excluded.subject, reviewed_to = ''`, value)
	if err != nil {
		return err
	}
	eraseVersions := func() error {
		_, err := tx.ExecContext(ctx, `UPDATE versions
			SET state = 'failed', job = NULL, file_name = '', source_hash = $2, module_hash = NULL, diagnostics = '[]',
			author = '', author_version = ''
			WHERE bot_id IN (SELECT id FROM bots WHERE `+column+` = $1)`, value, emptyHash)
		return err
	}
	// A build locks its version before its bot, so this does too, to avoid a deadlock. But an upload under way
	// holds only the bot's lock, so the versions are erased once more after that lock has been taken.
	if err := eraseVersions(); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE bots
		SET deleted = TRUE, listed = FALSE, name = 'deleted', name_key = '/' || id, about = '', active_version = 0
		WHERE `+column+` = $1`, value)
	if err == nil {
		err = eraseVersions()
	}
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM former_bot_names
		WHERE bot_id IN (SELECT id FROM bots WHERE `+column+` = $1)`, value)
	if err != nil {
		return err
	}
	return eraseFromLadders(ctx, tx)
}

// eraseFromLadders takes deleted bots' names off the ladders. Their entries leave at the next SyncLadders.
func eraseFromLadders(ctx context.Context, tx *transaction) error {
	_, err := tx.ExecContext(ctx, `UPDATE ladder_entrants SET withdrawn = TRUE, name = 'deleted', name_key = '/' || id
		WHERE name_key <> '/' || id AND id IN
		(SELECT m.entrant_id FROM ladder_members m JOIN bots b ON b.id = m.bot_id WHERE b.deleted)`)
	return err
}
