package worker_test

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
	"github.com/gunheat/gunheat/worker"
)

// turner turns when it is told to, so a successor that missed a message would fail its check.
const turner = `import { AdvancedRobot } from "gunheat";
export default class extends AdvancedRobot {
  onOwnerMessage(e) { this.setTurnRight(this.turnRemaining + 100); this.sendToOwner(e.message); }
}`

func turnerBattle(user *e2e.Client) e2e.JSON {
	return e2e.JSON{"bots": []string{user.Upload("turner", turner), "sample/duck"}, "rounds": 100}
}

func tell(t *testing.T, user *e2e.Client, battleID, text string) (receipt access.Receipt) {
	t.Helper()
	e2e.Eventually(t, "the bot is told "+text, func() bool {
		answer := user.Call(
			http.MethodPost,
			"/api/v1/battles/"+battleID+"/messages",
			e2e.JSON{"id": text, "text": text},
		)
		if answer.Status != http.StatusServiceUnavailable {
			answer.Decode(http.StatusOK, &receipt)
		}
		return receipt.ID == text
	})
	return receipt
}

func withGrace(grace time.Duration, playingOn *atomic.Int64) func(*worker.Config) {
	return func(c *worker.Config) {
		c.Grace = grace
		c.PlayingOn = playingOn
	}
}

// addFullWorker adds a worker that stays, and never has room for a battle.
func addFullWorker(t *testing.T, local *e2e.Local, user *e2e.Client) {
	before := len(user.Status().Workers)
	local.Worker(func(c *worker.Config) { c.MemoryBytes = 1 })
	e2e.Eventually(t, "it has reported", func() bool { return len(user.Status().Workers) > before })
}

func TestAStoppingWorkerPlaysOnUntilItsSuccessorHasCaughtUp(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	var playingOn atomic.Int64
	stop := local.Worker(withGrace(time.Hour, &playingOn))
	paced, unpaced := user.Play(turnerBattle(user), 100), user.Play(endless, 0)
	spectator := user.Watch(paced.WatchToken).UntilFrame(0)
	user.Watch(unpaced.WatchToken).UntilFrame(0).Close()
	driver := user.Join(user.OpenRoom(e2e.JSON{"pace": 60, "countdown": 0, "rounds": 100}))
	driver.Drive(func(s *e2e.Seen, _ int) drive.Input { return drive.Input{Keys: drive.Aim, X: uint16(s.Seq())} })
	driver.Do(room.Request{Type: "addBot", Bot: "sample/duck"}, room.Request{Type: "start"})
	allGoOn := func(when string) {
		spectator.UntilFrame(tell(t, user, paced.ID, when).Frame + 20)
		from := -1
		driver.Until("the room goes on "+when, func(s *e2e.Seen) bool {
			if from < 0 {
				from = s.Seq()
			}
			return from >= 0 && s.Seq() > from+20
		})
	}
	allGoOn("before")

	addFullWorker(t, local, user)
	stopped := make(chan struct{})
	go func() {
		stop()
		close(stopped)
	}()
	e2e.Eventually(t, "it plays on in all three", func() bool { return playingOn.Load() == 3 })
	allGoOn("meanwhile")
	local.Worker()
	<-stopped
	allGoOn("after")

	if state := user.Battle(unpaced.ID).State; state != store.Running {
		t.Errorf("the unpaced battle is %s", state)
	}
	var echoes []string
	e2e.Eventually(t, "the bot has answered", func() bool {
		echoes = nil
		for _, m := range user.Messages() {
			if m.Text != nil {
				echoes = append(echoes, *m.Text)
			}
		}
		return len(echoes) >= 3
	})
	if want := []string{"before", "meanwhile", "after"}; !slices.Equal(echoes, want) {
		t.Errorf("the bot heard %q, want %q", echoes, want)
	}
	if deaths := user.Metric("gunheat_failovers_total"); deaths != 0 {
		t.Errorf("%v jobs were taken from a worker that had not handed them over", deaths)
	}
}

func TestAWorkerStopsOnceItsGraceIsOverOrAtOnceIfItIsAlone(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	stop := local.Worker(withGrace(time.Hour, new(atomic.Int64)))
	battle := user.Play(turnerBattle(user), 100)
	spectator := user.Watch(battle.WatchToken).UntilFrame(0)
	stop()

	stop = local.Worker(withGrace(100*time.Millisecond, new(atomic.Int64)))
	spectator.UntilFrame(tell(t, user, battle.ID, "second").Frame)
	addFullWorker(t, local, user)
	stop()

	local.Worker()
	spectator.UntilFrame(tell(t, user, battle.ID, "third").Frame)
}
