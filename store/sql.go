package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// querier is a pool or a transaction.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
}

// timedQuerier is a querier that knows the store's time.
type timedQuerier interface {
	querier
	now() int64
}

// pool runs each statement on its own.
type pool struct {
	*sql.DB
	*clock
}

// transaction runs statements together.
type transaction struct {
	*sql.Tx
	*clock
	// mailed lists the users who get a message if it commits.
	mailed []string
}

// transact commits what work did, unless it fails. Inside it, write only through tx.
func (s *Records) transact(ctx context.Context, work func(tx *transaction) error) error {
	// Postgres may have been given another default. SQLite ignores the level.
	begun, err := s.writer.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	tx := &transaction{Tx: begun, clock: s.clock}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // The first error is the one that explains.
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	s.listeners.announce(tx.mailed)
	return nil
}

// bulk is a transaction that prepares each statement only once. SQLite spends most of a small INSERT's time on
// parsing it, and accepts no other write in the meantime.
type bulk struct {
	*transaction
	statements map[string]*sql.Stmt
}

func inBulk(tx *transaction) bulk { return bulk{tx, map[string]*sql.Stmt{}} }

func (b bulk) ExecContext(ctx context.Context, statement string, args ...any) (_ sql.Result, err error) {
	if b.statements[statement] == nil {
		//nolint:sqlclosecheck // The transaction's end closes it.
		b.statements[statement], err = b.PrepareContext(ctx, statement)
		if err != nil {
			return nil, err
		}
	}
	return b.statements[statement].ExecContext(ctx, args...)
}

// change runs a statement and reports whether it affected any row.
func change(ctx context.Context, q querier, statement string, args ...any) (bool, error) {
	result, err := q.ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// list scans each row into the fields that columns points at. The list is never nil.
func list[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// one runs a query for a single row, and fails with ErrNotFound if there is none.
func one[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) (row T, err error) {
	rows, err := list(ctx, q, columns, query, args...)
	if err != nil {
		return row, err
	}
	if len(rows) == 0 {
		return row, ErrNotFound
	}
	return rows[0], nil
}

// scalar is the columns function of a query with one column.
func scalar[T any](value *T) []any { return []any{value} }

// fromJSON scans a column of JSON text into a value. NULL leaves the value alone.
type fromJSON struct{ into any }

func (j fromJSON) Scan(column any) error {
	switch text := column.(type) {
	case nil:
		return nil
	case string:
		return decodeJSON(text, j.into)
	}
	return errors.New("a JSON column holds no text")
}

func toJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}

// execEach runs statements that take the same arguments.
func execEach(ctx context.Context, tx *transaction, statements []string, args ...any) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// fromMillis scans a column of milliseconds since 1970. NULL leaves the time alone.
type fromMillis struct{ into *time.Time }

func (m fromMillis) Scan(column any) error {
	var millis sql.NullInt64
	err := millis.Scan(column)
	if millis.Valid {
		*m.into = time.UnixMilli(millis.Int64).UTC()
	}
	return err
}

func millisOrNull(at time.Time) sql.NullInt64 {
	if at.IsZero() {
		return sql.NullInt64{}
	}
	return sql.NullInt64{Int64: at.UnixMilli(), Valid: true}
}
