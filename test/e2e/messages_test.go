//go:build unix

package e2e_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// obedient moves only when told to, so a message that is lost, repeated or moved by a tick changes every later frame.
// The battle lasts until it is told to fire.
const obedient = `import { AdvancedRobot } from "gunheat";
export default class extends AdvancedRobot {
  run() {
    this.setAdjustGunForRobotTurn(true);
    for (;;) { if (this.told === "fire") this.setFire(3); this.execute(); }
  }
  onOwnerMessage(e) { this.told = e.message; this.setTurnRight(this.turnRemaining + 1000); this.sendToOwner(e.message); }
}`

func TestMessagesOutliveWorkersNATSAndTheReplay(t *testing.T) {
	t.Parallel()
	databaseURL := storetest.PostgresURL(t)
	cluster := e2e.NewCluster(t, 1, databaseURL)
	gateway, worker := cluster.Gateway("--max-deaths=9"), cluster.Worker()
	user := gateway.Client().Guest()
	settings := e2e.JSON{
		"bots": []string{user.Upload("obedient", obedient), "sample/duck"}, "rounds": 1, "inactivityTicks": 10_000,
		"starts": []e2e.JSON{{"x": 100, "y": 100, "heading": 0}, {"x": 100, "y": 200, "heading": 0}},
	}
	battle := user.Play(settings, 60)
	spectator := user.Watch(battle.WatchToken).UntilFrame(10)
	tell := func(id string) (receipt access.Receipt) {
		e2e.Eventually(t, "the bot is told "+id, func() bool {
			answer := user.Call(
				http.MethodPost,
				"/api/v1/battles/"+battle.ID+"/messages",
				e2e.JSON{"id": id, "text": id},
			)
			if answer.Status != http.StatusServiceUnavailable {
				answer.Decode(http.StatusOK, &receipt)
			}
			return receipt.ID == id
		})
		spectator.UntilFrame(receipt.Frame + 5)
		return receipt
	}

	first := tell("first")
	worker.Kill()
	worker.Restart()
	tell("after a death")
	cluster.NATS.Wipe()
	seen := spectator.Next
	if receipt := tell("after a wipe"); receipt.Frame < seen {
		t.Errorf("a message went in at frame %d, though %d had been seen", receipt.Frame, seen)
	}
	tell("fire")
	spectator.ToEnd()
	if again := tell("first"); again != first {
		t.Errorf("a repeated send got %+v, want %+v", again, first)
	}
	var echoes []string
	for _, m := range user.Messages() {
		if m.Text != nil {
			echoes = append(echoes, *m.Text)
		}
	}
	if want := []string{"first", "after a death", "after a wipe", "fire"}; !slices.Equal(echoes, want) {
		t.Errorf("the bot heard %q, want %q", echoes, want)
	}

	// With its replay gone, the battle is played again from its seed and its messages.
	if err := storetest.Open(t, databaseURL).ForgetReplays(t.Context(), time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	replayed := user.Watch(battle.WatchToken).ToEnd()
	if replayed.Battle.ReplayProblem != "" || len(replayed.Frames) != len(spectator.Frames) {
		t.Fatalf(
			"%d frames were replayed, of %d: %s",
			len(replayed.Frames),
			len(spectator.Frames),
			replayed.Battle.ReplayProblem,
		)
	}
	for seq, live := range spectator.Frames {
		if !slices.Equal(replayed.Frames[seq], live) {
			t.Fatalf("frame %d was\n%s\nand is replayed as\n%s", seq, live, replayed.Frames[seq])
		}
	}
}
