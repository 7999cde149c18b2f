package store

import "context"

// SetNetwork stores the label of the address from which a user works. Workers are shared by it, and then by user.
func (s *Records) SetNetwork(ctx context.Context, userID, network string) error {
	// It seldom changes, and a read waits for no writer.
	stored, err := one(ctx, s.db, scalar[string], `SELECT network FROM users WHERE id = $1`, userID)
	if err != nil || stored == network {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `UPDATE users SET network = $2 WHERE id = $1 AND NOT deleted`, userID, network)
	return err
}
