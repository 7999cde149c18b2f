package store

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/storable"
)

// useGrain is how precisely a token's last use is recorded. It is coarse so that most requests write nothing.
const useGrain = 10 * time.Minute

// maxSessions is how many sessions an account keeps. A further sign-in ends the one that was used longest ago.
const maxSessions = 200

// Token is an API token, without its secret. A session is a token that has no name.
type Token struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
	UsedAt    time.Time `json:"usedAt" doc:"The last use, to within ten minutes."`
}

// hashSecret needs no salt or stretching, since a secret is 130 random bits.
func hashSecret(secret string) string { return job.Hash([]byte(secret)) }

// AddToken makes an API token, or with no name a session. Only the secret's hash is stored.
func (s *Records) AddToken(ctx context.Context, userID, name string) (id, secret string, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		id, secret, err = addToken(ctx, tx, userID, name)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM tokens WHERE user_id = $1 AND name = '' AND id NOT IN
			(SELECT id FROM tokens WHERE user_id = $1 AND name = '' ORDER BY used_at DESC, id DESC LIMIT $2)`,
			userID, maxSessions)
		return err
	})
	return id, secret, err
}

func addToken(ctx context.Context, q timedQuerier, userID, name string) (id, secret string, err error) {
	id = newID()
	secret = newSecret()
	_, err = q.ExecContext(ctx, `INSERT INTO tokens (hash, id, user_id, name, created_at, used_at)
		VALUES ($1, $2, $3, $4, $5, $5)`,
		hashSecret(secret), id, userID, name, q.now())
	return id, secret, err
}

// UserByToken returns the user whom a token signs in, and notes the use.
func (s *Records) UserByToken(ctx context.Context, token string) (User, error) {
	return s.userBy(ctx, "hash", hashSecret(token))
}

// UserByTokenID is UserByToken for a caller whose secret has already been checked.
func (s *Records) UserByTokenID(ctx context.Context, id string) (User, error) {
	return s.userBy(ctx, "id", id)
}

func (s *Records) userBy(ctx context.Context, column, value string) (User, error) {
	var usedAt time.Time
	user, err := one(ctx, s.db, func(u *User) []any { return append(u.columns(), &u.TokenID, fromMillis{&usedAt}) },
		`SELECT `+userColumns+`, t.id, t.used_at FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE t.`+column+` = $1 AND NOT u.deleted`, value)
	if err == nil && s.Now().Sub(usedAt) > useGrain {
		_, err = s.writer.ExecContext(ctx, `UPDATE tokens SET used_at = $2 WHERE id = $1`, user.TokenID, s.now())
	}
	return user, err
}

// Tokens lists a user's API tokens, oldest first.
func (s *Records) Tokens(ctx context.Context, userID string, page Page) ([]Token, error) {
	return list(
		ctx,
		s.db,
		func(t *Token) []any { return []any{&t.ID, &t.Name, fromMillis{&t.CreatedAt}, fromMillis{&t.UsedAt}} },
		`SELECT id, name, created_at, used_at FROM tokens WHERE user_id = $1 AND name <> '' AND id > $2
		ORDER BY id LIMIT $3`,
		userID,
		page.after(),
		page.Limit,
	)
}

// DeleteToken revokes one of a user's tokens or sessions.
func (s *Records) DeleteToken(ctx context.Context, userID, id string) error {
	_, err := one(ctx, s.writer, scalar[string], `DELETE FROM tokens WHERE user_id = $1 AND id = $2 RETURNING id`,
		userID, storable.Text(id))
	return err
}
