package store

import (
	"context"
)

// Policy is who may join.
type Policy struct {
	Registration bool `json:"registration" doc:"Anyone may make a named account."`
	Guests       bool `json:"guests" doc:"Anyone may become a guest, and guests may upload and start battles."`
}

// Policy returns the policy in force.
func (s *Store) Policy(ctx context.Context) (Policy, error) {
	return one(ctx, s.db, func(p *Policy) []any { return []any{&p.Registration, &p.Guests} }, `SELECT registration, guests FROM policy`)
}

// ChangePolicy changes the parts that are not nil.
func (s *Store) ChangePolicy(ctx context.Context, registration, guests *bool) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE policy SET registration = COALESCE($1, registration), guests = COALESCE($2, guests)`, registration, guests)
	return err
}

// HasAdmin reports whether anyone can act as an admin.
func (s *Store) HasAdmin(ctx context.Context) (bool, error) {
	count, err := one(ctx, s.db, scalar[int], `SELECT COUNT(*) FROM users WHERE admin AND NOT banned AND NOT deleted`)
	return count > 0, err
}

// SetUp uses a setup pass up to make an admin of an account, or with no userID of a new one.
// If that fails, the pass stays good.
func (s *Store) SetUp(ctx context.Context, secret, userID string, r Registration) (string, error) {
	err := s.transact(ctx, func(tx *transaction) error {
		_, err := spendAll(ctx, tx, Setup, secret)
		if err == nil && userID == "" {
			userID, err = register(ctx, tx, r)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE users SET admin = TRUE, banned = FALSE WHERE id = $1`, userID)
		}
		return err
	})
	return userID, err
}

// Users lists the users whose names contain a text, newest first.
func (s *Store) Users(ctx context.Context, containing string, page Page) ([]User, error) {
	return list(ctx, s.db, (*User).columns, selectUsers+`AND u.name_key LIKE $1 ESCAPE '!' AND u.id < $2 ORDER BY u.id DESC LIMIT $3`,
		likeName(containing), page.before(), page.Limit)
}

// UserChange is what an admin can do to a user. What is nil stays.
type UserChange struct {
	Name   *string `json:"name,omitempty"`
	Banned *bool   `json:"banned,omitempty" doc:"A banned user cannot sign in, their battles are cancelled, and their bots are hidden."`
	Admin  *bool   `json:"admin,omitempty"`
}

// ChangeUser returns the user as changed. A name that cannot be used gives a *NameError.
func (s *Store) ChangeUser(ctx context.Context, id string, c UserChange) (user User, err error) {
	err = s.transact(ctx, func(tx *transaction) (err error) {
		_, err = tx.ExecContext(ctx, `UPDATE users SET banned = COALESCE($2, banned), admin = COALESCE($3, admin) WHERE id = $1`, id, c.Banned, c.Admin)
		if err == nil && c.Name != nil {
			err = rename(ctx, tx, id, *c.Name)
		}
		if err == nil {
			user, err = one(ctx, tx, (*User).columns, selectUsers+`AND u.id = $1`, id)
		}
		return err
	})
	return user, err
}
