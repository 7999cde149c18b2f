package storetest

import (
	"database/sql"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"
)

// RawDB reaches a database without the store, so that a test can write what an earlier release would have, and
// check what is stored with other code than wrote it. Its methods fail the test on any error.
type RawDB struct {
	*sql.DB
	t       testing.TB
	Dialect goose.Dialect
}

// OpenRaw connects for the length of a test.
func OpenRaw(t testing.TB, databaseURL string) RawDB {
	t.Helper()
	driver := "pgx"
	source := databaseURL
	dialect := goose.DialectPostgres
	if path, isFile := strings.CutPrefix(databaseURL, "sqlite:"); isFile {
		driver = "sqlite"
		source = "file:" + (&url.URL{Path: path}).EscapedPath()
		dialect = goose.DialectSQLite3
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return RawDB{db, t, dialect}
}

func (db RawDB) check(err error) {
	db.t.Helper()
	if err != nil {
		db.t.Fatal(err)
	}
}

// MustExec runs a statement.
func (db RawDB) MustExec(statement string, args ...any) {
	db.t.Helper()
	_, err := db.Exec(statement, args...)
	db.check(err)
}

// Column returns the one column of a query, as text.
func (db RawDB) Column(query string, args ...any) (values []string) {
	db.t.Helper()
	rows, err := db.Query(query, args...)
	db.check(err)
	defer rows.Close()
	for rows.Next() {
		var value string
		db.check(rows.Scan(&value))
		values = append(values, value)
	}
	db.check(rows.Err())
	return values
}

// Tables lists the tables, without the migrations' own.
func (db RawDB) Tables() []string {
	if db.Dialect == goose.DialectPostgres {
		return db.Column(`SELECT table_name FROM information_schema.tables
			WHERE table_schema = current_schema() AND table_name <> 'goose_db_version'`)
	}
	return db.Column(`SELECT name FROM pragma_table_list
		WHERE schema = 'main' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version'`)
}

// Migrate applies the files under migrations/.
func (db RawDB) Migrate(files fs.FS) RawDB {
	db.t.Helper()
	folder, err := fs.Sub(files, "migrations")
	db.check(err)
	provider, err := goose.NewProvider(db.Dialect, db.DB, folder)
	db.check(err)
	_, err = provider.Up(db.t.Context())
	db.check(err)
	return db
}

// Contents spells out every value of a SQLite database, with its type.
func (db RawDB) Contents() map[string][]string {
	all := map[string][]string{}
	for _, table := range db.Tables() {
		row := strings.Join(db.Column(`SELECT 'quote("' || name || '")'
			FROM pragma_table_info($1)`, table), ` || ', ' || `)
		all[table] = db.Column(`SELECT ` + row + ` FROM "` + table + `" ORDER BY 1`)
	}
	return all
}

// Fill puts three rows of awkward values in every table of a SQLite database, whatever its tables
// are. All keys of a row are equal, so each reference finds the same row of its parent.
func (db RawDB) Fill() RawDB {
	for _, table := range db.Tables() {
		columns := db.Column(`SELECT UPPER(type) || '|' || "notnull" || '|' || (pk > 0
			OR c.name IN (SELECT "from" FROM pragma_foreign_key_list($1))
			OR c.name IN (SELECT k."to" FROM sqlite_schema s, pragma_foreign_key_list(s.name) k WHERE k."table" = $1))
			FROM pragma_table_info($1) c`, table)
		for row := range 3 {
			var values []any
			for i, column := range columns {
				facts := strings.Split(column, "|")
				if facts[2] == "1" {
					i = 0
				}
				value := awkwardValue(facts[0], row, i)
				if facts[1] == "0" && facts[2] == "0" && row == 2 {
					value = nil
				}
				values = append(values, value)
			}
			db.MustExec(`INSERT INTO "`+table+`" VALUES (?`+strings.Repeat(", ?", len(values)-1)+`)`, values...)
		}
	}
	return db
}

func awkwardValue(sqlType string, row, column int) any {
	switch sqlType {
	case "BIGINT":
		return []int{math.MaxInt64 - column, math.MinInt64 + column, column + 1000}[row]
	case "INTEGER", "SMALLINT":
		return 1000*(row+1) + column
	case "BOOLEAN":
		return (row+column)%2 == 0
	case "BYTEA":
		return [][]byte{{}, []byte("007"), {0, 0xff, '\n', byte(column)}}[row]
	case "DOUBLE PRECISION":
		return []float64{1 / float64(3+column), math.Inf(-1), 25}[row]
	}
	return fmt.Sprintf([]string{"Zoë 戦車 \"'\\N\r\n\t<b>%d", "00%d", "[null]%d"}[row], column)
}
