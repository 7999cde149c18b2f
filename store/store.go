// Package store keeps the arena's only truth, in SQLite or Postgres. No other package has SQL.
//
// Every query runs unchanged on both. SQLite has one writer at a time and so hides races that
// Postgres has: change a row with a conditional UPDATE, or lock it with one before reading it.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

//go:embed migrations/*.sql
var migrations embed.FS

// maxConnections lets several gateways share the 100 that Postgres allows by default.
const maxConnections = 16

// ErrNotFound says that the row asked for does not exist.
var ErrNotFound = errors.New("not found")

// Store is a database with its schema up to date.
type Store struct {
	// db is for reading. On SQLite, writer is a single connection, so that writers queue in
	// order and do not poll for the lock. On Postgres the two are one pool.
	db, writer pool
	dialect    goose.Dialect
	*clock
	listeners mailListeners
}

func newStore(db, writer *sql.DB, dialect goose.Dialect) *Store {
	c := &clock{}
	return &Store{db: pool{db, c}, writer: pool{writer, c}, dialect: dialect, clock: c}
}

// Open connects to postgres://… or sqlite:PATH, and migrates the database.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	s, err := connect(databaseURL)
	if err != nil {
		return nil, err
	}
	if err := s.migrate(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("open the database: %w", err)
	}
	return s, nil
}

func connect(databaseURL string) (*Store, error) {
	switch scheme, rest, _ := strings.Cut(databaseURL, ":"); scheme {
	case "sqlite":
		// Without a file, each connection would have a database of its own.
		if path := strings.TrimPrefix(rest, "//"); path != "" && path != ":memory:" {
			return connectSQLite(path)
		}
	case "postgres", "postgresql":
		config, err := pgx.ParseConfig(databaseURL)
		if err != nil {
			return nil, fmt.Errorf("read the database URL: %w", err)
		}
		if config.ConnectTimeout == 0 {
			config.ConnectTimeout = 3 * time.Second
		}
		db := stdlib.OpenDB(*config)
		db.SetMaxOpenConns(maxConnections)
		db.SetMaxIdleConns(maxConnections)
		return newStore(db, db, goose.DialectPostgres), nil
	}
	return nil, errors.New("the database URL must start with postgres:// or sqlite: and a file's path")
}

func connectSQLite(path string) (*Store, error) {
	file := url.URL{Path: filepath.ToSlash(path)}
	dsn := "file:" + file.EscapedPath() + "?_txlock=immediate&_pragma=busy_timeout(10000)" +
		"&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)" +
		// Each commit waits for the disk, so a write that was acknowledged survives a power cut.
		// On macOS, only fullfsync makes the drive empty its own cache.
		"&_pragma=synchronous(FULL)&_pragma=fullfsync(1)" +
		// The log would otherwise stay as large as the largest transaction made it.
		"&_pragma=journal_size_limit(8388608)"
	writer, err := sql.Open("sqlite", dsn)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	writer.SetMaxOpenConns(1)
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	return newStore(db, writer, goose.DialectSQLite3), nil
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	var options []goose.ProviderOption
	if s.dialect == goose.DialectPostgres {
		// Gateways that start together would otherwise all run the same migration.
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
		if err != nil {
			return err
		}
		options = append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(s.dialect, s.writer.DB, files, options...)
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

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.PingContext(ctx) }

// Unavailable reports whether err means that the database is down or busy, so that the same
// request may succeed later.
func Unavailable(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection, deadlock, resource and shutdown errors, and a standby that is not yet promoted.
		class := pgErr.Code[:min(2, len(pgErr.Code))]
		return class == "08" || class == "40" || class == "53" || class == "57" || pgErr.Code == "25006"
	}
	if sqliteErr, ok := errors.AsType[*sqlite.Error](err); ok {
		code := sqliteErr.Code() & 0xff
		return code == sqlite3.SQLITE_BUSY || code == sqlite3.SQLITE_FULL
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed) || pgconn.SafeToRetry(err)
}
