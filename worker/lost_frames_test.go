package worker_test

import (
	"testing"
	"time"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestABattleWhoseFramesAreLostCarriesOnWhicheverWayTheClockHasStepped(t *testing.T) {
	t.Parallel()
	for _, step := range []time.Duration{-time.Hour, time.Hour} {
		t.Run(step.String(), func(t *testing.T) {
			t.Parallel()
			local := e2e.NewLocal(t, storetest.SQLiteURL(t))
			user := local.Gateway().Guest()
			stop := local.Worker()
			conn := local.NATS.Gateway()
			battle := user.Play(turnerBattle(user), 100)
			spectator := user.Watch(battle.WatchToken).UntilFrame(tell(t, user, battle.ID, "before").Frame + 20)
			lose := func() {
				if err := conn.ForgetFrames(t.Context(), battle.ID); err != nil {
					t.Fatal(err)
				}
			}
			local.Store.AdvanceClock(step)

			// A worker that survives the loss knows where it was, so the battle keeps its pace and takes messages.
			lose()
			seen := spectator.Next
			receipt := tell(t, user, battle.ID, "after")
			if receipt.Frame < seen {
				t.Errorf("a message went in at frame %d, though %d had been seen", receipt.Frame, seen)
			}
			spectator.UntilFrame(receipt.Frame)

			stop()
			lose()
			if err := conn.ForgetJobs(t.Context()); err != nil {
				t.Fatal(err)
			}
			local.Worker()
			spectator.UntilFrame(spectator.Next + 200)
		})
	}
}
