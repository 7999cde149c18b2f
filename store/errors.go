package store

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/gunheat/gunheat/internal/refusal"
)

// MissingAs replaces ErrNotFound with another error, or with nil. It returns any other error as it is.
func MissingAs(err, instead error) error {
	if errors.Is(err, ErrNotFound) {
		return instead
	}
	return err
}

// ErrNotFound says that the row asked for does not exist.
var ErrNotFound = errors.New("not found")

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
		// A full disk is an I/O error when it is met in the log's index, at a flush, or as a quota.
		return code == sqlite3.SQLITE_BUSY || code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed) || pgconn.SafeToRetry(err)
}

// refuse turns down a request that the present state rules out.
func refuse(format string, args ...any) error { return refusal.Newf(refusal.Conflict, format, args...) }

// duplicate reports whether a statement broke a unique constraint.
func duplicate(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code == "23505"
	}
	sqliteErr, ok := errors.AsType[*sqlite.Error](err)
	return ok && sqliteErr.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE
}
