package store

import "context"

// eraseFromEvents deletes a user's comparisons and tournaments, and their name in other people's.
func eraseFromEvents(ctx context.Context, tx *transaction, userID string) error {
	for _, statement := range []string{
		`DELETE FROM comparisons WHERE owner_id = $1`,
		`DELETE FROM tournaments WHERE owner_id = $1`,
		`UPDATE tournament_entrants SET user_id = NULL, withdrawn = TRUE, name = 'deleted', name_key = '/' || id WHERE user_id = $1`,
	} {
		if _, err := tx.ExecContext(ctx, statement, userID); err != nil {
			return err
		}
	}
	return nil
}
