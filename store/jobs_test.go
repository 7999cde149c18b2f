package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestRacingWorkersWriteEachResultOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		battles := o.battles(30)
		var written atomic.Int64
		var workers sync.WaitGroup
		for range 6 {
			workers.Go(func() {
				for _, b := range battles {
					if _, err := s.Finish(t.Context(), job.Lease{Job: b.Job()}, played("h")); err == nil {
						written.Add(1)
					} else if !errors.Is(err, store.ErrNotFound) {
						t.Error(err)
					}
				}
			})
		}
		workers.Wait()
		// The first message is the build's.
		messages := must(s.Messages(t.Context(), o.ID, 1, 100))
		if written.Load() != 30 || len(messages) != 30 {
			t.Fatalf("%d results and %d messages for 30 battles", written.Load(), len(messages))
		}
		for i, m := range messages {
			if m.Seq != int64(i+2) || m.Type != "result" {
				t.Errorf("message %d is %+v", i, m)
			}
		}
	})
}

func TestOnlyTheLatestLeaseMayFailOrReleaseAJob(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		b := o.battles(1)[0]
		stale, latest := job.Lease{
			Job:     b.Job(),
			Worker:  "a",
			LeaseID: "1",
		}, job.Lease{
			Job:     b.Job(),
			Worker:  "b",
			LeaseID: "2",
		}
		if must(s.Claim(ctx, stale, "", 0)) {
			t.Fatal("a held job was claimed")
		}
		o.offer(job.Batch)
		if !must(s.Claim(ctx, stale, "", 0)) || must(s.Claim(ctx, latest, "", 0)) ||
			!must(s.Claim(ctx, latest, "1", 1)) {
			t.Fatal("a claim must name the ticket that it replaces")
		}
		if a := must(s.Attempt(ctx, b.Job())); a.Lease != latest || a.Number != 2 || a.Deaths != 1 {
			t.Errorf("the attempt is %+v", a)
		}
		_, err := s.Finish(ctx, stale, job.Outcome{Failure: "late"})
		if !errors.Is(err, store.ErrNotFound) ||
			must(s.Release(ctx, job.ReleaseRequest{Lease: stale})) {
			t.Fatalf("a stale lease had its way: %v", err)
		}
		must(s.Finish(ctx, latest, job.Outcome{Failure: "a\x00b\xff"}))
		if b = o.reread(b); b.State != store.Failed || b.Failure != "a\uFFFDb\uFFFD" {
			t.Errorf("the battle is %+v", b)
		}
	})
}

func TestCancelledBattleTakesNoResult(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		b := o.battles(1)[0]
		must(s.CancelBattle(t.Context(), b.ID))
		_, err := s.Finish(t.Context(), job.Lease{Job: b.Job()}, played("h"))
		if !errors.Is(err, store.ErrNotFound) ||
			o.reread(b).Result != nil {
			t.Errorf("finishing it: %v", err)
		}
	})
}

func TestRerunThatDiffersLeavesTheResultStanding(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		b := o.battles(1)[0]
		must(s.Finish(ctx, job.Lease{Job: b.Job()}, played("then")))
		if !must(s.WantReplay(ctx, b.ID)) || must(s.WantReplay(ctx, b.ID)) {
			t.Fatal("two viewers should make one job")
		}
		if _, err := s.Finish(ctx, job.Lease{Job: b.Job()}, played("then")); !errors.Is(err, store.ErrNotFound) {
			t.Fatalf("a late repeat of the first run ended the second: %v", err)
		}
		outcome := played("now")
		outcome.Played.Replay = o.put("replay")
		must(s.Finish(ctx, job.Lease{Job: job.Job{Lane: job.Live, ID: b.ID}}, outcome))
		b = o.reread(b)
		if b.Result.Hash != "then" || b.ReplayHash != "" || !strings.Contains(b.ReplayProblem, "differently") ||
			must(s.WantReplay(ctx, b.ID)) {
			t.Errorf("the battle is %+v", b)
		}
	})
}

func TestVersionsAreNumberedOnceAndTheNewestGoodOneIsActive(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		versions := make([]store.Version, 5)
		var uploads sync.WaitGroup
		for i := range versions {
			uploads.Go(func() { v := o.upload("mine", fmt.Sprint(i)); versions[v.Number-1] = v })
		}
		uploads.Wait()
		o.build(versions[2], true)
		o.build(versions[0], true)
		o.build(versions[4], false)
		bot := must(s.Bot(t.Context(), o.Name, "MINE"))
		if bot.Active.Number != 3 || bot.Newest.Number != 5 ||
			bot.Newest.State != store.Failed {
			t.Errorf("the bot is %+v", bot)
		}
		first := o.upload("mine", "same")
		if again := o.upload("mine", "same"); again.ID != first.ID {
			t.Error("the same file made a second version")
		}
		if o.build(first, false); o.upload("mine", "same").ID == first.ID {
			t.Error("a failed build could not be tried again")
		}
	})
}

func TestBlockedBattleGoesOnWithTheLastGoodVersion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		good := o.build(o.upload("old", "1"), true)
		newer, fresh := o.upload("old", "2"), o.upload("fresh", "1")
		b := o.battles(1, newer, fresh)[0]
		o.build(newer, false)
		blockers := must(s.Unblock(t.Context()))
		if len(blockers) != 1 || blockers[0].Seat.Bot != o.Name+"/fresh" ||
			len(o.offer(job.Batch)) > 0 {
			t.Fatalf("it waits for %+v", blockers)
		}
		o.build(fresh, true)
		if len(must(s.Unblock(t.Context()))) > 0 || len(o.offer(job.Batch)) != 1 ||
			o.reread(b).Seats[0].VersionID != good.ID {
			t.Errorf("the battle is %+v", o.reread(b))
		}
	})
}

func TestUsersTakeTurnsHoweverMuchEachAskedFor(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, greedy, modest := t.Context(), newOwner(t, s), newOwner(t, s)
		many, single := greedy.battles(100), modest.battles(1)[0]
		lane := slices.Concat(greedy.offer(job.Batch), greedy.offer(job.Batch), modest.offer(job.Batch))
		if len(lane) != store.Window+1 || lane[0] != many[0].ID {
			t.Fatalf("the lane has %v", lane)
		}
		for b, want := range map[*store.Battle]int{&many[0]: 1, &single: store.Window + 1, &many[99]: 101} {
			if got := must(s.Place(ctx, *b)); got != want {
				t.Errorf("place %d, want %d", got, want)
			}
		}
		must(s.Claim(ctx, job.Lease{Job: many[0].Job(), Worker: "w", LeaseID: "t"}, "", 0))
		if next := greedy.offer(job.Batch); !slices.Equal(next, []string{many[store.Window].ID}) {
			t.Errorf("a claim let out %v", next)
		}
		queues := must(s.Queues(ctx))
		if !slices.Contains(
			queues,
			store.Queue{Lane: job.Batch, Waiting: 100, Running: 1},
		) {
			t.Errorf("the queues are %+v", queues)
		}
	})
}

func TestSampleIsBuiltWhenABattleNeedsItOrNothingElseIsBuilding(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, user, samples := t.Context(), newOwner(t, s), owner{store.User{ID: store.SampleUser}, s, t}
		first, second, wanted := samples.upload(
			"first",
			"1",
		), samples.upload(
			"second",
			"2",
		), samples.upload(
			"wanted",
			"3",
		)
		mine := user.upload("mine", "4")
		lane := job.BuildLane(mine.Language)
		expect := func(when string, buildable []job.Lane, want ...string) {
			t.Helper()
			must(s.Unblock(ctx))
			must(0, s.WakeSampleIfIdle(ctx, buildable))
			if got := samples.offer(lane); !slices.Equal(got, want) {
				t.Errorf("%s, %v were offered, want %v", when, got, want)
			}
		}
		expect("during a user's build", []job.Lane{lane})
		user.battles(1, mine, wanted)
		expect("for a battle", []job.Lane{lane}, wanted.ID)
		user.build(mine, true)
		samples.build(wanted, true)
		expect("with no worker for the language", nil)
		expect("when idle", []job.Lane{lane}, first.ID)
		expect("during a sample's build", []job.Lane{lane})
		samples.build(first, true)
		expect("when idle again", []job.Lane{lane}, second.ID)
	})
}
