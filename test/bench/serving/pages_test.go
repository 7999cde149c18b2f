//go:build linux

package serving

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var storedBattles = flag.Int("stored", 1_000_000, "how many battles BenchmarkScaleOfPages stores")

// history is a server with many battles of the same two samples. The older half are the author's and public, so
// their lists must get past the newer half, which are a stranger's and unlisted.
type history struct {
	author, stranger *e2e.Client
	db               storetest.RawDB
}

func newHistory(b *testing.B, databaseURL string, battles int) history {
	local := e2e.NewLocal(b, databaseURL)
	nobody := local.Gateway()
	h := history{nobody.Guest(), nobody.Guest(), storetest.OpenRaw(b, databaseURL)}
	stopWorker := local.Worker()
	var originals []string
	for _, user := range []*e2e.Client{h.author, h.stranger} {
		duel := e2e.JSON{"bots": []string{"sample/walls", "sample/spinner"}, "rounds": 1}
		if user == h.author {
			duel["visibility"] = "public"
		}
		id := user.Batch(duel)[0].ID
		user.Result(id)
		originals = append(originals, id)
	}
	stopWorker()
	if h.db.Dialect == goose.DialectSQLite3 {
		// The gateway writes now and then too.
		h.db.SetMaxOpenConns(1)
		h.db.MustExec(`PRAGMA busy_timeout = 10000; PRAGMA synchronous = OFF`)
	}
	const atOnce = 500
	for first := 0; first < battles; first += atOnce {
		h.copyBattle(originals[2*first/battles], first, atOnce)
	}
	if h.db.Dialect == goose.DialectPostgres {
		h.db.MustExec(`ANALYZE`)
	}
	return h
}

// copyBattle gives its copies ids that sort by their numbers, and before any real id.
func (h history) copyBattle(original string, first, count int) {
	const columns = `batch, state, recipe, pace, result, created_at, finished_at, owner_id, lane, job_since, visibility`
	const copies = `WITH RECURSIVE numbers (n) AS (SELECT CAST($2 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers
		WHERE n + 1 < $3), copies (copy) AS (SELECT '00' || (1000000000 + n) || '0000000000000000000' FROM numbers) `
	for _, statement := range []string{
		`INSERT INTO battles (id, watch_token, ` + columns + `)
			SELECT copy, copy, ` + columns + ` FROM copies, battles WHERE id = $1`,
		`INSERT INTO seats (battle_id, seat, version_id)
			SELECT copy, seat, version_id FROM copies, seats WHERE battle_id = $1`,
		`INSERT INTO bot_battles (battle_id, bot_id, starter_id, listed)
			SELECT copy, bot_id, starter_id, listed FROM copies, bot_battles WHERE battle_id = $1`,
	} {
		h.db.MustExec(copies+statement, original, first, first+count)
	}
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// BenchmarkScaleOfPages fails if a page of battles takes much longer among a million than among a thousand.
// It then deletes the owner of half of them, and shows how long another user's writes wait meanwhile.
func BenchmarkScaleOfPages(b *testing.B) {
	databases := []struct {
		name string
		url  func(testing.TB) string
	}{{"sqlite", storetest.SQLiteURL}, {"postgres", storetest.PostgresURL}}
	for _, database := range databases {
		b.Run(database.name, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			usual := newHistory(b, database.url(b), 1000)
			large := newHistory(b, database.url(b), *storedBattles)
			for _, path := range []string{"/me/battles", "/battles", "/bots/sample/walls/battles"} {
				comparePages(b, "/api/v1"+path, usual, large)
			}
			timeWritesBesideDeletion(large)
		})
	}
}

func comparePages(b *testing.B, path string, usual, large history) {
	const samples = 41
	var times [2][]time.Duration
	for range samples {
		for i, h := range []history{usual, large} {
			times[i] = append(times[i], timed(func() { h.author.Get(path).Decode(http.StatusOK, nil) }))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	few, many := times[0][samples/2], times[1][samples/2]
	ratio := float64(many) / float64(few)
	fmt.Printf("%s, %s: %v at 1000 battles and %v at %d, %.2f×\n", b.Name(), path, few, many, *storedBattles, ratio)
	if ratio > tolerance {
		b.Error("a page costs more among more battles")
	}
}

// timeWritesBesideDeletion follows the deletion for its first 20 seconds.
func timeWritesBesideDeletion(h history) {
	write := func() { h.author.Call(http.MethodPost, "/api/v1/me/tickets", nil).Decode(http.StatusCreated, nil) }
	var answered time.Duration
	deleted := make(chan struct{})
	go func() {
		defer close(deleted)
		answered = timed(func() { h.stranger.Call(http.MethodDelete, "/api/v1/me", nil) })
	}()
	var longest time.Duration
	for began := time.Now(); time.Since(began) < 20*time.Second; time.Sleep(20 * time.Millisecond) {
		longest = max(longest, timed(write))
	}
	<-deleted
	left := h.db.Column(`SELECT COUNT(*) FROM battles`)[0]
	fmt.Printf("a deletion was answered in %v; after 20 s, %s battles were left, and no write had taken over %v\n",
		answered, left, longest)
}
