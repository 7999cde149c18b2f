package store_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// finishReviews takes every step that needs no worker, and returns how many battles it has asked one for.
func finishReviews(t *testing.T, s *store.Store) (asked int) {
	t.Helper()
	for {
		held, more, err := s.AdvanceReviews(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		asked += len(held)
		if !more {
			return asked
		}
	}
}

func (o owner) finishRerun(b store.Battle, outcome job.Outcome) store.Battle {
	must(o.s.Finish(o.t.Context(), job.Lease{Job: job.Job{Lane: job.Live, ID: b.ID}}, outcome))
	return o.reread(b)
}

func TestOnlyALastingCauseEndsTheTriesForAReplay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		for says, c := range map[string]struct {
			outcome   job.Outcome
			permanent bool
		}{
			"no memory":   {job.Outcome{Failure: "no memory"}, false},
			"differently": {played("another"), true},
			"too long":    {played("h"), true},
		} {
			b := o.battles(1)[0]
			must(s.Finish(ctx, job.Lease{Job: b.Job()}, played("h")))
			must(s.WantReplay(ctx, b.ID))
			b = o.finishRerun(b, c.outcome)
			if !strings.Contains(b.ReplayProblem, says) || b.ReplayWillRetry == c.permanent {
				t.Errorf("%s: the battle is %+v", says, b)
			}
			s.AdvanceClock(store.ReplayRetryDelay)
			if (o.reread(b).ReplayProblem != "") != c.permanent || must(s.WantReplay(ctx, b.ID)) == c.permanent {
				t.Errorf("%s: later, the battle is %+v", says, o.reread(b))
			}
		}
	})
}

func TestAQuotaTakesFirstWhatCanBeMadeAgain(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		names := []string{"fault", "match", "plain", "fresh"}
		model := o.battles(1)[0]
		battles := map[string]store.Battle{}
		for _, name := range names {
			added := []store.Battle{model}
			added[0].ID = ""
			added[0].Record = name == "match"
			must(0, s.AddBattles(ctx, added))
			outcome := played("h")
			outcome.Played.Replay, outcome.Played.MetLimits = o.put(name), name == "fault"
			must(s.Finish(ctx, job.Lease{Job: added[0].Job()}, outcome))
			battles[name] = added[0]
			s.AdvanceClock(time.Second)
		}
		kept := func() string {
			var kept []string
			for _, name := range names {
				if o.reread(battles[name]).ReplayHash != "" {
					kept = append(kept, name)
				}
			}
			return strings.Join(kept, " ")
		}
		for _, step := range []struct {
			bytes int64
			want  string
		}{{20, "fault match plain fresh"}, {15, "fault match fresh"}, {5, "fault fresh"}} {
			must(0, s.TrimReplays(ctx, o.ID, step.bytes))
			if kept() != step.want {
				t.Errorf("%d bytes keep %q, want %q", step.bytes, kept(), step.want)
			}
		}
	})
}

func TestAMatchsReplayDoesNotExpire(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		match := o.battles(1)
		match[0].ID = ""
		match[0].Record = true
		must(0, s.AddBattles(ctx, match))
		outcome := job.Outcome{Played: &job.Played{Result: frame.Result{Hash: "h"}, Replay: o.put("replay")}}
		must(s.Finish(ctx, job.Lease{Job: match[0].Job()}, outcome))
		must(0, s.ForgetReplays(ctx, s.Now().AddDate(1, 0, 0)))
		if o.reread(match[0]).ReplayHash == "" {
			t.Error("it has expired")
		}
	})
}

func TestADeletedModuleGoesInTheEndEvenIfItsBattlesCannotBePlayed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, leaver, rival := t.Context(), newOwner(t, s), newOwner(t, s)
		version := leaver.build(leaver.upload("bot", "code"), true)
		b := rival.battles(1, version, version)[0]
		must(s.Finish(ctx, job.Lease{Job: b.Job()}, played("h")))
		module := rival.reread(b).Seats[0].ModuleHash
		must(0, s.DeleteUser(ctx, leaver.ID))

		tries := 0
		for finishReviews(t, s) > 0 {
			tries++
			must(0, s.SweepBlobs(ctx, s.Now().Add(time.Hour)))
			must(s.Blob(ctx, module))
			rival.finishRerun(b, job.Outcome{Failure: "no memory"})
			s.AdvanceClock(24 * time.Hour)
		}
		must(0, s.SweepBlobs(ctx, s.Now()))
		if _, err := s.Blob(ctx, module); tries != 20 || !errors.Is(err, store.ErrNotFound) {
			t.Errorf("after %d tries, reading the module gives %v", tries, err)
		}
		must(s.WantReplay(ctx, b.ID))
		b = rival.finishRerun(b, job.Outcome{Failure: "no module"})
		if b.ReplayWillRetry || !strings.Contains(b.ReplayProblem, "has been deleted") {
			t.Errorf("the battle is %+v", b)
		}
	})
}

func TestADeletionHasOnlyAFewBattlesPlayedAtATime(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, leaver, rival := t.Context(), newOwner(t, s), newOwner(t, s)
		version := leaver.build(leaver.upload("bot", "code"), true)
		for _, b := range rival.battles(30, version, version) {
			must(s.Finish(ctx, job.Lease{Job: b.Job()}, played("h")))
		}
		must(0, s.DeleteUser(ctx, leaver.ID))
		if asked := finishReviews(t, s) + finishReviews(t, s); asked != 2 {
			t.Errorf("%d are being played", asked)
		}
	})
}
