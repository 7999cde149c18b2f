package store_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// consumed measures the owner afresh.
func (o owner) consumed() store.Consumer {
	must(o.s.MeasureRecords(o.t.Context(), o.ID))
	must(o.s.MeasureMail(o.t.Context(), o.ID))
	return must(o.s.Consumer(o.t.Context(), o.ID))
}

// finished adds battles of a kind between two versions, and gives each a result.
func (o owner) finished(count int, kind store.Kind, first, second store.Version) []store.Battle {
	battles := make([]store.Battle, count)
	for i := range battles {
		seats := []store.Seat{{VersionID: first.ID, State: store.Ready}, {VersionID: second.ID, State: store.Ready}}
		battles[i] = store.Battle{OwnerID: o.ID, Kind: kind, Recipe: recipe.Default(), Seats: seats}
		battles[i].Recipe.Seats = []recipe.Seat{{Name: "first"}, {Name: "second"}}
	}
	must(0, o.s.AddBattles(o.t.Context(), battles))
	for _, b := range battles {
		must(o.s.Finish(o.t.Context(), job.Lease{Job: b.Job()}, played("h")))
	}
	return battles
}

// writeHome has the bot in a seat send its owner messages of a size.
func (o owner) writeHome(b store.Battle, seat, count, size int) {
	sent := job.OwnerMessages{Battle: b.ID, Seat: seat}
	for range count {
		sent.Messages = append(sent.Messages, job.OwnerMessage{Content: []byte(strings.Repeat("x", size))})
	}
	must(0, o.s.PostOwnerMessages(o.t.Context(), sent))
}

func TestAStrangerCannotUseUpAQuota(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann, bob := t.Context(), newOwner(t, s), newOwner(t, s)
		anns, bobs := ann.build(ann.upload("a", "ann's"), true), bob.build(bob.upload("b", "bob's"), true)
		before := ann.consumed()
		b := bob.battles(1, anns, bobs)[0]
		bob.writeHome(b, 0, 20, 1<<20)
		after := ann.consumed()
		if after.Storage != before.Storage || after.StrangersMail>>20 != 16 {
			t.Errorf("a stranger's battle changed %+v to %+v", before, after)
		}
		ann.writeHome(ann.battles(1, anns, bobs)[0], 0, 1, 4000)
		if ann.consumed().Mail < before.Mail+4000 {
			t.Error("a stranger's mail kept out the owner's own")
		}
		newest := must(s.Mailbox(ctx, ann.ID)).Newest
		must(0, s.Invite(ctx, newCup(t, s, league.Knockout).id, ann.ID, time.Now().Add(2*time.Hour)))
		if must(s.Mailbox(ctx, ann.ID)).Newest == newest {
			t.Error("a stranger's mail kept out an invitation")
		}

		annsHistory, bobsHistory := ann.consumed().History, bob.consumed().History
		input := job.Input{SendID: "1", OwnerMessage: job.OwnerMessage{Content: make([]byte, 4000)}}
		must(0, s.KeepInputs(ctx, job.Inputs{Battle: b.ID, Inputs: []job.Input{input}}))
		if ann.consumed().History < annsHistory+4000 || bob.consumed().History != bobsHistory {
			t.Error("a message to a bot was not charged to its sender alone")
		}
	})
}

func TestTrimmingMailTakesTheOldestAndLeavesNoGap(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		o.writeHome(o.battles(1)[0], 0, 10, 10_000)
		must(0, s.TrimMail(ctx, o.ID, 25_000))
		left := must(s.Messages(ctx, o.ID, 0, 100))
		box := must(s.Mailbox(ctx, o.ID))
		// The first message was the build's.
		if len(left) != 7 || left[0].Seq != 5 || box != (store.Mailbox{Newest: 11, Read: 4}) {
			t.Errorf("%d messages are left, from %d, in the mailbox %+v", len(left), left[0].Seq, box)
		}
	})
}

func TestWhichBattlesAQuotaAndAClearingDelete(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o, other := t.Context(), newOwner(t, s), newOwner(t, s)
		own, theirs := o.build(o.upload("a", "own"), true), other.build(other.upload("b", "theirs"), true)
		names := []string{"plain", "shared", "oldest", "older", "fresh", "queued", "others"}
		battles := []store.Battle{
			o.finished(1, store.KindBatch, own, own)[0],
			o.finished(1, store.KindBatch, own, theirs)[0],
		}
		battles = append(battles, o.finished(2, store.KindContest, own, theirs)...)
		s.AdvanceClock(time.Hour)
		battles = append(battles,
			o.finished(1, store.KindContest, own, own)[0],
			o.battles(1, own, own)[0],
			other.finished(1, store.KindBatch, own, theirs)[0],
		)
		history := o.consumed().History
		expect := func(err error, want string) {
			t.Helper()
			must(0, err)
			var kept []string
			for i, b := range battles {
				_, err := s.Battle(ctx, b.ID)
				if err == nil {
					kept = append(kept, names[i])
				}
			}
			now := o.consumed().History
			if strings.Join(kept, " ") != want || now >= history {
				t.Errorf("%q are kept, want %q; and the history went from %d to %d", kept, want, history, now)
			}
			history = now
		}
		aWhileAgo := s.Now().Add(-time.Minute)
		expect(s.DeleteCountedBattles(ctx, o.ID, aWhileAgo, 1), "plain shared older fresh queued others")
		expect(s.DeleteCountedBattles(ctx, o.ID, aWhileAgo, math.MaxInt64), "plain shared fresh queued others")
		expect(s.DeleteHistory(ctx, o.ID, false), "shared queued others")
		expect(s.DeleteHistory(ctx, o.ID, true), "queued others")
		if o.consumed().Mail != 0 {
			t.Error("clearing left mail")
		}
	})
}

func TestTheMeasureFollowsTheDatabase(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		s := storetest.Open(t, databaseURL)
		ctx, o := t.Context(), newOwner(t, s)
		empty := must(s.Size(ctx)).Used
		for _, b := range o.battles(300) {
			must(s.CancelBattle(ctx, b.ID))
		}
		unsaved := must(s.Storage(ctx, o.ID))
		counted := o.consumed()
		grown := must(s.Size(ctx)).Used - empty
		t.Logf("counted %d, grown by %d", counted.History, grown)
		if unsaved != counted.Storage || counted.History < grown*3/4 || counted.History > grown*2 {
			t.Errorf("the database grew by %d, and %+v, then %+v, were counted", grown, unsaved, counted.Storage)
		}
		must(0, s.DeleteHistory(ctx, o.ID, false))
		o.consumed()
		left := must(s.Size(ctx)).Used - empty
		if left > grown/4 {
			t.Errorf("%d of %d bytes are still used after clearing", left, grown)
		}
	})
}

func TestWhatHasGoneWithAUserCountsNoLonger(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		version := o.build(o.upload("bot", "code"), true)
		o.finished(20, store.KindBatch, version, version)
		before := o.consumed()
		must(0, s.DeleteUser(ctx, o.ID))

		after := must(s.Consumer(ctx, o.ID))
		if after.History > before.History/4 || after.Mail != 0 {
			t.Errorf("%+v became %+v", before.Storage, after.Storage)
		}
		if !slices.Contains(must(s.Unmeasured(ctx, time.UnixMilli(1), 0, "")), o.ID) {
			t.Error("what they have left behind is not due to be measured")
		}
	})
}

func TestATrimmedReplayFreesItsBlobAtOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		replays := []string{"old", "same", "same"}
		for i, b := range o.battles(len(replays)) {
			outcome := played("h")
			outcome.Played.Replay = o.put(replays[i])
			must(s.Finish(ctx, job.Lease{Job: b.Job()}, outcome))
		}
		must(0, s.TrimReplays(ctx, o.ID, 1))
		_, err := s.Blob(ctx, job.Hash([]byte("old")))
		must(s.Blob(ctx, job.Hash([]byte("same"))))
		if err == nil || o.consumed().Replays != int64(len("same")) {
			t.Errorf("the old blob gave %v, and replays take %d", err, o.consumed().Replays)
		}
	})
}

func TestSessionsAreBounded(t *testing.T) {
	s := storetest.Open(t, storetest.SQLiteURL(t))
	ctx, o := t.Context(), newOwner(t, s)
	add := func(name string) string {
		_, secret, err := s.AddToken(ctx, o.ID, name)
		return must(secret, err)
	}
	script, oldest, second := add("script"), add(""), add("")
	for range 199 {
		add("")
	}
	must(s.UserByToken(ctx, script))
	must(s.UserByToken(ctx, second))
	_, err := s.UserByToken(ctx, oldest)
	if err == nil {
		t.Error("the 201st session did not end the oldest")
	}
}

func TestALaddersOldBattlesGoAndItsStandingsStay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, r := t.Context(), newRumble(t, s, "duel")
		leaver := r.enter("a")
		r.enter("bb")
		r.enter("cccc")
		gone := entryNamed(r.settle(), "a")
		must(0, s.LeaveLadder(ctx, "duel", leaver.ID, "a"))
		before := r.settle()
		for _, userID := range []string{store.HouseUser, store.SampleUser} {
			must(0, s.DeleteCountedBattles(ctx, userID, s.Now(), math.MaxInt64))
		}
		after := must(s.Ladder(ctx, "duel"))
		if !slices.Equal(before, after) || must(s.Entry(ctx, gone.ID)).Record != gone.Record {
			t.Errorf("the table was %+v, and is %+v", before, after)
		}
		battles := must(s.LadderBattles(ctx, after[0].ID, 0, store.Page{Limit: 10}))
		pairings := must(s.Pairings(ctx, after[0].ID))
		if len(battles) != 0 || len(pairings) != 1 || len(r.plan()) != 0 {
			t.Errorf("the leader has %d battles and %d pairings, or the ladder plays anew", len(battles), len(pairings))
		}
	})
}
