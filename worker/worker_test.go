package worker_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
	"github.com/gunheat/gunheat/worker"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// endless is a battle that outlasts any test.
var endless = e2e.JSON{"bots": slices.Repeat([]string{"sample/spinner"}, 10), "rounds": 10_000}

func TestOneSlotServesEveryoneBehindEndlessWork(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	local.Worker(func(c *worker.Config) { c.Slots = 1 })
	greedy, modest := nobody.Guest(), nobody.Guest()
	modest.Result(modest.Play(e2e.Duel(1, 1), 0).ID)
	batch := greedy.Batch(slices.Repeat([]e2e.JSON{e2e.Duel(1, 1)}, 500)...)

	modest.Result(modest.Batch(e2e.Duel(2, 1))[0].ID)
	greedy.Await(greedy.Play(endless, 0).ID, store.Running)
	modest.Result(modest.Play(e2e.Duel(3, 1), 0).ID)
	if last := greedy.Battle(batch[len(batch)-1].ID); last.State != store.Queued || last.Place < 250 {
		t.Errorf("the others waited for most of the batch, whose last battle is %+v", last)
	}
}

func TestEndlessBatchBattlesKeepOutOnlyTheirOwnersOthers(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	local.Worker(func(c *worker.Config) { c.Slots = 1 })
	greedy, modest := nobody.Guest(), nobody.Guest()
	batch := greedy.Batch(slices.Repeat([]e2e.JSON{endless}, 10)...)
	greedy.Await(batch[0].ID, store.Running)
	modest.Result(modest.Batch(e2e.Duel(1, 1))[0].ID)
	if third := greedy.Battle(batch[2].ID); third.State != store.Queued {
		t.Errorf("one slot took more than a battle and a spare of one user: %+v", third)
	}
}

func TestBattlesAreAdmittedByMemoryWithRoomKeptForOthers(t *testing.T) {
	script := (&module.Module{Language: source.JavaScript}).Encode()
	duelBytes := battle.MemoryFor([][]byte{script, script})
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	greedy, modest := nobody.Guest(), nobody.Guest()
	local.Worker(func(c *worker.Config) { c.MemoryBytes = 3*duelBytes + duelBytes/2 })
	var battles []api.BattleLink
	for i := range 3 {
		if battles = append(battles, greedy.Play(e2e.Duel(1, 1), 1)); i < 2 {
			greedy.Await(battles[i].ID, store.Running)
		}
	}
	modest.Await(modest.Play(e2e.Duel(1, 1), 1).ID, store.Running)
	if third := greedy.Battle(battles[2].ID); third.State != store.Queued {
		t.Fatalf("one user took all the memory: %+v", third)
	}
	if failure := modest.Await(
		modest.Play(endless, 0).ID,
		store.Failed,
	).Failure; !strings.Contains(
		failure,
		"--memory",
	) {
		t.Errorf("a battle too large for any worker failed with %q", failure)
	}
	for _, b := range battles[:2] {
		greedy.Call(http.MethodPost, "/api/v1/battles/"+b.ID+"/cancel", nil).Decode(http.StatusOK, nil)
	}
	greedy.Await(battles[2].ID, store.Running)
}

func TestWorkerOfAnotherReleaseIsTurnedAwayWithTheReason(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	local.Gateway()
	err := worker.Run(t.Context(), worker.Config{Bus: local.NATS.Worker("rules 99"), Log: bustest.Log(t)})
	if err == nil || !strings.Contains(err.Error(), "it has rules 99") {
		t.Errorf("the worker ended with %v", err)
	}
}

func TestStoppingMidBattleLeavesNoGoroutineBehind(t *testing.T) {
	before := goleak.IgnoreCurrent()
	t.Run("arena", func(t *testing.T) {
		user := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
		user.Result(user.Batch(e2e.Duel(1, 1), endless)[0].ID)
		for _, pace := range []int{0, 30} {
			user.Watch(user.Play(endless, pace).WatchToken).UntilFrame(0)
		}
	})
	e2e.Eventually(t, "every goroutine has ended", func() bool {
		err := goleak.Find(before)
		if err != nil {
			t.Log(err)
		}
		return err == nil
	})
}

func TestWatchdogFailsOnlyTheBattleThatUsedTheTime(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	local.Worker(func(c *worker.Config) { c.BattleCPU = time.Second })
	sleeper := user.Play(e2e.Duel(1, 1), 1)
	if failure := user.Await(
		user.Batch(endless)[0].ID,
		store.Failed,
	).Failure; !strings.Contains(
		failure,
		"limit of 1s of CPU time",
	) {
		t.Errorf("the failure is %q", failure)
	}
	user.Watch(sleeper.WatchToken).UntilFrame(2)
}

func TestFramesAndBlobsLargerThanAMessageArriveWhole(t *testing.T) {
	t.Parallel()
	user := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	painter := user.Upload("painter", `import { Robot } from "gunheat";
		const padding = "`+strings.Repeat("0123456789", 150_000)+`";
		export default class extends Robot { run() { console.log(padding.length); console.log("\x01".repeat(50000)); } }`)
	crowd := e2e.JSON{"bots": slices.Repeat([]string{painter}, 20), "rounds": 1, "inactivityTicks": 1}
	first := user.WatchFrom(user.Play(crowd, 1).WatchToken, 0, "&to=1").ToEnd()
	if len(first.Frames) != 1 || strings.Count(string(first.Frames[0]), `"log":`) != 20 {
		t.Errorf("the first frame is %.300s; failure %q", first.Frames, first.Failure)
	}
}
