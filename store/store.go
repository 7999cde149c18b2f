// Package store holds all of a server's lasting state, in SQLite or Postgres. No other package has SQL.
//
// Every query runs unchanged on both. SQLite has one writer at a time and so hides races that
// Postgres has: change a row with a conditional UPDATE, or call lockRow before reading it.
package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/gunheat/gunheat/internal/fair"
	"github.com/gunheat/gunheat/store/internal/database"
)

// Migrations holds the files that build the schema, under migrations/.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Records is the part of the store that routes and sockets may use. None of its changes has to reach a
// worker at once. Some do concern sockets: see the Dispatcher's NotifyUser, NotifyWatchers and Evict.
//
// The other changes are methods of Store, which only the dispatcher holds. So if a handler cannot find a
// method here, it must call the dispatcher, which makes the change and then tells the workers and sockets.
type Records struct {
	// db is for reading, and writer for writing.
	db, writer pool
	*clock
	listeners mailListeners
	// promptSteps is the constant of that name, unless a test has lowered it.
	promptSteps int
}

// Store is a database with its schema up to date. To Records it adds what is the dispatcher's alone: jobs,
// the steps of ladders, comparisons and tournaments, changes to rooms, and the deletion of users and old rows.
type Store struct {
	*Records
	dialect goose.Dialect
}

// Open connects to postgres://… or sqlite:PATH, and migrates the database.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	pools, err := database.Connect(databaseURL, database.ReadWrite)
	if err != nil {
		return nil, err
	}
	c := &clock{}
	s := &Store{dialect: pools.Dialect, Records: &Records{
		db:          pool{pools.Reader, c, fair.New(readingShares)},
		writer:      pool{pools.Writer, c, fair.New(writingShares)},
		promptSteps: promptSteps,
		clock:       c,
	}}
	if err := s.migrate(ctx, pools.Dialect); err != nil {
		s.Close()
		return nil, fmt.Errorf("open the database: %w", err)
	}
	return s, nil
}

func (s *Store) migrate(ctx context.Context, dialect goose.Dialect) error {
	files, err := fs.Sub(Migrations, "migrations")
	if err != nil {
		return err
	}
	var options []goose.ProviderOption
	if dialect == goose.DialectPostgres {
		// Gateways that start together would otherwise all run the same migration.
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
		if err != nil {
			return err
		}
		options = append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(dialect, s.writer.DB, files, options...)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		return fmt.Errorf("a newer gunheat has upgraded it to schema %d, and this one knows only %d", current, known)
	}
	return err
}

// Close ends all connections.
func (s *Store) Close() error { return errors.Join(s.db.Close(), s.writer.Close()) }
