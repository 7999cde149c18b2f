package storetest

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/gunheat/gunheat/store"
)

var (
	started *Postgres
	shared  = sync.OnceValues(func() (_ *Postgres, err error) {
		started, err = newPostgres()
		return started, err
	})
)

// Main runs a package's tests, and then removes the Postgres that they shared. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if started != nil {
		started.remove()
	}
}

// SQLiteURL returns the URL of an empty SQLite database.
func SQLiteURL(t testing.TB) string { return "sqlite:" + filepath.Join(t.TempDir(), "an arena #1.db") }

// PostgresURL returns the URL of an empty database in the shared Postgres.
func PostgresURL(t testing.TB) string {
	t.Helper()
	p, err := shared()
	need(t, err)
	return p.NewDatabase(t)
}

// EachURL runs a test on an empty database of each kind.
func EachURL(t *testing.T, test func(t *testing.T, databaseURL string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLiteURL(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, PostgresURL(t)) })
}

// Each runs a test on a new store of each kind.
func Each(t *testing.T, test func(t *testing.T, s *store.Store)) {
	EachURL(t, func(t *testing.T, databaseURL string) { test(t, Open(t, databaseURL)) })
}

// Open opens a store for the length of a test.
func Open(t testing.TB, databaseURL string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), databaseURL)
	need(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}
