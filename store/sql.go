package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/gunheat/gunheat/internal/fair"
)

// querier is a pool or a transaction.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	// takeTurn waits until the party that is charged for the context may run a statement.
	takeTurn(context.Context) (*fair.Claim, error)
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
	turns *fair.Pool
}

// These share the connections between a gateway's callers. Together they leave some for the server's own work.
var (
	readingShares = fair.Shares{Total: 8, PerAddress: 4, PerUser: 2, Small: 1}
	writingShares = fair.Shares{Total: 4, PerAddress: 2, PerUser: 1}
)

func (p pool) takeTurn(ctx context.Context) (*fair.Claim, error) { return p.turns.Take(ctx, 1) }

func (p pool) ExecContext(ctx context.Context, statement string, args ...any) (sql.Result, error) {
	turn, err := p.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer turn.Release()
	return p.DB.ExecContext(ctx, statement, args...)
}

// transaction runs statements together.
type transaction struct {
	*sql.Tx
	*clock
	// mailed lists the users who get a message if it commits.
	mailed []string
	// chores lists those that it has added.
	chores []chore
}

// takeTurn does not wait, because the whole transaction has one turn.
func (*transaction) takeTurn(context.Context) (*fair.Claim, error) { return &fair.Claim{}, nil }

// transact commits what work did, unless it fails. Inside it, write only through tx.
func (s *Records) transact(ctx context.Context, work func(tx *transaction) error) error {
	chores, err := s.commit(ctx, work)
	if err != nil {
		return err
	}
	return s.beginChores(ctx, chores)
}

func (s *Records) commit(ctx context.Context, work func(tx *transaction) error) ([]chore, error) {
	turn, err := s.writer.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer turn.Release()
	// Postgres may have been given another default. SQLite ignores the level.
	begun, err := s.writer.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return nil, err
	}
	tx := &transaction{Tx: begun, clock: s.clock}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // The first error is the one that explains.
		return nil, err
	}
	if err := tx.Commit(); err != nil {
		return nil, err
	}
	s.listeners.announce(tx.mailed)
	return tx.chores, nil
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
	all := []T{}
	keep := func(row T) bool {
		all = append(all, row)
		return true
	}
	if err := scan(ctx, q, columns, keep, query, args...); err != nil {
		return nil, err
	}
	return all, nil
}

// scan passes one row at a time to visit, until that returns false. visit must not use the database.
func scan[T any](
	ctx context.Context, q querier, columns func(*T) []any, visit func(T) (more bool), query string, args ...any,
) error {
	turn, err := q.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer turn.Release()
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return err
		}
		if !visit(row) {
			break
		}
	}
	return rows.Err()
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
