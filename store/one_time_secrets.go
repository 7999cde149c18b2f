package store

import (
	"context"
	"time"
)

// Purpose says what a one-time secret can be used for.
type Purpose string

// The purposes. The subject of a Ticket is a token's id, and that of a Reset is a user's id. A Setup has none.
const (
	Ticket Purpose = "ticket"
	Reset  Purpose = "reset"
	Setup  Purpose = "setup"
)

// AddOneTimeSecret stores and returns a secret that works once, until its life is over.
func (s *Records) AddOneTimeSecret(
	ctx context.Context,
	purpose Purpose,
	subject string,
	life time.Duration,
) (string, error) {
	secret := newSecret()
	_, err := s.writer.ExecContext(ctx, `INSERT INTO passes (hash, purpose, subject, expires_at)
		VALUES ($1, $2, $3, $4)`,
		hashSecret(secret), purpose, subject, s.now()+life.Milliseconds())
	return secret, err
}

// spend uses up a one-time secret, and returns its subject. If two requests race, one gets ErrNotFound.
func spend(ctx context.Context, q timedQuerier, purpose Purpose, secret string) (string, error) {
	return one(ctx, q, scalar[string], `DELETE FROM passes WHERE hash = $1 AND purpose = $2 AND expires_at > $3
		RETURNING subject`,
		hashSecret(secret), purpose, q.now())
}

// spendAll is spend, and also revokes the other secrets that have the same purpose and subject.
func spendAll(ctx context.Context, tx *transaction, purpose Purpose, secret string) (string, error) {
	subject, err := spend(ctx, tx, purpose, secret)
	if err == nil {
		_, err = tx.ExecContext(ctx, `DELETE FROM passes WHERE purpose = $1 AND subject = $2`, purpose, subject)
	}
	return subject, err
}

// UserByTicket uses a ticket up, and returns the user who asked for it.
func (s *Records) UserByTicket(ctx context.Context, ticket string) (User, error) {
	tokenID, err := spend(ctx, s.writer, Ticket, ticket)
	if err != nil {
		return User{}, err
	}
	return s.UserByTokenID(ctx, tokenID)
}

// ResetPassword uses up a reset link's secret, sets its user's password, and revokes all their tokens.
func (s *Records) ResetPassword(ctx context.Context, secret, hash string) (userID string, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		userID, err = spendAll(ctx, tx, Reset, secret)
		if err != nil {
			return err
		}
		_, err = one(ctx, tx, scalar[string], `UPDATE users SET password_hash = $2 WHERE id = $1 AND NOT deleted
			RETURNING id`, userID, hash)
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM tokens WHERE user_id = $1`, userID)
		}
		return err
	})
	return userID, err
}
