package dispatch_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

const day = 24 * time.Hour

func TestAnOldReplayGoesOnlyIfItCanBeMadeAgain(t *testing.T) {
	r := newRig(t, func(c *dispatch.Config) { c.KeepReplays = 10 * day })
	battles := r.battles(t, 2)
	ordinary := r.putBlob("ordinary")
	irreplaceable := r.putBlob("a bot ran out of fuel")
	r.finish(battles[0].Job(), job.Outcome{Played: &job.Played{Replay: ordinary}})
	r.finish(battles[1].Job(), job.Outcome{Played: &job.Played{Replay: irreplaceable, MetLimits: true}})
	stored := func(hash string) bool {
		_, err := r.store.Blob(t.Context(), hash)
		must(0, store.MissingAs(err, nil))
		return err == nil
	}

	r.store.AdvanceClock(9 * day)
	must(0, dispatch.ApplyRetention(r.Dispatcher, t.Context()))
	if !stored(ordinary) {
		t.Error("a replay went a day early")
	}

	r.store.AdvanceClock(2 * day)
	must(0, dispatch.ApplyRetention(r.Dispatcher, t.Context()))
	if stored(ordinary) || !stored(irreplaceable) {
		t.Errorf("the ordinary replay is stored: %v, the irreplaceable: %v", stored(ordinary), stored(irreplaceable))
	}
	if b := must(r.store.Battle(t.Context(), battles[0].ID)); b.Result == nil {
		t.Error("the result went with the replay")
	}
}

func TestAWorkerHasAnHourToUseABlobThatItPut(t *testing.T) {
	r := newRig(t)
	hash := r.putBlob("a replay whose job has not finished")
	for _, step := range []struct {
		wait time.Duration
		want error
	}{{55 * time.Minute, nil}, {10 * time.Minute, store.ErrNotFound}} {
		r.store.AdvanceClock(step.wait)
		must(0, dispatch.ApplyRetention(r.Dispatcher, t.Context()))
		if _, err := r.store.Blob(t.Context(), hash); !errors.Is(err, step.want) {
			t.Errorf("after another %v, reading it gave %v, want %v", step.wait, err, step.want)
		}
	}
}

func TestAGuestExpiresByTheTimeThatTheServerWasUp(t *testing.T) {
	r := newRig(t, func(c *dispatch.Config) { c.KeepGuests = 30 * day })
	r.builtBot(r.userID, "tank")
	botsAfterExpiry := func() int {
		must(0, dispatch.ExpireAccounts(r.Dispatcher, t.Context()))
		return len(must(r.store.Bots(t.Context(), r.userID)))
	}

	r.store.AdvanceClock(100 * day)
	r.stayUp(29 * day)
	if botsAfterExpiry() != 1 {
		t.Fatal("the time that the server was down counted against the guest")
	}
	r.stayUp(2 * day)
	if botsAfterExpiry() != 0 {
		t.Error("the guest's bot outlived 31 idle days")
	}
}
