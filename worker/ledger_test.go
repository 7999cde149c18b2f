package worker

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

func TestABuildsCostlyStepWaitsForItsMemoryAndKeepsOthersOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(2, 1000)
		enter := func(lane job.Lane, owner string, bytes int64) (*entry, context.Context, bool) {
			ctx, stop := context.WithCancelCause(t.Context())
			needs := job.Running{Job: job.Job{Lane: lane, ID: owner}, Owner: owner, Network: owner, Memory: bytes}
			e := &entry{Running: needs, stop: stop}
			return e, ctx, l.admit(e)
		}
		battle, battleCtx, _ := enter(job.Live, "player", 700)
		build, _, _ := enter(job.BuildLane("java"), "author", 100)
		var shrink func()
		go func() { shrink, _ = l.grow(t.Context(), build, 400) }()
		synctest.Wait()
		_, _, admitted := enter(job.Batch, "another", 10)
		if shrink != nil || admitted || battleCtx.Err() != nil {
			t.Fatalf("the step should wait, and nothing else change: %+v", l.load())
		}
		l.remove(battle)
		synctest.Wait()
		shrink()
		if used := l.load().MemoryUsed(); used != 100 {
			t.Errorf("%d bytes are in use after the step", used)
		}

		battle, battleCtx, _ = enter(job.Live, "player", 700)
		go func() {
			<-battleCtx.Done()
			l.remove(battle)
		}()
		_, err := l.grow(t.Context(), build, 300)
		if err != nil || !errors.Is(context.Cause(battleCtx), errDisplaced) {
			t.Errorf("a far larger battle did not give way: %v", err)
		}
	})
}

func TestAUsersTimeIsRememberedForAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var recent recentCPU
		recent.add("gone", time.Second)
		for range 2 {
			recent.add("busy", time.Second)
			time.Sleep(20 * time.Minute)
			recent.add("busy", time.Second)
			time.Sleep(15 * time.Minute)
		}
		got := recent.heaviest()
		if len(got) != 1 || got["busy"] != 3*time.Second {
			t.Errorf("the last hour was %v", got)
		}
	})
}
