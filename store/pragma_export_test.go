package store

import "context"

// Synchronous reads the setting from the connection that writes.
func (s *Store) Synchronous(ctx context.Context) (int, error) {
	return one(ctx, s.writer, scalar[int], `PRAGMA synchronous`)
}
