//go:build unix

package e2e_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// pace gives a round of the duel about three seconds.
const pace = 400

// sameAsUndisturbed reads a spectator's battle to its end, and compares it with a new run of the same settings.
func sameAsUndisturbed(t *testing.T, user *e2e.Client, settings e2e.JSON, s *e2e.Spectator) {
	t.Helper()
	if s.ToEnd(); s.Result == nil || s.CloseCode != frame.CloseFinished {
		t.Fatalf("no result after frame %d: close code %d, failure %q", s.Next, s.CloseCode, s.Failure)
	}
	calm := user.Watch(user.Play(settings, 0).WatchToken).ToEnd()
	if s.Result.Hash != calm.Result.Hash || len(s.Frames) != calm.Result.Ticks {
		t.Fatalf(
			"hash %s in %d frames, want %s in %d",
			s.Result.Hash,
			len(s.Frames),
			calm.Result.Hash,
			calm.Result.Ticks,
		)
	}
	for seq := range s.Frames {
		if !slices.Equal(s.Frames[seq], calm.Frames[seq]) {
			t.Fatalf("frame %d is\n%s\nwant\n%s", seq, s.Frames[seq], calm.Frames[seq])
		}
	}
}

func eachHasOneResult(t *testing.T, user *e2e.Client, battles ...api.BattleLink) {
	t.Helper()
	for _, b := range battles {
		user.Result(b.ID)
	}
	results := map[string]int{}
	for _, m := range user.Messages() {
		results[m.Battle]++
	}
	for _, b := range battles {
		if results[b.ID] != 1 {
			t.Errorf("battle %s has %d messages, want 1", b.ID, results[b.ID])
		}
	}
}

func TestBattlesOutliveTheirWorkers(t *testing.T) {
	t.Parallel()
	cluster := e2e.NewCluster(t, 1, storetest.PostgresURL(t))
	gateway := cluster.Gateway()
	cluster.Worker()
	cluster.Worker()
	user := gateway.Client().Guest()
	duel := e2e.Duel(1, 2)
	battle := user.Play(duel, pace)
	spectator := user.Watch(battle.WatchToken).UntilFrame(50)

	frozen := cluster.WorkerOf(battle.ID)
	frozen.Freeze()
	successor := cluster.WorkerOf(battle.ID, frozen)
	spectator.UntilFrame(spectator.Next + 200)
	frozen.Thaw()
	frozen.Await(`msg="gave up" \S+ battle=` + battle.ID)

	successor.Kill()
	frozen.Await(`msg="caught up" \S+ battle=` + battle.ID + `|isolated.* battle=` + battle.ID)
	sameAsUndisturbed(t, user, duel, spectator)
	eachHasOneResult(t, user, battle)
	if got := user.Metric("gunheat_failovers_total"); got < 2 {
		t.Errorf("%v failovers were counted, want at least 2", got)
	}
}

func TestBattleThatKillsThreeWorkersFailsAlone(t *testing.T) {
	t.Parallel()
	cluster := e2e.NewCluster(t, 1, storetest.SQLiteURL(t))
	gateway, worker := cluster.Gateway(), cluster.Worker()
	user := gateway.Client().Guest()
	duel := e2e.Duel(2, 2)
	guilty, innocent := user.Play(e2e.Duel(1, 1), 1), user.Play(duel, pace)
	spectator := user.Watch(innocent.WatchToken)
	for range 2 {
		cluster.WorkerOf(guilty.ID)
		cluster.WorkerOf(innocent.ID)
		worker.Kill()
		worker.Restart()
	}
	// The test stands in for a bot that crashes whichever process plays it.
	var pid int
	if _, err := fmt.Sscan(worker.Await(`isolated.* battle=` + guilty.ID + ` \S+ pid=(\d+)`)[1], &pid); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	if failure := user.Await(guilty.ID, store.Failed).Failure; !strings.Contains(failure, "killed every worker") {
		t.Errorf("the failure is %q", failure)
	}
	sameAsUndisturbed(t, user, duel, spectator)
}

func TestSIGTERMHandsOverWithoutTheWait(t *testing.T) {
	t.Parallel()
	cluster := e2e.NewCluster(t, 1, storetest.PostgresURL(t))
	// Were the handover to wait for a redelivery, the test would run out of patience.
	first, second := cluster.Gateway("--ack-wait=1h"), cluster.Gateway("--ack-wait=1h")
	cluster.Worker()
	user := first.Client().Guest()
	elsewhere := user.Through(second.Client())
	duel := e2e.Duel(3, 2)
	battle := user.Play(duel, pace)
	spectator := user.Watch(battle.WatchToken).UntilFrame(50)

	cluster.Worker()
	if status := cluster.WorkerOf(battle.ID).Stop(); status != 0 {
		t.Errorf("the worker's exit status is %d", status)
	}
	cluster.WorkerOf(battle.ID)
	if status := first.Stop(); status != 0 {
		t.Errorf("the gateway's exit status is %d", status)
	}
	if code := spectator.ToEnd().CloseCode; code != frame.CloseRestarting {
		t.Fatalf("close code %d, want %d", code, frame.CloseRestarting)
	}
	if err := spectator.Resume(elsewhere); err != nil {
		t.Fatal(err)
	}
	sameAsUndisturbed(t, elsewhere, duel, spectator)
}

func TestThreeNodesSurviveTheLossOfANodeAndAGateway(t *testing.T) {
	t.Parallel()
	cluster := e2e.NewCluster(t, 3, storetest.PostgresURL(t))
	first, second := cluster.Gateway(), cluster.Gateway()
	cluster.Worker()
	user := first.Client().Guest()
	elsewhere := user.Through(second.Client())
	duel := e2e.Duel(4, 2)
	battle := user.Play(duel, pace)
	spectator := user.Watch(battle.WatchToken).UntilFrame(50)

	leader := first
	e2e.Eventually(t, "a node leads the stream of frames", func() bool {
		for _, leader = range cluster.NATS.Nodes {
			if strings.Contains(leader.Output(), "new stream leader for '$G > FRAMES'") {
				return true
			}
		}
		return false
	})
	leader.Kill()
	first.Kill()
	for spectator.ToEnd(); spectator.Result == nil && spectator.Failure == ""; spectator.ToEnd() {
		if err := spectator.Resume(elsewhere); err != nil {
			t.Fatal(err)
		}
	}
	awaitReadiness(t, elsewhere, http.StatusOK)
	sameAsUndisturbed(t, elsewhere, duel, spectator)
	eachHasOneResult(t, elsewhere, battle)
}
