package dispatch_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

// playingRoom opens a room of the user's, and starts a battle in it.
func (r rig) playingRoom() (roomID string, b store.Battle) {
	l := lobby.New(room.Defaults("a room"), r.userID, "host", r.store.Now())
	must(0, r.store.AddRoom(r.t.Context(), l))
	b = store.Battle{OwnerID: r.userID, Room: &room.Rules{ID: l.ID}}
	must(r.ChangeRoom(r.t.Context(), l.ID, &b, func(l *lobby.Lobby) error {
		l.Match = &lobby.Match{Number: 1}
		return nil
	}))
	return l.ID, b
}

func TestARoomLearnsThatItsBattleHasEnded(t *testing.T) {
	r := newRig(t)
	roomID, b := r.playingRoom()
	if kind := must(r.store.Battle(t.Context(), b.ID)).Kind; kind != store.KindRoom {
		t.Errorf("the battle's kind is %v", kind)
	}
	awaitNotice := r.listen(dispatch.RoomTopic(roomID))
	r.finish(b.Job(), job.Outcome{Failure: "no memory"})
	awaitNotice()
	if l := must(r.store.Room(t.Context(), roomID)); l.Playing() {
		t.Error("the room is still playing")
	}
}

func TestAWorkerIsToldOfAPauseUntilItRunsOut(t *testing.T) {
	r := newRig(t)
	roomID, _ := r.playingRoom()
	must(r.ChangeRoom(t.Context(), roomID, nil, func(l *lobby.Lobby) error {
		l.Match.PausedUntil = l.Now.Add(10 * time.Minute)
		return nil
	}))
	if !must(bus.Paused.Ask(t.Context(), r.worker, roomID)) {
		t.Error("the worker was not told of the pause")
	}
	r.store.AdvanceClock(day)
	r.stayUp(9 * time.Minute)
	if !must(bus.Paused.Ask(t.Context(), r.worker, roomID)) {
		t.Error("the time that the server was down counted against the pause")
	}
	r.stayUp(2 * time.Minute)
	if must(bus.Paused.Ask(t.Context(), r.worker, roomID)) {
		t.Error("the pause did not run out")
	}
}

func TestARoomThatStoodEmptyForAnHourOfUptimeClosesWithItsBattle(t *testing.T) {
	r := newRig(t)
	roomID, b := r.playingRoom()
	open := func() bool {
		must(0, dispatch.ExpireRooms(r.Dispatcher, t.Context()))
		_, err := r.store.Room(t.Context(), roomID)
		return !errors.Is(err, store.ErrNotFound)
	}

	r.store.AdvanceClock(day)
	r.stayUp(50 * time.Minute)
	if !open() {
		t.Fatal("the time that the server was down counted against the room")
	}
	r.stayUp(20 * time.Minute)
	if open() {
		t.Error("the room is still open")
	}
	r.eventually("the room's battle is cancelled", func() bool {
		return must(r.store.Battle(t.Context(), b.ID)).State == store.Cancelled
	})
}
