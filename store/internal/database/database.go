// Package database connects to SQLite or Postgres, for the store and for its backups.
package database

import (
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // registers the driver
)

// Pools are the connections to one database.
type Pools struct {
	// On SQLite, Writer is a single connection, so that writers queue in order and do not poll for the
	// lock. On Postgres, Reader and Writer are the same pool.
	Reader, Writer *sql.DB
	Dialect        goose.Dialect
}

// Close ends all connections.
func (p Pools) Close() error { return errors.Join(p.Reader.Close(), p.Writer.Close()) }

// maxConnections lets several gateways share the 100 that Postgres allows by default.
const maxConnections = 16

// connectionLifetime bounds how long a pool can keep to a host that is no longer the primary.
const connectionLifetime = time.Minute

// silenceTime is how long a query waits for a host that has vanished without closing its connections.
const silenceTime = 15 * time.Second

// Access says what a caller will do with a database.
type Access int

// The kinds of access. A Postgres standby serves only ReadOnly.
const (
	ReadOnly Access = iota
	ReadWrite
)

// Connect opens postgres://… or sqlite:PATH. It does not look at the schema.
func Connect(databaseURL string, access Access) (Pools, error) {
	scheme, rest, _ := strings.Cut(databaseURL, ":")
	switch scheme {
	case "sqlite":
		// Without a file, each connection would have a database of its own.
		path := strings.TrimPrefix(rest, "//")
		if path != "" && path != ":memory:" {
			return connectSQLite(path)
		}
	case "postgres", "postgresql":
		config, err := pgx.ParseConfig(databaseURL)
		if err != nil {
			return Pools{}, fmt.Errorf("read the database URL: %w", err)
		}
		if config.ConnectTimeout == 0 {
			config.ConnectTimeout = 3 * time.Second
		}
		dialer := net.Dialer{
			Timeout: config.ConnectTimeout,
			KeepAliveConfig: net.KeepAliveConfig{
				Enable:   true,
				Idle:     silenceTime / 3,
				Interval: silenceTime / 3,
				Count:    2,
			},
			Control: limitSilence,
		}
		config.DialFunc = dialer.DialContext
		if access == ReadWrite {
			config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
		}
		db := stdlib.OpenDB(*config)
		db.SetConnMaxLifetime(connectionLifetime)
		db.SetMaxOpenConns(maxConnections)
		db.SetMaxIdleConns(maxConnections)
		return Pools{Reader: db, Writer: db, Dialect: goose.DialectPostgres}, nil
	}
	return Pools{}, errors.New("the database URL must start with postgres:// or sqlite: and a file's path")
}

func connectSQLite(path string) (Pools, error) {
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
		return Pools{}, err
	}
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return Pools{}, errors.Join(err, writer.Close())
	}
	writer.SetMaxOpenConns(1)
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	return Pools{Reader: db, Writer: writer, Dialect: goose.DialectSQLite3}, nil
}
