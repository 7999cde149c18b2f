package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func finishChores(t *testing.T, s *store.Store) {
	t.Helper()
	for more := true; more; {
		more = must(s.AdvanceChores(t.Context()))
	}
}

func countRows(db storetest.RawDB, rows string) int {
	return must(strconv.Atoi(db.Column(`SELECT COUNT(*) FROM ` + rows)[0]))
}

// finishAll ends every battle without the cost of a transaction for each.
func finishAll(db storetest.RawDB) {
	db.MustExec(`UPDATE battles SET state = 'done', job = NULL, result = '{"hash": "h"}'`)
}

func TestAUserIsDeletedInShortStepsThatSurviveARestart(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		ctx := t.Context()
		s := storetest.Open(t, databaseURL)
		db := storetest.OpenRaw(t, databaseURL)
		leaver, other := newOwner(t, s), newOwner(t, s)
		own := leaver.battles(250)
		leaversBot := leaver.build(leaver.upload("shared", "code"), true)
		shared := leaver.battles(120, leaversBot, other.build(other.upload("bot", "code"), true))
		finishAll(db)
		db.MustExec(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2500)
			INSERT INTO inputs (battle_id, number, frame, seat, send_id, content, is_json)
			SELECT $1, n, 0, 0, CAST(n AS TEXT), $2, FALSE FROM numbers`, own[0].ID, []byte("left"))

		s.LeaveChores()
		must(0, s.DeleteUser(ctx, leaver.ID))
		last := shared[len(shared)-1].ID
		_, err := s.UserByName(ctx, leaver.Name)
		if !errors.Is(err, store.ErrNotFound) || !must(s.Battle(ctx, last)).Seats[0].Deleted {
			t.Errorf("the name has not gone at once: %v", err)
		}

		battles, inputs, reviews := 370, 2500, 0
		for more := true; more; {
			must(0, s.Close())
			s = storetest.Open(t, databaseURL)
			must(0, s.SweepBlobs(ctx, s.Now().Add(time.Hour)))
			module := must(s.BattleToPlay(ctx, last)).Seats[0].ModuleHash
			if _, err := s.Blob(ctx, module); err != nil {
				t.Fatalf("a shared battle cannot be played again for its replay: %v", err)
			}
			more = must(s.AdvanceChores(ctx))
			changed := 10*(battles-countRows(db, "battles")) + inputs - countRows(db, "inputs") +
				10*(countRows(db, "battle_reviews")-reviews)
			if changed > 1100 {
				t.Errorf("one step changed about %d rows", changed)
			}
			battles = countRows(db, "battles")
			inputs = countRows(db, "inputs")
			reviews = countRows(db, "battle_reviews")
		}
		if battles != 120 || inputs != 0 || reviews != 120 {
			t.Errorf("there are %d battles, %d inputs and %d reviews", battles, inputs, reviews)
		}
		for rows, want := range map[string]int{
			"review_modules": 120, "erased_versions": 0, "chores": 0, "messages WHERE user_id = '" + leaver.ID + "'": 0,
		} {
			if got := countRows(db, rows); got != want {
				t.Errorf("%s has %d rows, want %d", rows, got, want)
			}
		}

		// The battles go with the last person who has a part in them.
		must(0, s.DeleteUser(ctx, other.ID))
		if left := countRows(db, "battles"); left != 0 {
			t.Errorf("%d battles are left", left)
		}
	})
}

func TestADeletedLadderHasGoneAtOnceAndItsRowsFollow(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		ctx := t.Context()
		s := storetest.Open(t, databaseURL)
		db := storetest.OpenRaw(t, databaseURL)
		must(0, s.AddLadder(ctx, league.Presets()[0]))
		r := newRumble(t, s, "roborumble")
		r.enter("a")
		r.enter("bb")
		table := r.settle()
		first, second := table[0].ID, table[1].ID
		if len(must(s.LadderBattles(ctx, second, first, store.Page{Limit: 1}))) != 1 {
			t.Error("the two have not met")
		}
		r.enter("ccc")
		underWay := r.plan()

		s.LeaveChores()
		must(0, s.DeleteLadder(ctx, r.Name))
		must(0, s.AddLadder(ctx, league.Presets()[0]))
		finishTwice(t, s, underWay, firstSeason)
		_, err := s.Entry(ctx, first)
		shown := len(must(s.Ladder(ctx, r.Name))) + len(must(s.LadderBattles(ctx, first, 0, store.Page{Limit: 1})))
		if !errors.Is(err, store.ErrNotFound) || shown > 0 {
			t.Errorf("an entry gives %v, and %d rows are shown", err, shown)
		}
		finishChores(t, s)
		for _, table := range strings.Fields("entrants members entries pairings sides meetings") {
			if rows := countRows(db, "ladder_"+table); rows > 0 {
				t.Errorf("%d %s are left", rows, table)
			}
		}
		must(s.Battle(ctx, underWay[0].ID))
	})
}

func TestAGuestsManyBattlesMoveWithTheirLists(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		ctx := t.Context()
		s := storetest.Open(t, databaseURL)
		guest, rival := newOwner(t, s), newOwner(t, s)
		version := rival.build(rival.upload("bot", "code"), true)
		guest.battles(120, version, version)
		finishAll(storetest.OpenRaw(t, databaseURL))
		account := must(s.Register(ctx, store.Registration{Name: "ada"}))

		must(s.MergeGuest(ctx, guest.ID, account))
		all := store.Page{Limit: 200}
		started := must(s.BattlesOf(ctx, account, all))
		withBot := must(s.BattlesWith(ctx, version.BotID, account, all))
		if len(started) != 120 || len(withBot) != 120 {
			t.Errorf("the account has %d battles, and sees %d of them with the bot", len(started), len(withBot))
		}
	})
}

func TestLongMessagesComeAFewAtATime(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		// Each of these characters takes six bytes as JSON.
		long := job.OwnerMessage{Content: []byte(strings.Repeat("\x01", job.MaxOwnerMessageBytes))}
		sent := job.OwnerMessages{Battle: o.battles(1)[0].ID, Messages: slices.Repeat([]job.OwnerMessage{long}, 30)}
		before := must(s.Mailbox(ctx, o.ID)).Newest
		must(0, s.PostOwnerMessages(ctx, sent))
		first := must(s.Messages(ctx, o.ID, before, 1000))
		rest := must(s.Messages(ctx, o.ID, first[len(first)-1].Seq, 1000))
		if got := fmt.Sprint(len(first), len(rest)); got != "22 8" {
			t.Errorf("they came as %s", got)
		}
	})
}
