package store_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/url"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"github.com/pressly/goose/v3"

	"github.com/gunheat/gunheat/store"
)

// rawDB reaches a database past the store, so that what a backup holds is judged by other code than wrote it.
type rawDB struct {
	*sql.DB
	t       testing.TB
	dialect goose.Dialect
}

func openRaw(t testing.TB, databaseURL string) rawDB {
	t.Helper()
	driver, source, dialect := "pgx", databaseURL, goose.DialectPostgres
	if path, isFile := strings.CutPrefix(databaseURL, "sqlite:"); isFile {
		driver, source, dialect = "sqlite", "file:"+(&url.URL{Path: path}).EscapedPath(), goose.DialectSQLite3
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return rawDB{db, t, dialect}
}

func (db rawDB) check(err error) {
	db.t.Helper()
	if err != nil {
		db.t.Fatal(err)
	}
}

func (db rawDB) exec(statement string, args ...any) {
	db.t.Helper()
	_, err := db.Exec(statement, args...)
	db.check(err)
}

func (db rawDB) column(query string, args ...any) (values []string) {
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

func (db rawDB) tables() []string {
	if db.dialect == goose.DialectPostgres {
		return db.column(`SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema() AND table_name <> 'goose_db_version'`)
	}
	return db.column(`SELECT name FROM pragma_table_list WHERE schema = 'main' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version'`)
}

func (db rawDB) migrate(files fs.FS) rawDB {
	db.t.Helper()
	folder, err := fs.Sub(files, "migrations")
	db.check(err)
	provider, err := goose.NewProvider(db.dialect, db.DB, folder)
	db.check(err)
	_, err = provider.Up(db.t.Context())
	db.check(err)
	return db
}

// contents spells out every value of a SQLite database, with its type.
func (db rawDB) contents() map[string][]string {
	all := map[string][]string{}
	for _, table := range db.tables() {
		row := strings.Join(db.column(`SELECT 'quote("' || name || '")' FROM pragma_table_info($1)`, table), ` || ', ' || `)
		all[table] = db.column(`SELECT ` + row + ` FROM "` + table + `" ORDER BY 1`)
	}
	return all
}

// fill puts three rows of awkward values in every table of a SQLite database, whatever its tables
// are. All keys of a row are equal, so each reference finds the same row of its parent.
func (db rawDB) fill() rawDB {
	for _, table := range db.tables() {
		columns := db.column(`SELECT UPPER(type) || '|' || "notnull" || '|' || (pk > 0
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
			db.exec(`INSERT INTO "`+table+`" VALUES (?`+strings.Repeat(", ?", len(values)-1)+`)`, values...)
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

// thisRelease is the real migrations.
var thisRelease = os.DirFS(".")

// laterRelease adds to the real migrations what a backup finds hardest.
func laterRelease(t testing.TB) fs.FS {
	t.Helper()
	files := fstest.MapFS{"migrations/9999_later.sql": {Data: []byte(`-- +goose Up
		CREATE TABLE a_child (id TEXT NOT NULL PRIMARY KEY, sibling TEXT REFERENCES a_child (id), "order" DOUBLE PRECISION, extra BYTEA);
		CREATE TABLE z_parent (id TEXT NOT NULL PRIMARY KEY, favourite TEXT NOT NULL REFERENCES a_child (id));
		ALTER TABLE a_child ADD COLUMN parent TEXT REFERENCES z_parent (id);
		ALTER TABLE users ADD COLUMN motto TEXT NOT NULL DEFAULT '';
		UPDATE users SET motto = 'upgraded';
-- +goose Down
		DROP TABLE z_parent;`)}}
	paths, _ := fs.Glob(thisRelease, "migrations/*")
	for _, path := range paths {
		text, err := fs.ReadFile(thisRelease, path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = &fstest.MapFile{Data: text}
	}
	return files
}

func backupOf(t testing.TB, databaseURL string, release fs.FS) []byte {
	t.Helper()
	var file bytes.Buffer
	if _, err := store.BackupWith(t.Context(), databaseURL, &file, release); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func restoreInto(t testing.TB, databaseURL string, file []byte, release fs.FS) store.Snapshot {
	t.Helper()
	snapshot, err := store.RestoreWith(t.Context(), databaseURL, bytes.NewReader(file), release)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func linesOfBackup(t testing.TB, file []byte) string {
	t.Helper()
	decoder, err := zstd.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	lines, err := io.ReadAll(decoder)
	if err != nil {
		t.Fatal(err)
	}
	return string(lines)
}

func backupFromLines(lines string) []byte { return zstd.EncodeTo(nil, []byte(lines)) }
