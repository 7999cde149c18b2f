//go:build linux

package noisy_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

// bystanders are the honest users.
type bystanders struct {
	t        testing.TB
	server   *server
	arrivals int

	// The regular has a long battle, and the host a paused room, from before the noise.
	regular *e2e.Client
	battle  api.BattleLink
	host    *e2e.Member
}

// arrive has a new guest upload a bot and watch it to the end of a battle. It returns the wait for the first frame.
func (b *bystanders) arrive(seed int64) time.Duration {
	b.arrivals++
	walls, _ := bots.Find("walls")
	code := fmt.Sprintf("%s// %d", walls.Upload.Content, b.arrivals)

	began := time.Now()
	user := b.server.visitor(fmt.Sprintf("198.51.100.%d", b.arrivals%250+1)).Guest()
	joined := time.Since(began)
	bot := user.Upload("first", code)
	built := time.Since(began)
	link := user.Play(e2e.JSON{"bots": []string{bot, "sample/spinner"}, "rounds": 1, "seed": seed}, 1000)
	spectator := user.Watch(link.WatchToken).UntilFrame(0)
	wait := time.Since(began)
	if wait > time.Second {
		b.t.Logf("a newcomer had joined after %v, a bot after %v, and a frame after %v", joined, built, wait)
	}

	if spectator.ToEnd().Result == nil {
		b.t.Errorf("a newcomer got no result: close code %d, failure %q", spectator.CloseCode, spectator.Failure)
	}
	return wait.Round(time.Millisecond)
}

// settleIn starts what has to outlast the noise.
func (b *bystanders) settleIn() {
	b.regular = b.server.visitor("203.0.113.1").Guest()
	b.battle = b.regular.Play(e2e.Duel(1, 35), 30)
	b.regular.Await(b.battle.ID, store.Running)

	owner := b.server.visitor("203.0.113.2").Guest()
	b.host = owner.Join(owner.OpenRoom(e2e.JSON{"countdown": 0, "width": 5000, "height": 5000}))
	duck := room.Request{Type: "addBot", Bot: "sample/duck"}
	b.host.Do(room.Request{Type: "stand", Seat: 1}, duck, duck, room.Request{Type: "start"})
	b.host.Until("the room has a battle", func(s *e2e.Seen) bool { return s.Room.Battle != nil })
	owner.Watch(b.host.Room().Battle.WatchToken).UntilFrame(10).Close()
	b.host.Do(room.Request{Type: "pause"})
}

// checkUnharmed is called while the noise goes on.
func (b *bystanders) checkUnharmed() {
	b.host.Do(room.Request{Type: "resume"})
	b.checkGoesOn(b.host.Room().Battle.WatchToken)
	b.checkGoesOn(b.battle.WatchToken)
	for _, link := range b.regular.Batch(slices.Repeat([]e2e.JSON{e2e.Duel(2, 1)}, 3)...) {
		b.regular.Result(link.ID)
	}
}

// checkGoesOn has a late spectator see a running battle from its start, and then see new frames.
func (b *bystanders) checkGoesOn(watchToken string) {
	var description struct{ Frames int }
	b.regular.Get("/api/v1/watch/"+watchToken).Decode(http.StatusOK, &description)
	b.regular.Watch(watchToken).UntilFrame(description.Frames + 10).Close()
}
