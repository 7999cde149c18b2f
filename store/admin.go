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
func (s *Records) Policy(ctx context.Context) (Policy, error) {
	return one(ctx, s.db, func(p *Policy) []any { return []any{&p.Registration, &p.Guests} },
		`SELECT registration, guests FROM policy`)
}

// ChangePolicy changes the parts that are not nil.
func (s *Records) ChangePolicy(ctx context.Context, registration, guests *bool) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE policy
		SET registration = COALESCE($1, registration), guests = COALESCE($2, guests)`, registration, guests)
	return err
}

// HasAdmin reports whether anyone can act as an admin.
func (s *Store) HasAdmin(ctx context.Context) (bool, error) {
	count, err := one(ctx, s.db, scalar[int], `SELECT COUNT(*) FROM users WHERE `+actingAdmin)
	return count > 0, err
}

const actingAdmin = `admin AND NOT banned AND NOT deleted`

// CheckNotOnlyAdmin gives a refusal if the server would have no admin without a user.
func (s *Store) CheckNotOnlyAdmin(ctx context.Context, userID string) error {
	return checkNotOnlyAdmin(ctx, s.db, userID)
}

func checkNotOnlyAdmin(ctx context.Context, q querier, userID string) error {
	admins, err := list(ctx, q, scalar[string], `SELECT id FROM users WHERE `+actingAdmin+` LIMIT 2`)
	if len(admins) == 1 && admins[0] == userID {
		return refuse("this is the server's only admin: make another user an admin first")
	}
	return err
}

// keepAnAdmin refuses a change that would leave the server without an admin. It locks the policy's row first, so
// that two admins who leave at the same time cannot each rely on the other staying.
func keepAnAdmin(ctx context.Context, tx *transaction, userID string) error {
	if _, err := lockRow(ctx, tx, "policy", `TRUE`); err != nil {
		return err
	}
	return checkNotOnlyAdmin(ctx, tx, userID)
}

// SetUp makes an admin, and uses up the setup link's secret. It promotes the account userID, or registers a new
// one if userID is empty. If that fails, the link still works.
func (s *Records) SetUp(ctx context.Context, secret, userID string, r Registration) (string, error) {
	err := s.transact(ctx, func(tx *transaction) error {
		_, err := spendAll(ctx, tx, Setup, secret)
		if err == nil && userID == "" {
			userID, err = register(ctx, tx, r)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE users SET admin = TRUE, banned = FALSE WHERE id = $1`, userID)
		}
		if err == nil {
			err = addChore(ctx, tx, relistChore, userID)
		}
		return err
	})
	return userID, err
}

// Users lists the users whose names contain a text, newest first.
func (s *Records) Users(ctx context.Context, containing string, page Page) ([]User, error) {
	return list(ctx, s.db, (*User).columns, selectUsers+`AND u.name_key LIKE $1 ESCAPE '!' AND u.id < $2
		ORDER BY u.id DESC LIMIT $3`,
		likeName(containing), page.before(), page.Limit)
}

// UserChange is what an admin can do to a user. What is nil stays.
type UserChange struct {
	Name   *string `json:"name,omitempty"`
	Banned *bool   `json:"banned,omitempty" doc:"A banned user cannot sign in, their unfinished battles are cancelled, and their bots are hidden."`
	Admin  *bool   `json:"admin,omitempty"`
}

// ChangeUser returns the user as changed. A name that cannot be used gives a refusal, and
// banning or demoting the only admin a refusal.
func (s *Records) ChangeUser(ctx context.Context, id string, c UserChange) (user User, err error) {
	banning := c.Banned != nil && *c.Banned
	demoting := c.Admin != nil && !*c.Admin
	err = s.transact(ctx, func(tx *transaction) (err error) {
		if banning || demoting {
			if err := keepAnAdmin(ctx, tx, id); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `UPDATE users SET banned = COALESCE($2, banned), admin = COALESCE($3, admin)
			WHERE id = $1`, id, c.Banned, c.Admin)
		if err == nil && c.Banned != nil {
			err = addChore(ctx, tx, relistChore, id)
		}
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
