package rooms_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestADriverBeatsABotAndTheBattleHasAReplay(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		t.Parallel()
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		user := nobody.Guest()
		wreck := user.Upload("wreck", wreckBot)
		host := user.Join(user.OpenRoom(quick(e2e.JSON{"sync": room.Lockstep}))).Drive(shootingAt(1))
		host.Do(addBot(wreck), start)
		token := host.Room().Battle.WatchToken
		live := nobody.Watch(token)
		user.Call(http.MethodPost, "/api/v1/watch/"+token+"/messages", e2e.JSON{"text": "hello"}).
			Decode(http.StatusConflict, nil)

		b := host.Finish(1)
		if b.Result == nil || b.Result.Bots[0].Rank != 1 || b.Result.Bots[0].Hits == 0 {
			t.Fatalf("the battle ended as %+v, with the result %+v", b, b.Result)
		}
		untilLine(host, "Battle 1 was won by "+b.Seats[0].Name)
		host.Until("the last tick comes", func(s *e2e.Seen) bool {
			for _, text := range s.Messages {
				// The result has the fault's text for the bot's owner.
				if !bytes.HasPrefix(text, []byte(`{"type":"room"`)) && bytes.Contains(text, []byte("secret")) {
					t.Fatalf("a driver got %s", text)
				}
			}
			return s.Seq() == b.Result.Ticks && s.Mirror.Colors(1).Body == "#123456"
		})
		if seat := live.ToEnd().Battle.Seats[0]; !seat.Driver || seat.Mine || seat.Open ||
			len(live.Frames) != b.Result.Ticks {
			t.Errorf("a spectator got %d of %d frames, and the seat %+v", len(live.Frames), b.Result.Ticks, seat)
		}

		host.Do(start)
		host.Until("the rematch begins", func(s *e2e.Seen) bool { return s.Battle == 2 })
	})
}

func TestTwoAtOneKeyboardSteerATankEach(t *testing.T) {
	t.Parallel()
	user := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	keys := []drive.Keys{drive.Left, drive.Right | drive.Fine}
	host := user.Join(user.OpenRoom(quick(e2e.JSON{"rounds": 100})))
	host.Drive(func(_ *e2e.Seen, seat int) drive.Input { return drive.Input{Keys: keys[seat]} }).
		Do(room.Request{Type: "sit"}, start)
	untilHeld(host, 0, keys[0])
	untilHeld(host, 1, keys[1])
}

func TestOnlyTheNewestSocketSteers(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{})
	// The first reload comes before the server has noticed that the old socket is gone.
	second := d.friendUser.Through(d.hostUser).Join(d.roomID).Drive(holding(drive.GunLeft))
	endsWith(t, d.friend, room.CloseReplaced)
	untilHeld(d.host, 1, drive.GunLeft)
	second.Drop()
	d.host.Until("the keys are released", func(s *e2e.Seen) bool { return slices.Contains(s.Clock.Away, 1) })
	third := d.friendUser.Join(d.roomID).Drive(holding(drive.GunRight))
	untilHeld(third, 1, drive.GunRight)

	token := d.host.Room().Battle.WatchToken
	stranger := d.hostUser.Guest()
	endsWith(t, stranger.Join(token), frame.CloseUnknown)
	bystander, watcher := stranger.Join(d.roomID), stranger.Open("/ws/watch/"+token)
	from := untilLater(d.host, 1)
	theft := room.Request{
		Type:   "inputs",
		Battle: 1,
		Seat:   1,
		Seq:    from,
		Inputs: slices.Repeat([]drive.Input{{Keys: drive.Back}}, 100),
	}
	watcher.Send(theft)
	bystander.Send(theft)
	d.host.Send(theft)
	bystander.Do(ready)
	untilLater(d.host, 20)
	third.Drop()
	for seq, tick := range third.End().Ticks {
		if tick.Inputs[1].Keys == drive.Back {
			t.Fatalf("another steered the tank on tick %d", seq)
		}
	}
	if bystander.Drop(); bystander.End().Snapshots > 0 {
		t.Error("a member without a tank got the state")
	}
}

func TestAHiddenOrSilentDriverNeverFreezesLockstep(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{"sync": room.Lockstep})
	d.friend.Drive(nil).Send(room.Request{Type: "away"})
	untilHeld(d.host, 1, 0)
	untilLater(d.host, 10)
	// A slow machine may have used up the friend's patience, which takes some play to come back.
	e2e.Eventually(t, "the room has waited for the friend", func() (stalled bool) {
		d.friend.Drive(holding(drive.Right)).Send(room.Request{Type: "resync"})
		untilHeld(d.host, 1, drive.Right)
		untilLater(d.host, 30)
		d.friend.Drive(nil)
		untilHeld(d.host, 1, 0)
		d.host.Until("", func(s *e2e.Seen) bool { stalled = hasMessage(s, `"state":"stalled"`); return true })
		return stalled
	})
	untilLater(d.host, 10)
}

func TestBadInputsCostOnlyTheirSender(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{})
	d.friend.Send(
		room.Request{Type: "inputs", Battle: 1, Seat: 1, Seq: 1 << 29, Inputs: []drive.Input{{Keys: drive.Back}}},
	)
	d.friend.Send(room.Request{Type: "inputs", Battle: 1, Seat: -7, Inputs: []drive.Input{{}}})
	d.friend.Send(room.Request{Type: "resync", Snapshot: []byte("not a snapshot")})
	refused(t, d.friend, room.Request{Type: "teleport"}, "teleport")
	// The far future has not used up the friend's ticks.
	d.friend.Drive(holding(drive.GunLeft))
	untilHeld(d.host, 1, drive.GunLeft)

	for _, malformed := range []any{"text", e2e.JSON{"type": "inputs", "inputs": []e2e.JSON{{"keys": 4096}}}, e2e.JSON{"type": "inputs", "seq": "soon"}} {
		friend := d.friendUser.Join(d.roomID)
		friend.Send(malformed)
		endsWith(t, friend, frame.CloseBadRequest)
	}
	flooder := d.friendUser.Join(d.roomID)
	flooder.Until("the flooder drives", func(s *e2e.Seen) bool { return s.Snapshots > 0 })
	e2e.Eventually(t, "the flood is stopped", func() (stopped bool) {
		for range 200 {
			flooder.Send(room.Request{Type: "resync"})
		}
		flooder.Until("", func(s *e2e.Seen) bool { stopped = s.Closed != nil; return true })
		return stopped
	})
	endsWith(t, flooder, room.CloseFlooding)
	untilLater(d.host, 10)
	untilHeld(d.host, 0, drive.Left)
}

func TestTheHostPausesResumesAndStops(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{})
	refused(t, d.friend, room.Request{Type: "pause"}, "only the host")
	d.host.Do(room.Request{Type: "pause"})
	var pausedAt, snapshots int
	d.friend.Until("the battle is paused", func(s *e2e.Seen) bool {
		pausedAt, snapshots = s.Seq(), s.Snapshots
		return s.Clock.State == room.Paused && s.Room.Battle.Paused
	})
	// The pause outlasts the worker.
	d.stopWorker()
	d.local.Worker()
	d.friend.Until("another worker has the battle", func(s *e2e.Seen) bool {
		if s.Seq() != pausedAt {
			t.Fatalf("a battle that was paused at %d is at %d", pausedAt, s.Seq())
		}
		return s.Snapshots > snapshots && s.Clock.State == room.Paused
	})
	d.host.Do(room.Request{Type: "resume"})
	untilLater(d.friend, 5)
	d.host.Do(room.Request{Type: "stop"})
	if b := d.friend.Finish(1); b.State != "cancelled" {
		t.Errorf("the battle is %s", b.State)
	}
	untilLine(d.friend, "Battle 1 was stopped")
	refused(t, d.host, start, "is not ready")
}

func TestADesyncNamesTheFieldThatDiffers(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{"logStates": true})
	d.host.Do(room.Request{Type: "pause"})
	var strayed *referee.Referee
	d.friend.Until("the battle is paused", func(s *e2e.Seen) bool {
		if s.Clock.State == room.Paused && len(s.Ticks) > 0 {
			strayed = s.Mirror.Clone()
		}
		return strayed != nil
	})
	strayed.World().Tanks[1].Energy = 12.5
	d.friend.Send(room.Request{Type: "resync", Snapshot: strayed.Snapshot()})
	d.friend.Until(
		"the difference comes, and a snapshot",
		func(s *e2e.Seen) bool { return len(s.Differences) > 0 && s.Snapshots > 1 },
	)
	d.friend.Drop()
	got := d.friend.End().Differences[0]
	if len(got.Fields) != 1 || !strings.HasPrefix(got.Fields[0], "tanks[1].energy: ") ||
		!strings.HasSuffix(got.Fields[0], ", 12.5") {
		t.Errorf("the difference is %+v", got)
	}
}

func TestInFogNobodySeesARoundBeforeItIsOver(t *testing.T) {
	t.Parallel()
	nobody := e2e.InProcess(t, storetest.SQLiteURL(t))
	user := nobody.Guest()
	host := user.Join(user.OpenRoom(quick(e2e.JSON{"fog": true, "logStates": true, "rounds": 100}))).Drive(holding(0))
	host.Do(addBot(user.Upload("wreck", wreckBot)), start)
	token := host.Room().Battle.WatchToken
	// inspect pauses the battle, and returns how many ticks its finished rounds have.
	inspect := func() (over int) {
		untilLater(host, 20)
		host.Do(room.Request{Type: "pause"})
		host.Until("the battle is paused", func(s *e2e.Seen) bool {
			over = s.Seq() - s.Mirror.World().Tick
			return s.Clock.State == room.Paused
		})
		var described frame.Battle
		user.Get("/api/v1/watch/"+token).Decode(http.StatusOK, &described)
		told := slices.ContainsFunc(user.Messages(), func(m store.Message) bool { return m.Type == "message" })
		if described.Frames != over || told != (over > 0) {
			t.Errorf(
				"after rounds of %d ticks, %d frames are published; the bot's owner has heard from it: %v",
				over,
				described.Frames,
				told,
			)
		}
		user.Get("/api/v1/watch/"+token+"/replay").Decode(http.StatusConflict, nil)
		return over
	}
	inspect()
	host.Do(room.Request{Type: "resume"})

	target := drive.Input{Keys: drive.RadarRight}
	host.Drive(func(s *e2e.Seen, _ int) drive.Input {
		for _, enemy := range s.Sensed[s.Seq()-1].Sightings {
			target = drive.Input{
				Keys: drive.RadarRight | drive.Aim | drive.Fire,
				X:    uint16(enemy.X),
				Y:    uint16(enemy.Y),
			}
		}
		return target
	})
	host.Until(
		"the enemy is found, and a round is won",
		func(s *e2e.Seen) bool { return target.Keys&drive.Aim != 0 && s.Mirror.World().Round > 0 },
	)
	roundEnd := inspect()
	nobody.Watch(token).UntilFrame(roundEnd - 1)
	host.Drop()
	seen := host.End()
	for _, text := range seen.Messages {
		var m struct{ Ticks, States, Snapshot json.RawMessage }
		err := json.Unmarshal(text, &m)
		if err != nil || m.Ticks != nil || m.States != nil ||
			bytes.Contains(text, []byte("seed")) {
			t.Fatalf("a driver in fog got %s", text)
		}
		if snapshot := []byte{}; json.Unmarshal(m.Snapshot, &snapshot) == nil {
			showsNoEnemy(t, snapshot)
		}
	}
	for _, sensed := range seen.Sensed {
		showsNoEnemy(t, sensed.Snapshot)
	}
	if dead := seen.Sensed[roundEnd-1].Dead; !slices.Equal(dead, []int{1}) {
		t.Errorf("at the round's end the dead are %v", dead)
	}
}

func showsNoEnemy(t *testing.T, snapshot []byte) {
	t.Helper()
	r, err := referee.Restore(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	if enemy := r.World().Tanks[1]; enemy.Readings != (engine.Readings{}) ||
		r.Fields()[0] != (referee.Field{Name: "orderKey", Value: "0"}) {
		t.Fatalf("a snapshot in fog has %+v and %v", enemy.Readings, r.Fields()[0])
	}
}
