package backup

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

// table is a table as a backup describes it.
type table struct {
	Name    string   `json:"table"`
	Columns []column `json:"columns"`
}

type column struct {
	Name string `json:"name"`
	// Type is a value of cellTypes.
	Type string `json:"type"`
}

// cellTypes names, for each SQL type that means the same to both databases, how a backup holds it.
var cellTypes = map[string]string{
	"TEXT": "text", "BOOLEAN": "boolean", "BYTEA": "bytes", "DOUBLE PRECISION": "float",
	"BIGINT": "integer", "INTEGER": "integer", "SMALLINT": "integer",
}

func (t table) equal(other table) bool {
	return t.Name == other.Name && slices.Equal(t.Columns, other.Columns)
}

func (t table) columnNames() (names []string) {
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return names
}

func quoted(names ...string) string { return `"` + strings.Join(names, `", "`) + `"` }

// tablesAt lists the tables of a version of the schema, by building it in memory and looking.
// So a new migration needs no change here, and tables that only share our database are left out.
func tablesAt(ctx context.Context, files fs.FS, version int64) ([]table, error) {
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
	var tables []table
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == goose.DefaultTablename }) {
		described, err := textRows(ctx, tx, `SELECT name, UPPER(type) FROM pragma_table_info($1) ORDER BY cid`, name)
		if err != nil {
			return nil, err
		}
		var columns []column
		for _, row := range described {
			columnName, sqlType := row[0], row[1]
			cellType, known := cellTypes[sqlType]
			if !known {
				return nil, fmt.Errorf("a backup cannot hold %s.%s, of type %s", name, columnName, sqlType)
			}
			columns = append(columns, column{Name: columnName, Type: cellType})
		}
		tables = append(tables, table{name, columns})
	}
	return tables, nil
}

func tableNames(ctx context.Context, tx *sql.Tx, dialect goose.Dialect) ([]string, error) {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY 1`
	if dialect == goose.DialectPostgres {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1`
	}
	rows, err := textRows(ctx, tx, query)
	return slices.Concat(rows...), err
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
		up, _, _ := strings.Cut(string(text), "-- +goose Down")
		if version <= newest {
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

// textRows runs a query whose columns are all text.
func textRows(ctx context.Context, tx *sql.Tx, query string, args ...any) ([][]string, error) {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	var all [][]string
	for rows.Next() {
		row := make([]string, len(names))
		fields := make([]any, len(row))
		for i := range row {
			fields[i] = &row[i]
		}
		if err := rows.Scan(fields...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
