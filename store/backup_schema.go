package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

// backupTable is a table as a backup describes it.
type backupTable struct {
	Name    string         `json:"table"`
	Columns []backupColumn `json:"columns"`
}

type backupColumn struct {
	Name string `json:"name"`
	// Type is a value of backupTypes.
	Type string `json:"type"`
}

// backupTypes names, for each SQL type that means the same to both databases, how a backup holds it.
var backupTypes = map[string]string{
	"TEXT": "text", "BOOLEAN": "boolean", "BYTEA": "bytes", "DOUBLE PRECISION": "float",
	"BIGINT": "integer", "INTEGER": "integer", "SMALLINT": "integer",
}

func (t backupTable) equal(other backupTable) bool {
	return t.Name == other.Name && slices.Equal(t.Columns, other.Columns)
}

func (t backupTable) columnNames() (names []string) {
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return names
}

func quoted(names ...string) string { return `"` + strings.Join(names, `", "`) + `"` }

// tablesAt lists the tables of a version of the schema, by building it in memory and looking.
// So a new migration needs no change here, and tables that only share our database are left out.
func tablesAt(ctx context.Context, files fs.FS, version int64) ([]backupTable, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }()
	if err := createSchema(ctx, tx, goose.DialectSQLite3, files, version); err != nil {
		return nil, err
	}
	names, err := tableNames(ctx, tx, goose.DialectSQLite3)
	if err != nil {
		return nil, err
	}
	var tables []backupTable
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == goose.DefaultTablename }) {
		columns, err := list(ctx, tx, func(c *backupColumn) []any { return []any{&c.Name, &c.Type} },
			`SELECT name, UPPER(type) FROM pragma_table_info($1) ORDER BY cid`, name)
		if err != nil {
			return nil, err
		}
		for i, column := range columns {
			if columns[i].Type = backupTypes[column.Type]; columns[i].Type == "" {
				return nil, fmt.Errorf("a backup cannot hold %s.%s, of type %s", name, column.Name, column.Type)
			}
		}
		tables = append(tables, backupTable{name, columns})
	}
	return tables, nil
}

func tableNames(ctx context.Context, q querier, dialect goose.Dialect) ([]string, error) {
	if dialect == goose.DialectPostgres {
		return list(ctx, q, scalar[string], `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1`)
	}
	return list(ctx, q, scalar[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY 1`)
}

type migration struct {
	version int64
	up      string
}

// migrationsUpTo reads the migrations that make a version of the schema, in order.
func migrationsUpTo(files fs.FS, newest int64) (all []migration, err error) {
	paths, err := fs.Glob(files, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		version, err := goose.NumericComponent(path)
		if err != nil {
			return nil, err
		}
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		if up, _, _ := strings.Cut(string(text), "-- +goose Down"); version <= newest {
			all = append(all, migration{version, up})
		}
	}
	return all, nil
}

func newestSchema(files fs.FS) (int64, error) {
	all, err := migrationsUpTo(files, math.MaxInt64)
	if err != nil {
		return 0, err
	}
	return all[len(all)-1].version, nil
}

// createSchema migrates an empty database as goose would, but inside the caller's transaction,
// so that a restore which fails or is killed leaves nothing behind.
func createSchema(ctx context.Context, tx *sql.Tx, dialect goose.Dialect, files fs.FS, version int64) error {
	all, err := migrationsUpTo(files, version)
	if err != nil {
		return err
	}
	ledger, err := database.NewStore(dialect, goose.DefaultTablename)
	if err != nil {
		return err
	}
	if err := ledger.CreateVersionTable(ctx, tx); err != nil {
		return err
	}
	if err := ledger.Insert(ctx, tx, database.InsertRequest{Version: 0}); err != nil {
		return err
	}
	for _, m := range all {
		if _, err := tx.ExecContext(ctx, m.up); err != nil {
			return fmt.Errorf("migration %d: %w", m.version, err)
		}
		if err := ledger.Insert(ctx, tx, database.InsertRequest{Version: m.version}); err != nil {
			return err
		}
	}
	return nil
}
