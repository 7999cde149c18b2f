package worker_test

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
	"github.com/gunheat/gunheat/worker"
)

const endlessLoop = `import { Robot } from "gunheat"; export default class extends Robot { run() { for (;;); } }`

// longTick is a battle whose first tick takes minutes, since each bot spends its whole bank in it.
func longTick(looper string) e2e.JSON {
	return e2e.JSON{"bots": slices.Repeat([]string{looper}, 50), "fuelPerTick": 50_000_000}
}

func cancel(user *e2e.Client, b api.BattleLink) {
	user.Call(http.MethodPost, "/api/v1/battles/"+b.ID+"/cancel", nil).Decode(http.StatusOK, nil)
}

// hearReports returns a function that waits until a worker reports something.
func hearReports(t *testing.T, local *e2e.Local) (await func(what string, holds func(job.Report) bool)) {
	return func(what string, holds func(job.Report) bool) {
		t.Helper()
		heard := make(chan struct{}, 1)
		stop, err := local.NATS.Gateway().Reports(func(report job.Report) {
			if holds(report) && len(heard) == 0 {
				heard <- struct{}{}
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		defer stop()
		e2e.Eventually(t, what, func() bool { return len(heard) > 0 })
	}
}

func TestALongTickLetsOthersPlayAndEndsWhenCancelled(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	local.Worker(func(c *worker.Config) { c.Slots = 1 })
	greedy, modest := nobody.Guest(), nobody.Guest()
	await := hearReports(t, local)
	// One at pace 1 is never behind before its first tick.
	b := greedy.Play(longTick(greedy.Upload("looper", endlessLoop)), 1)
	greedy.Await(b.ID, store.Running)
	modest.Result(modest.Play(e2e.Duel(1, 1), 0).ID)
	await("the battle and its owner have used time", func(r job.Report) bool {
		return len(r.Jobs) == 1 && r.Jobs[0].ID == b.ID && r.Jobs[0].CPU > 0 &&
			r.CPUByUser[r.Jobs[0].Owner] >= r.Jobs[0].CPU && len(r.CPUByUser) == 3
	})
	cancel(greedy, b)
	await("the worker is empty", func(r job.Report) bool { return r.Battles == 0 && r.MemoryUsed == 0 })
}

func TestLimitsOfTimeHoldInsideATickAndWhileABattleSleeps(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	stop := local.Worker(func(c *worker.Config) { c.BattleCPU = 500 * time.Millisecond })
	failure := user.Await(user.Play(longTick(user.Upload("looper", endlessLoop)), 0).ID, store.Failed).Failure
	if !strings.Contains(failure, "limit of 500ms of CPU time") {
		t.Errorf("a long tick failed with %q", failure)
	}

	sleeper := user.Play(e2e.Duel(1, 1), 1)
	user.Watch(sleeper.WatchToken).UntilFrame(1)
	stop()
	local.Worker(func(c *worker.Config) { c.BattleLife = time.Second })
	for _, b := range []api.BattleLink{sleeper, user.Batch(endless)[0]} {
		failure = user.Await(b.ID, store.Failed).Failure
		if !strings.Contains(failure, "limit of 1s from its start to its end") {
			t.Errorf("a long battle failed with %q", failure)
		}
	}
}

func TestALargeBattleGivesWayAndGoesOnAfterwards(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	// Each of these seats counts as 52 MiB. The large battle and two duels leave no room for a third.
	local.Worker(func(c *worker.Config) { c.MemoryBytes = 850 << 20 })
	greedy := nobody.Guest()
	greedy.Result(greedy.Play(e2e.Duel(1, 1), 0).ID)
	large := greedy.Play(e2e.JSON{"bots": slices.Repeat([]string{"sample/walls"}, 12), "rounds": 10_000}, 30)
	spectator := greedy.Watch(large.WatchToken)
	spectator.UntilFrame(1)

	duels := map[*e2e.Client]api.BattleLink{}
	for range 3 {
		modest := nobody.Guest()
		duels[modest] = modest.Play(e2e.Duel(1, 1), 1)
		modest.Watch(duels[modest].WatchToken).UntilFrame(0)
	}
	await := hearReports(t, local)
	await("only the duels run", func(r job.Report) bool { return r.Battles == 3 && r.MemoryUsed < 400<<20 })
	reached, err := local.NATS.Gateway().LastChunk(t.Context(), large.ID)
	if err != nil {
		t.Fatal(err)
	}
	for modest, b := range duels {
		cancel(modest, b)
	}
	spectator.UntilFrame(reached.End())
}

func TestGuestsOfOneAddressLeaveRoomForAnother(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	proxy := netip.MustParsePrefix("127.0.0.0/8")
	nobody := local.Gateway(func(c *gateway.Config) { c.TrustedProxies = []netip.Prefix{proxy} })
	// Three duels fit, but only two beside the eighth that is kept for other addresses.
	local.Worker(func(c *worker.Config) { c.MemoryBytes = 330 << 20 })
	playFrom := func(address string) (*e2e.Client, api.BattleLink) {
		nobody.Header.Set("X-Forwarded-For", address)
		guest := nobody.Guest()
		return guest, guest.Play(e2e.Duel(1, 1), 1)
	}
	for range 2 {
		guest, b := playFrom("192.0.2.1")
		guest.Await(b.ID, store.Running)
	}
	late, lateBattle := playFrom("192.0.2.1")
	stranger, b := playFrom("192.0.2.2")
	stranger.Watch(b.WatchToken).UntilFrame(0)
	if state := late.Battle(lateBattle.ID).State; state != store.Queued {
		t.Errorf("the first address's third battle is %s", state)
	}
}
