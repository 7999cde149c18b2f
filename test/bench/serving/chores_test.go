//go:build linux

package serving

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

// chore is one kind of load in the soak.
type chore struct {
	name  string
	every time.Duration
	do    func(u user, round int)
}

// The intervals have no common factor, so the chores overlap in ever new ways, and sometimes all rest.
var chores = []chore{
	{"upload and play", 7 * time.Second, uploadAndPlay},
	{"broken upload", 23 * time.Second, uploadBroken},
	{"paced battle with a crowd", 11 * time.Second, watchInACrowd},
	{"cancellation", 5 * time.Second, cancelWhileWatched},
	{"batch and replay", 13 * time.Second, replayABatchBattle},
	{"ladder version", 29 * time.Second, climbTheLadder},
	{"compile C and play", 17 * time.Second, compileC},
	{"compile Java and play", 31 * time.Second, compileJava},
	{"room", 37 * time.Second, playInARoom},
}

// user does a chore. regular is the same each time, and the embedded client a new guest.
type user struct {
	*e2e.Client
	regular, nobody *e2e.Client
	t               testing.TB
}

// repeat does the chore at least once, and returns how often.
func (c chore) repeat(t *testing.T, url string, end time.Time) (rounds int) {
	nobody := e2e.NewClient(t, url)
	regular := nobody.Guest()
	for {
		next := time.Now().Add(c.every)
		c.do(user{nobody.Guest(), regular, nobody, t}, rounds)
		if rounds++; next.After(end) {
			return rounds
		}
		check(t, bus.Pause(t.Context(), time.Until(next)))
	}
}

// put uploads a version of a sample that no cache has seen.
func (u user) put(owner *e2e.Client, sample string) string {
	found, _ := bots.Find(sample)
	code := fmt.Sprintf("%s\nexport const edition = %d;\n", found.Upload.Content, time.Now().UnixNano())
	return u.build(owner, "bot.js", code)
}

func (u user) seeTheEnd(s *e2e.Spectator) {
	if s.ToEnd(); s.Result == nil || s.Next != s.Result.Ticks {
		u.t.Fatalf("a spectator got to frame %d, with close code %d and the failure %q", s.Next, s.CloseCode, s.Failure)
	}
	// The test's cleanup keeps each spectator.
	s.Frames = nil
}

func uploadAndPlay(u user, round int) {
	mailbox := u.Open("/ws/me")
	defer mailbox.Close()
	rival := "sample/spinner"
	if round%4 == 3 {
		rival = "sample/spinner-py"
	}
	link := u.Play(e2e.JSON{"bots": []string{u.put(u.Client, "walls"), rival}, "rounds": 1}, 0)
	u.seeTheEnd(u.Watch(link.WatchToken))
}

func uploadBroken(u user, round int) {
	var bot api.Bot
	if u.Put("broken", "bot.js", fmt.Sprint("export default class {", round), true).
		Decode(http.StatusCreated, &bot); bot.Version.State == store.Ready {
		u.t.Fatal("a broken bot built")
	}
}

// watchInACrowd has spectators who stay, who come late, who vanish, and who never read.
func watchInACrowd(u user, round int) {
	link := u.Play(e2e.Duel(round+1, 1), 600)
	leavers, stayer, deaf := newWatchers(u.t), u.nobody.Watch(link.WatchToken), u.nobody.Watch(link.WatchToken)
	defer deaf.Close()
	leavers.add(20, u.URL, link.WatchToken, 0, nil)
	stayer.UntilFrame(200)
	if leavers.leave(); leavers.dropped.Load() > 0 {
		u.t.Fatal("a spectator was dropped")
	}
	late := u.nobody.Watch(link.WatchToken)
	u.seeTheEnd(stayer)
	u.seeTheEnd(late)
}

func cancelWhileWatched(u user, round int) {
	link := u.Play(e2e.Duel(round+1, 100), pace)
	spectator := u.nobody.Watch(link.WatchToken)
	// Every other one is cancelled as it starts.
	if round%2 == 0 {
		spectator.UntilFrame(9)
	}
	u.Call(http.MethodPost, "/api/v1/battles/"+link.ID+"/cancel", nil)
	if spectator.ToEnd().Failure == "" {
		u.t.Fatalf("a cancelled battle's socket ended with code %d and no reason", spectator.CloseCode)
	}
}

func replayABatchBattle(u user, round int) {
	links := u.Batch(e2e.Duel(round+1, 1), e2e.Duel(round+1, 2))
	u.Result(links[0].ID)
	u.seeTheEnd(u.nobody.Watch(links[0].WatchToken))
	u.Get("/api/v1/watch/"+links[0].WatchToken+"/replay").Decode(http.StatusOK, nil)
	u.Result(links[1].ID)
}

func climbTheLadder(u user, round int) {
	u.put(u.regular, "spinner")
	var table api.LadderTable
	if u.regular.Get("/api/v1/ladders/duel").Decode(http.StatusOK, &table); table.On && round == 0 {
		u.regular.Call(http.MethodPut, "/api/v1/me/ladders/duel/mine", nil).Decode(http.StatusNoContent, nil)
	}
}
