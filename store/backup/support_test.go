package backup_test

import (
	"bytes"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/backup"
)

// thisRelease is the real migrations.
var thisRelease = store.Migrations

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
	if _, err := backup.WriteWith(t.Context(), databaseURL, &file, release); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func restoreInto(t testing.TB, databaseURL string, file []byte, release fs.FS) backup.Snapshot {
	t.Helper()
	snapshot, err := backup.RestoreWith(t.Context(), databaseURL, bytes.NewReader(file), release)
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
