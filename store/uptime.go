package store

import (
	"context"
	"time"
)

// uptimePeriod is a time during which a gateway ran, in milliseconds since 1970.
type uptimePeriod struct{ began, ended int64 }

// RecordUptime notes that the caller has been serving users from a time until now.
func (s *Store) RecordUptime(ctx context.Context, from time.Time) error {
	began := from.UnixMilli()
	ended := s.now()
	if ended <= began {
		return nil
	}
	const longer = `ended_at = CASE WHEN uptime.ended_at < $2 THEN $2 ELSE uptime.ended_at END`
	extended, err := change(ctx, s.writer, `UPDATE uptime SET `+longer+`
		WHERE began_at = (SELECT MIN(began_at) FROM uptime WHERE began_at <= $1 AND ended_at >= $1)`, began, ended)
	if err != nil || extended {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `INSERT INTO uptime (began_at, ended_at) VALUES ($1, $2)
		ON CONFLICT (began_at) DO UPDATE SET `+longer, began, ended)
	return err
}

// CheckWrites commits a change that nobody can notice: it adds a period of uptime that has no length, and removes it.
func (s *Store) CheckWrites(ctx context.Context) error {
	return s.transact(ctx, func(tx *transaction) error {
		return execEach(ctx, tx, []string{
			`INSERT INTO uptime (began_at, ended_at) VALUES (0, 0) ON CONFLICT DO NOTHING`,
			`DELETE FROM uptime WHERE began_at = 0 AND ended_at = 0`,
		})
	})
}

// LastUp returns the latest time at which a gateway has noted that it ran, or 1970.
func (s *Store) LastUp(ctx context.Context) (time.Time, error) {
	ended, err := one(ctx, s.db, scalar[int64], `SELECT COALESCE(MAX(ended_at), 0) FROM uptime`)
	return time.UnixMilli(ended), err
}

// UptimeAgo returns the moment since which the server has been up for a duration. Whatever was last
// used before then has been idle for that long. If the server has not run so long, it returns 1970.
func (s *Store) UptimeAgo(ctx context.Context, duration time.Duration) (time.Time, error) {
	periods, err := list(ctx, s.db, func(s *uptimePeriod) []any { return []any{&s.began, &s.ended} },
		`SELECT began_at, ended_at FROM uptime ORDER BY ended_at DESC`)
	return time.UnixMilli(countBack(periods, s.now(), duration.Milliseconds())), err
}

// countBack goes back from now until it has passed an amount of uptime, and returns that moment. It returns 0 if
// there is not that much. The periods are sorted with the latest end first, and may overlap: time that several of
// them cover counts once.
func countBack(periods []uptimePeriod, now, amount int64) int64 {
	reached := now
	for _, s := range periods {
		end := min(s.ended, reached)
		if end <= s.began {
			continue
		}
		if end-s.began >= amount {
			return end - amount
		}
		amount -= end - s.began
		reached = s.began
	}
	return 0
}
