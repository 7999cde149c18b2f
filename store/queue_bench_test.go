package store_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store/storetest"
)

var databases = map[string]func(testing.TB) string{"sqlite": storetest.SQLiteURL, "postgres": storetest.PostgresURL}

// BenchmarkJob is the database's share of one batch battle, which should not grow with the queue.
func BenchmarkJob(b *testing.B) {
	for name, newURL := range databases {
		for _, waiting := range []int{0, 20_000} {
			b.Run(fmt.Sprint(name, "/waiting=", waiting), func(b *testing.B) {
				databaseURL := newURL(b)
				ctx, s := b.Context(), storetest.Open(b, databaseURL)
				o := newOwner(b, s)
				for _, battle := range o.battles(1000) {
					must(s.CancelBattle(ctx, battle.ID))
				}
				if strings.HasPrefix(databaseURL, "postgres") {
					// A burst meets a planner that believes the queue to be empty.
					db := must(sql.Open("pgx", databaseURL))
					defer db.Close()
					must(db.Exec("VACUUM ANALYZE battles"))
				}
				o.battles(b.N + waiting)
				b.ResetTimer()
				for offered, done := []string(nil), 0; done < b.N; offered, done = offered[1:], done+1 {
					offered = append(offered, o.offer(job.Batch)...)
					lease := job.Lease{Job: job.Job{Lane: job.Batch, ID: offered[0]}, Worker: "w", LeaseID: "t"}
					must(s.Attempt(ctx, lease.Job))
					must(s.Battle(ctx, lease.ID))
					must(s.Claim(ctx, lease, "", 0))
					must(s.Finish(ctx, lease, played("h")))
				}
			})
		}
	}
}

// BenchmarkBatch is how long the largest batch keeps the database's writer.
func BenchmarkBatch(b *testing.B) {
	for name, newURL := range databases {
		b.Run(name, func(b *testing.B) {
			o := newOwner(b, storetest.Open(b, newURL(b)))
			for b.Loop() {
				o.battles(5000)
			}
		})
	}
}
