package store_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func fillLadder(b *testing.B, s *store.Store, entries int) {
	r := rumble{league.Ladders[0], s, b, firstSeason}
	for i := range entries {
		r.enter(fmt.Sprint("contender ", i))
	}
	must(0, s.SyncLadders(b.Context(), league.Season(firstSeason)))
}

// BenchmarkLadderPage reads, rates and encodes a whole table of 1,000 entries in which each pair has had two battles.
func BenchmarkLadderPage(b *testing.B) {
	for name, newURL := range databases {
		b.Run(name, func(b *testing.B) {
			databaseURL := newURL(b)
			s, db := storetest.Open(b, databaseURL), openRaw(b, databaseURL)
			fillLadder(b, s, 1000)
			db.exec(`INSERT INTO ladder_pairings SELECT a.id, o.id, 2, 1000000, 500000000000, 1000000, 1000000
				FROM ladder_entries a JOIN ladder_entries o ON o.id <> a.id`)
			db.exec(`UPDATE ladder_entries SET pairings = 999, battles = 1998, share = 999 * (id * 7919 % 1000000)`)
			for b.Loop() {
				var ratings []league.Rating
				for _, entry := range must(s.Ladder(b.Context(), "duel")) {
					ratings = append(ratings, league.Ladders[0].Rating(entry.Record, entry.Opponents))
				}
				must(s.ParkedEntries(b.Context(), "duel", "", 50))
				must(json.Marshal(ratings))
			}
		})
	}
}

// fullResult is as long as a real duel's of 10 rounds, with scores that have all their digits.
func fullResult(b store.Battle) job.Outcome {
	result := frame.Result{Seed: b.Recipe.Seed, Hash: "0123456789abcdef", Ticks: 12345, Versions: firstSeason}
	for range b.Recipe.Rounds {
		result.Rounds = append(result.Rounds, frame.RoundResult{DecidedAt: 1234, Winners: []int{0}})
	}
	points := func() float64 { return 1000 * rand.Float64() }
	for _, seat := range b.Recipe.Seats {
		result.Bots = append(result.Bots, frame.BotResult{Name: seat.Name, Shots: 321, Hits: 123, Faults: []frame.Fault{}, Score: frame.Score{
			Total: points(), Survival: 250, LastSurvivor: 50, BulletDamage: points(), BulletBonus: points(), RamDamage: points(),
		}})
	}
	return job.Outcome{Played: &job.Played{Result: result}}
}

func (db rawDB) size() int {
	query := `SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()`
	if db.dialect == goose.DialectPostgres {
		query = `SELECT pg_database_size(current_database())`
	}
	return must(strconv.Atoi(db.column(query)[0]))
}

// BenchmarkLadderBattle reports how much a database grows for each duel, indexes included. Run it with -benchtime 400x.
func BenchmarkLadderBattle(b *testing.B) {
	for name, newURL := range databases {
		b.Run(name, func(b *testing.B) {
			databaseURL := newURL(b)
			ctx, s, db := b.Context(), storetest.Open(b, databaseURL), openRaw(b, databaseURL)
			fillLadder(b, s, 20)
			before := db.size()
			for b.Loop() {
				must(s.PlanLadder(ctx, league.Ladders[0], store.LadderPlan{Season: league.Season(firstSeason), Battles: 1}))
				for _, battle := range offered(b, s) {
					lease := job.Lease{Job: battle.Job(), Worker: "worker", Ticket: "ticket"}
					must(s.Claim(ctx, lease, "", 0))
					must(s.Finish(ctx, lease, fullResult(battle)))
				}
			}
			b.ReportMetric(float64(db.size()-before)/float64(b.N), "bytes/battle")
		})
	}
}
