package store

import (
	"context"
	"path/filepath"

	"github.com/pressly/goose/v3"

	"github.com/gunheat/gunheat/internal/diskfull"
)

// Size is how large the whole database is.
type Size struct {
	// Used falls when rows are deleted, though neither database gives the space back to the disk.
	Used int64
	// Disk is the one that holds a SQLite database. Its Free includes what deleted rows have left. Postgres does not
	// tell its clients about its disk, so there it is zero.
	Disk diskfull.Space
}

// Size measures the database.
func (s *Store) Size(ctx context.Context) (Size, error) {
	if s.dialect == goose.DialectPostgres {
		// pg_database_size would never fall, so this adds up what is stored.
		used, err := one(ctx, s.db, scalar[int64], `SELECT (SELECT COALESCE(SUM(LENGTH(content)), 0) FROM blob_pieces)
			+ (SELECT COALESCE(SUM(history + mail + strangers_mail), 0) FROM user_storage)
			+ `+largeRowBytes+` * ((SELECT COUNT(*) FROM users) + (SELECT COUNT(*) FROM tokens))`)
		return Size{Used: used}, err
	}
	var file string
	var reusable int64
	size, err := one(ctx, s.db, func(z *Size) []any { return []any{&z.Used, &reusable, &file} },
		`SELECT (page_count - freelist_count) * page_size, freelist_count * page_size, file
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size, pragma_database_list WHERE name = 'main'`)
	if err != nil {
		return size, err
	}
	size.Disk, err = diskfull.SpaceOf(filepath.Dir(file))
	size.Disk.Free += reusable
	return size, err
}
