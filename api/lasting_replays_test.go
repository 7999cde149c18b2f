package api_test

import (
	"bytes"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
	"github.com/gunheat/gunheat/worker"
)

func shortBattle(bots ...string) e2e.JSON {
	return e2e.JSON{"bots": bots, "rounds": 1, "seed": 1, "inactivityTicks": 1}
}

func replayPath(link api.BattleLink) string {
	return "/api/v1/watch/" + link.WatchToken + "/replay"
}

func download(user *e2e.Client, path string) []byte {
	answer := user.Get(path)
	answer.Decode(http.StatusOK, nil)
	return answer.Body
}

func storedBattle(t *testing.T, local *e2e.Local, id string) store.Battle {
	t.Helper()
	b, err := local.Store.Battle(t.Context(), id)
	check(t, err)
	return b
}

func TestABattleThatMetALimitStoresAReplayThatDoesNotExpire(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	local.Worker()
	for _, c := range []struct {
		name, code string
		stored     bool
	}{
		{"calm", "this.ahead(10);", false},
		{"crashing", "this.ahead(10); throw new Error('oops');", true},
		{"skipping", "for (;;) { for (let i = 0; i < 5000; i++) {} this.doNothing(); }", true},
		{"greedy", "try { new ArrayBuffer(64 << 20); } catch { this.ahead(10); }", true},
	} {
		settings := shortBattle(user.Upload(c.name, bot(c.code)), "sample/duck")
		settings["fuelPerTick"] = 100_000
		link := user.Batch(settings)[0]
		user.Result(link.ID)
		if stored := storedBattle(t, local, link.ID).ReplayHash != ""; stored != c.stored {
			t.Errorf("%s: stored at the end: %v", c.name, stored)
		}
		download(user, replayPath(link))
		check(t, local.Store.ForgetReplays(t.Context(), time.Now().Add(time.Hour)))
		if kept := storedBattle(t, local, link.ID).ReplayHash != ""; kept != c.stored {
			t.Errorf("%s: kept after its time: %v", c.name, kept)
		}
	}
}

// A result from a rich budget, stored under a poor one, is what a rise in prices leaves behind.
func TestABattleIsShownAfterItsBotHasBecomeTooDearForItsBudget(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	stop := local.Worker()
	thinker := user.Upload("thinker", bot("for (;;) { for (let i = 0; i < 5000; i++) {} this.ahead(3); }"))
	settings := shortBattle(thinker, "sample/duck")
	rich := user.Result(user.Batch(settings)[0].ID)
	settings["fuelPerTick"] = 100_000
	poor := user.Result(user.Batch(settings)[0].ID)
	if rich.Bots[0].SkippedTicks > 0 || poor.Hash == rich.Hash {
		t.Fatalf("the budgets should decide: %+v, %+v", rich, poor)
	}
	stop()

	link := user.Batch(settings)[0]
	lease := job.Lease{Job: job.Job{Lane: job.Batch, ID: link.ID}}
	_, err := local.Store.Finish(t.Context(), lease, job.Outcome{Played: &job.Played{Result: rich}})
	check(t, err)
	local.Worker()
	player, err := replay.Open(download(user, replayPath(link)))
	check(t, err)
	if player.Result().Hash != rich.Hash || player.Recipe().FuelPerTick != 100_000 {
		t.Errorf("the replay has %+v and %+v", player.Result(), player.Recipe())
	}
}

func TestAPassingFailureDoesNotLoseAReplay(t *testing.T) {
	for cause, weaken := range map[string]func(*worker.Config){
		"--memory": func(c *worker.Config) { c.MemoryBytes = 1 << 20 },
		"CPU time": func(c *worker.Config) { c.BattleCPU = time.Nanosecond },
	} {
		t.Run(cause, func(t *testing.T) {
			databaseURL := storetest.SQLiteURL(t)
			local := e2e.NewLocal(t, databaseURL)
			user := local.Gateway().Guest()
			stop := local.Worker()
			link := user.Batch(e2e.Duel(1, 10))[0]
			user.Result(link.ID)
			stop()
			// This gateway has never heard of a better worker, and so does not wait for one.
			other := e2e.NewLocal(t, databaseURL)
			user = user.Through(other.Gateway())
			stop = other.Worker(weaken)
			refused(t, user.Get(replayPath(link)), http.StatusServiceUnavailable, cause)
			stop()

			other.Worker()
			other.Store.AdvanceClock(time.Minute)
			download(user, replayPath(link))
		})
	}
}

func TestADownloadHasLogsOnlyWhenTheirOwnerAsks(t *testing.T) {
	owner := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	id := owner.Upload("talker", bot(`console.log("SECRET"); this.ahead(10); throw new Error("SECRET");`))
	link := owner.Play(shortBattle(id, "sample/duck"), 0)
	owner.Result(link.ID)
	public := download(owner.Guest(), replayPath(link)+"?logs=true")
	if bytes.Contains(unpack(t, public), []byte("SECRET")) || !bytes.Equal(download(owner, replayPath(link)), public) {
		t.Error("the owner's plain download is not the public one")
	}
	if !bytes.Contains(unpack(t, download(owner, replayPath(link)+"?logs=true")), []byte("SECRET")) {
		t.Error("the owner asked for the logs, and got none")
	}
}

func TestOthersBattlesOutliveADeletionWithoutTheLeaver(t *testing.T) {
	for what, path := range map[string]string{"bot": "/api/v1/me/bots/hushhush", "account": "/api/v1/me"} {
		t.Run(what, func(t *testing.T) {
			storetest.EachURL(t, func(t *testing.T, databaseURL string) { outliveDeletion(t, databaseURL, path) })
		})
	}
}

func outliveDeletion(t *testing.T, databaseURL, path string) {
	local := e2e.NewLocal(t, databaseURL)
	nobody := local.Gateway()
	stop := local.Worker()
	leaver, rival := nobody.Guest(), nobody.Guest()
	// It steers by its name, so its battles can be played again only under that name.
	code := bot(`console.log("SECRET"); this.ahead(this.name.length); if (this.others > 1) throw new Error("SECRET");`)
	gone, stays := leaver.Upload("hushhush", code), rival.Upload("stayer", bot(`console.log("MINE");`))
	links := map[string]api.BattleLink{
		"unrecorded":       rival.Batch(shortBattle(gone, stays))[0],
		"recorded":         rival.Play(shortBattle(gone, stays, "sample/duck"), 0),
		"the leaver's own": leaver.Play(shortBattle(gone, stays), 0),
	}
	hashes := map[string]string{}
	for name, link := range links {
		hashes[name] = rival.Result(link.ID).Hash
	}
	recorded := storedBattle(t, local, links["recorded"].ID)

	// With no worker, nothing can be recorded. The name and the logs go at once all the same.
	stop()
	leaver.Call(http.MethodDelete, path, e2e.JSON{}).Decode(http.StatusNoContent, nil)
	check(t, local.Store.ForgetReplays(t.Context(), time.Now().Add(time.Hour)))
	check(t, local.Store.SweepBlobs(t.Context(), time.Now().Add(time.Hour)))
	wantNoTrace := func(name string) {
		link := links[name]
		file := download(rival, replayPath(link)+"?logs=true")
		player, err := replay.Open(file)
		check(t, err)
		status, described := rival.Battle(link.ID), get[frame.Battle](t, rival, "/watch/"+link.WatchToken)
		all := toJSON(t, []any{player.Recipe(), player.Result(), status, described}) + string(unpack(t, file))
		if strings.Contains(all, "hushhush") || strings.Contains(all, "SECRET") || !strings.Contains(all, "MINE") {
			t.Errorf("%s: %.1500s", name, all)
		}
		if player.Result().Hash != hashes[name] || player.Result().Bots[0].Name != "deleted" {
			t.Errorf("%s: the replay has %+v", name, player.Result())
		}
		if !strings.Contains(toJSON(t, described.Seats[0]), `"deleted":true`) {
			t.Errorf("%s: the seat is %+v", name, described.Seats[0])
		}
	}
	wantNoTrace("recorded")

	local.Worker()
	e2e.Eventually(t, "the module and the old recording have left the database", func() bool {
		check(t, local.Store.SweepBlobs(t.Context(), time.Now().Add(-time.Second)))
		for _, hash := range []string{recorded.Seats[0].ModuleHash, recorded.ReplayHash, recorded.PrivateHash} {
			if _, err := local.Store.Blob(t.Context(), hash); !errors.Is(err, store.ErrNotFound) {
				return false
			}
		}
		return true
	})
	check(t, local.Store.ForgetReplays(t.Context(), time.Now().Add(time.Hour)))
	for name := range links {
		wantNoTrace(name)
	}
}
