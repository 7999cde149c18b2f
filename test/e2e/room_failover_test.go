//go:build unix

package e2e_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestARoomsBattleOutlivesItsWorkerButNotTheBus(t *testing.T) {
	t.Parallel()
	cluster := e2e.NewCluster(t, 1, storetest.PostgresURL(t))
	gateway := cluster.Gateway()
	cluster.Worker()
	cluster.Worker()
	user := gateway.Client().Guest()
	wreck := user.Upload(
		"wreck",
		`import { Robot } from "gunheat"; export default class extends Robot { run() { throw new Error(); } }`,
	)
	host := user.Join(user.OpenRoom(e2e.JSON{"pace": 60, "countdown": 0, "rounds": 1, "width": 400, "height": 400}))
	// The input changes on every tick, so some is in the database and some only in the last commit.
	host.Drive(func(s *e2e.Seen, _ int) drive.Input {
		return drive.Input{Keys: drive.Aim | drive.Left, X: uint16(s.Seq() * 37 % 400), Y: 300}
	}).Do(room.Request{Type: "addBot", Bot: wreck}, room.Request{Type: "start"})
	token := host.Room().Battle.WatchToken
	spectator := user.Guest().Watch(token)
	host.Until("the battle is under way", func(s *e2e.Seen) bool { return s.Seq() > 150 })
	var mine api.BattleList
	user.Get("/api/v1/me/battles").Decode(http.StatusOK, &mine)
	cluster.WorkerOf(mine.Battles[0].ID).Kill()

	host.Drive(func(s *e2e.Seen, _ int) drive.Input {
		target := s.Mirror.World().Tanks[1]
		return drive.Input{Keys: drive.Aim | drive.Fire, X: uint16(target.X), Y: uint16(target.Y)}
	})
	ended := host.Finish(1)
	if ended.Result == nil {
		t.Fatalf("the battle ended as %+v", ended)
	}
	if spectator.ToEnd(); len(spectator.Frames) != ended.Result.Ticks {
		t.Fatalf("a spectator got %d of %d frames", len(spectator.Frames), ended.Result.Ticks)
	}
	file := user.Guest().Get("/api/v1/watch/" + token + "/replay").Body
	player, err := replay.Open(file)
	for seq := 0; err == nil && seq < ended.Result.Ticks; seq++ {
		var f frame.Frame
		var shown []byte
		if err = player.Next(&f); err == nil {
			shown, err = f.AppendJSON(nil)
		}
		if err == nil && string(shown) != string(spectator.Frames[seq]) {
			t.Fatalf("the replay has\n%s\nwhere a spectator saw\n%s", shown, spectator.Frames[seq])
		}
	}
	if err != nil {
		t.Fatal(err)
	}

	host.Drive(nil).
		Do(room.Request{Type: "settings", Settings: room.SetupChanges{Rounds: new(100)}}, room.Request{Type: "start"})
	host.Until("the rematch is under way", func(s *e2e.Seen) bool { return s.Battle == 2 && s.Seq() > 0 })
	cluster.NATS.Wipe()
	if failed := host.Finish(2); !strings.Contains(failed.Failure, "the message bus lost") {
		t.Errorf("after a wipe the battle ended as %+v", failed)
	}
}
