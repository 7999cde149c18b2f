package store

import "context"

// GameByToken returns a match of a game other than tanks by its watch token.
func (s *Records) GameByToken(ctx context.Context, watchToken string) (Battle, error) {
	b, err := readBattle(ctx, s.db, "watch_token", watchToken)
	if err == nil && !b.Room.ForGame() {
		return Battle{}, ErrNotFound
	}
	return b.anonymized(), err
}

// forgetGameLog deletes the running log of a battle that has just ended, if it was a game's. Nothing plays a
// game again, and if it has a replay, that is the same log.
func forgetGameLog(ctx context.Context, tx *transaction, battleID string) error {
	b, err := one(ctx, tx, func(b *Battle) []any { return []any{fromJSON{&b.Room}} },
		`SELECT room FROM battles WHERE id = $1`, battleID)
	if err != nil || !b.Room.ForGame() {
		return MissingAs(err, nil)
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM inputs WHERE battle_id = $1`, battleID)
	return err
}
