package store

import (
	"context"
	"database/sql"

	"github.com/gunheat/gunheat/bus/job"
)

// SampleUser is the id and the name of the reserved user who owns the samples and the server's
// own battles. Nobody can sign in as it, and it gets no messages.
const SampleUser = "sample"

// User is a person who owns bots and battles.
type User struct {
	ID    string
	Name  string
	Guest bool
}

// AddGuest makes a user with a generated name, and returns the token that signs them in.
func (s *Store) AddGuest(ctx context.Context) (user User, token string, err error) {
	user, token = User{ID: newID(), Guest: true}, newSecret()
	err = s.transact(ctx, func(tx *sql.Tx) (err error) {
		for added := false; !added; {
			user.Name = "guest-" + newSecret()[:6]
			added, err = change(ctx, tx, `INSERT INTO users (id, name, name_key, guest, created_at)
				VALUES ($1, $2, $2, TRUE, $3) ON CONFLICT (name_key) DO NOTHING`, user.ID, user.Name, now())
			if err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO tokens (hash, user_id, created_at) VALUES ($1, $2, $3)`,
			job.Hash([]byte(token)), user.ID, now())
		return err
	})
	return user, token, err
}

// UserByToken returns the user whom a token signs in.
func (s *Store) UserByToken(ctx context.Context, token string) (User, error) {
	return one(ctx, s.db, func(u *User) []any { return []any{&u.ID, &u.Name, &u.Guest} },
		`SELECT u.id, u.name, u.guest FROM tokens t JOIN users u ON u.id = t.user_id WHERE t.hash = $1`, job.Hash([]byte(token)))
}
