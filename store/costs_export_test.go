package store

import (
	"context"

	"modernc.org/sqlite"
)

// LeaveChores makes a change take none of its chore's steps, as if its gateway had stopped straight after the commit.
func (s *Store) LeaveChores() { s.promptSteps = 0 }

// ReadCost counts what some reads touch: pages on SQLite, and rows and index entries on Postgres.
func (s *Store) ReadCost(ctx context.Context, read func()) (int, error) {
	s.db.SetMaxOpenConns(1)
	before, err := s.touched(ctx)
	if err != nil {
		return 0, err
	}
	read()
	after, err := s.touched(ctx)
	return after - before, err
}

func (s *Store) touched(ctx context.Context) (count int, err error) {
	if _, isSQLite := s.db.Driver().(*sqlite.Driver); !isSQLite {
		if _, err := s.db.ExecContext(ctx, `SELECT pg_stat_force_next_flush()`); err != nil {
			return 0, err
		}
		return one(ctx, s.db, scalar[int], `SELECT CAST((SELECT SUM(seq_tup_read) FROM pg_stat_user_tables)
			+ (SELECT SUM(idx_tup_read) FROM pg_stat_user_indexes) AS BIGINT)`)
	}
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	err = conn.Raw(func(raw any) error {
		for _, counter := range []sqlite.DBStatusOp{sqlite.DBStatusCacheHit, sqlite.DBStatusCacheMiss} {
			pages, _, err := raw.(sqlite.DBStatus).Status(counter, false)
			if err != nil {
				return err
			}
			count += pages
		}
		return nil
	})
	return count, err
}
