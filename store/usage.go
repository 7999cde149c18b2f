package store

import "context"

// Usage is how much of each quota a user takes.
type Usage struct {
	Bots    int   `json:"bots"`
	Bytes   int64 `json:"bytes" doc:"The sources and built modules of all versions."`
	Battles int   `json:"battles" doc:"Battles that are queued or running."`
	Tokens  int   `json:"tokens" doc:"API tokens."`
}

// botBytes is SQL for the Bytes of the user $1.
const botBytes = `(SELECT COALESCE(SUM(LENGTH(content)), 0) FROM blob_pieces WHERE hash IN
	(SELECT source_hash FROM versions WHERE owner_id = $1 UNION SELECT module_hash FROM versions WHERE owner_id = $1))`

// Usage counts what a user has.
func (s *Records) Usage(ctx context.Context, userID string) (Usage, error) {
	return one(ctx, s.db, func(u *Usage) []any { return []any{&u.Bots, &u.Bytes, &u.Battles, &u.Tokens} }, `SELECT
		(SELECT COUNT(*) FROM bots WHERE owner_id = $1 AND NOT deleted),
		`+botBytes+`,
		(`+countUnfinished+`),
		(SELECT COUNT(*) FROM tokens WHERE user_id = $1 AND name <> '')`, userID)
}

const countUnfinished = `SELECT COUNT(*) FROM battles WHERE owner_id = $1 AND job IS NOT NULL AND state <> 'done'`

// Unfinished counts a user's queued and running battles. It is cheaper than Usage.
func (s *Records) Unfinished(ctx context.Context, userID string) (int, error) {
	return one(ctx, s.db, scalar[int], countUnfinished, userID)
}

// IsUnfinished reports whether a battle exists, and is queued or running.
func (s *Store) IsUnfinished(ctx context.Context, battleID string) (bool, error) {
	return one(ctx, s.db, scalar[bool],
		`SELECT EXISTS (SELECT 1 FROM battles WHERE id = $1 AND state IN ('queued', 'running'))`, battleID)
}
