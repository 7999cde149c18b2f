package store_test

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/pressly/goose/v3"

	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// manyBattles fills a database from before the lists had their indexes. It has groups of 1,000 battles, whose ids
// are a letter and a number from 1000 to 1999. Each list's rows lie behind those that it must leave out.
func manyBattles(t *testing.T, databaseURL string) storetest.RawDB {
	earlier := fstest.MapFS{}
	for _, path := range must(fs.Glob(store.Migrations, "migrations/*")) {
		if path < "migrations/0018" {
			earlier[path] = &fstest.MapFile{Data: must(fs.ReadFile(store.Migrations, path))}
		}
	}
	db := storetest.OpenRaw(t, databaseURL)
	if db.Dialect == goose.DialectSQLite3 {
		// With small pages, even a walk through a narrow index shows in their count.
		db.MustExec(`PRAGMA page_size = 512; PRAGMA synchronous = OFF`)
	}
	db.Migrate(earlier)
	db.MustExec(`INSERT INTO blobs (hash, pieces, put_at) VALUES ('code', 1, 0)`)
	for entry, name := range []string{"ada", "bob", "eve", "banned"} {
		db.MustExec(`INSERT INTO users (id, name, name_key, guest, banned, created_at)
			VALUES ($1, $1, $1, FALSE, $2, 0)`, name, name == "banned")
		db.MustExec(`INSERT INTO bots (id, owner_id, name, name_key, created_at)
			VALUES ($1, $1, 'bot', 'bot', 0)`, name)
		db.MustExec(`INSERT INTO versions (id, bot_id, number, state, language, file_name, source_hash, created_at,
			owner_id, lane, job_since) VALUES ($1, $1, 1, 'ready', 'javascript', 'bot.js', 'code', 0, $1, '', 0)`, name)
		db.MustExec(`INSERT INTO ladder_entrants VALUES ($1, 'duel', $1, 'bot', 'bot', FALSE)`, name)
		db.MustExec(`INSERT INTO ladder_entries (id, entrant_id, ladder, season, lineup, version_id, state, created_at)
			VALUES ($2, $1, 'duel', 1, $1, $1, 'ranked', 0)`, name, entry+1)
	}
	groups := []struct {
		letter, starter, visibility, bot string
		ranked                           bool
	}{
		{"a", "ada", store.Public, "ada", false},
		{"b", "bob", store.Unlisted, "ada", false},
		{"c", "sample", store.Unlisted, "ada", true},
		{"d", "banned", store.Public, "ada", false},
		{"e", "eve", store.Unlisted, "ada", false},
		{"f", "ada", store.Unlisted, "ada", true},
		{"g", "sample", store.Unlisted, "ada", true},
		{"h", "eve", store.Unlisted, "eve", false},
	}
	for _, g := range groups {
		db.MustExec(`WITH RECURSIVE numbers (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1999)
			INSERT INTO battles (id, watch_token, batch, state, recipe, pace, result, created_at, owner_id, lane,
			job_since, visibility, ranked)
			SELECT CAST($1 AS TEXT) || n, CAST($1 AS TEXT) || n, TRUE, 'done', '{"seats": [{}]}', 0, '{}', 0, $2, '', 0,
			$3, $4 FROM numbers`, g.letter, g.starter, g.visibility, g.ranked)
		db.MustExec(`INSERT INTO seats (battle_id, seat, version_id) SELECT id, 0, $2 FROM battles WHERE id > $1`,
			g.letter, g.bot)
	}
	db.MustExec(`INSERT INTO lesson_attempts (battle_id, lesson, practice)
		SELECT id, 'aim', FALSE FROM battles WHERE id LIKE 'a%'`)
	db.MustExec(`INSERT INTO drivers SELECT id, 1, 'bob' FROM battles WHERE id LIKE 'e%'
		UNION ALL SELECT id, 2, 'bob' FROM battles WHERE id LIKE 'e%'
		UNION ALL SELECT id, 1, 'eve' FROM battles WHERE id LIKE 'h%'`)
	db.MustExec(`INSERT INTO ladder_sides SELECT id, 0, 1 FROM battles WHERE owner_id = 'sample'
		UNION ALL SELECT id, 1, CASE WHEN id LIKE 'c%' THEN 2 ELSE 3 END FROM battles WHERE owner_id = 'sample'`)
	return db
}

func TestAPageOfBattlesReadsOnlyItsOwnRows(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		ctx := t.Context()
		db := manyBattles(t, databaseURL)
		s := storetest.Open(t, databaseURL)
		if db.Dialect == goose.DialectPostgres {
			db.MustExec(`ANALYZE`)
		}
		// The statistics of the connections that filled it would otherwise arrive in the middle of a count.
		must(0, db.Close())
		must(0, s.Close())
		s = storetest.Open(t, databaseURL)

		ofLadder := func(entry, opponent int64, p store.Page) (battles []store.Battle, _ error) {
			found, err := s.LadderBattles(ctx, entry, opponent, p)
			for _, b := range found {
				battles = append(battles, store.Battle{ID: b.ID})
			}
			return battles, err
		}
		type fetch func(store.Page) ([]store.Battle, error)
		lists := []struct {
			name, letter string
			fetch        fetch
		}{
			{"started", "a", func(p store.Page) ([]store.Battle, error) { return s.BattlesOf(ctx, "ada", p) }},
			{"driven", "e", func(p store.Page) ([]store.Battle, error) { return s.BattlesOf(ctx, "bob", p) }},
			{"public", "a", func(p store.Page) ([]store.Battle, error) { return s.PublicBattles(ctx, p) }},
			{"own bot", "e", func(p store.Page) ([]store.Battle, error) { return s.BattlesWith(ctx, "ada", "ada", p) }},
			{"any bot", "a", func(p store.Page) ([]store.Battle, error) { return s.BattlesWith(ctx, "ada", "", p) }},
			{"a rival", "b", func(p store.Page) ([]store.Battle, error) { return s.BattlesWith(ctx, "ada", "bob", p) }},
			{"an entry", "c", func(p store.Page) ([]store.Battle, error) { return ofLadder(2, 0, p) }},
			{"a pairing", "c", func(p store.Page) ([]store.Battle, error) { return ofLadder(1, 2, p) }},
		}
		// Walking one group would cost over 1,000.
		const most = 200
		checkCost := func(name string, read func()) {
			// Postgres marks the index entries of changed rows as dead when it first passes them.
			read()
			// It may change to a plan for all arguments after five runs.
			for range 7 {
				cost := must(s.ReadCost(ctx, read))
				if cost > most || cost == 0 {
					t.Errorf("%s cost %d", name, cost)
					return
				}
			}
		}
		for _, list := range lists {
			for after, first := range map[string]int{"": 1999, list.letter + "1500": 1499} {
				checkCost(list.name, func() {
					var ids []string
					for _, b := range must(list.fetch(store.Page{After: after, Limit: 2})) {
						ids = append(ids, b.ID)
					}
					want := []string{fmt.Sprint(list.letter, first), fmt.Sprint(list.letter, first-1)}
					if !slices.Equal(ids, want) {
						t.Fatalf("%s lists %v, want %v", list.name, ids, want)
					}
				})
			}
		}
		checkCost("lessons", func() {
			tried := must(s.AttemptedLessons(ctx, "ada"))
			if !slices.Equal(tried, []store.AttemptedLesson{{Lesson: "aim", Bot: "bot"}}) {
				t.Fatalf("the lessons tried are %v", tried)
			}
		})

		// A ban's end and a new ban move the battles between the indexes.
		for _, banned := range []bool{false, true} {
			must(s.ChangeUser(ctx, "banned", store.UserChange{Banned: &banned}))
			finishChores(t, s)
			for _, list := range []fetch{lists[2].fetch, lists[4].fetch} {
				newest := must(list(store.Page{Limit: 1}))[0].ID
				if (newest == "a1999") != banned {
					t.Errorf("with a ban (%v), the newest is %s", banned, newest)
				}
			}
		}
		must(0, s.Close())
		s = storetest.Open(t, databaseURL)
		for _, list := range []fetch{lists[2].fetch, lists[4].fetch} {
			checkCost("after a ban", func() { must(list(store.Page{Limit: 2})) })
		}
	})
}
