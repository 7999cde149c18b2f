package store_test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// SQLite gives each connection to one of these a database of its own.
func TestSQLiteWithoutAFileIsRefused(t *testing.T) {
	for _, databaseURL := range []string{"sqlite:", "sqlite://", "sqlite::memory:"} {
		_, err := store.Open(t.Context(), databaseURL)
		if err == nil ||
			!strings.Contains(err.Error(), "a file's path") {
			t.Errorf("%s: %v", databaseURL, err)
		}
	}
}

func TestSQLitesLogShrinksAgainAfterALargeTransaction(t *testing.T) {
	databaseURL := storetest.SQLiteURL(t)
	s := storetest.Open(t, databaseURL)
	logBytes := func() int64 { return must(os.Stat(strings.TrimPrefix(databaseURL, "sqlite:") + "-wal")).Size() }
	newOwner(t, s).upload("large", strings.Repeat("x", 10<<20))
	peak := logBytes()
	if newOwner(t, s); peak < 10<<20 || logBytes() > 8<<20 {
		t.Errorf("the log went from %d bytes to %d", peak, logBytes())
	}
}

// Taking turns under a row's lock works only in READ COMMITTED.
func TestWritersTakeTurnsWhateverIsolationPostgresDefaultsTo(t *testing.T) {
	o := newOwner(t, storetest.Open(t, storetest.PostgresURL(t)+"&default_transaction_isolation=serializable"))
	var uploads sync.WaitGroup
	for i := range 16 {
		uploads.Go(func() {
			_, _, err := o.s.AddVersion(
				t.Context(),
				o.ID,
				"bot",
				source.Upload{FileName: "bot.js", Content: []byte{'a' + byte(i)}},
			)
			if err != nil {
				t.Error(err)
			}
		})
	}
	uploads.Wait()
}

// pgx passes on whatever code it is sent, and a proxy may send none.
func TestErrorWithoutACodeIsNoOutage(t *testing.T) {
	if store.Unavailable(&pgconn.PgError{}) || !store.Unavailable(&pgconn.PgError{Code: "57P01"}) {
		t.Error("an error was misjudged")
	}
}

func TestSQLiteWaitsForTheDiskAtEachCommit(t *testing.T) {
	const full = 2
	if level := must(storetest.Open(t, storetest.SQLiteURL(t)).Synchronous(t.Context())); level != full {
		t.Errorf("synchronous is %d", level)
	}
}
