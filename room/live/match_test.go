package live_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/room/live"
)

// driveAndDie plays a second in which Ada steers, and returns what the worker left.
func driveAndDie(t *testing.T) live.History {
	h := begin(t, room.Rules{Countdown: 1})
	h.send(ada, holding(adasSeat, drive.Ahead, 0, 10))
	h.send(ada, holding(adasSeat, drive.Ahead|drive.Right|drive.Fire, 10, 10))
	pass(2 * time.Second)
	return h.kill()
}

func TestASuccessorCarriesOnAndTheBattleCanBePlayedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		history := driveAndDie(t)
		h := newHost(t, room.Rules{}, history).play().connect()
		if first := h.messages(ada)[0]; first.Type != "snapshot" || first.Seq != history.Ticks {
			t.Errorf("after %d ticks, the successor began with %+v", history.Ticks, first)
		}
		h.send(bob, holding(bobsSeat, drive.Ahead|drive.Left, history.Ticks+5, 20))
		must(t, <-h.ended)
		result := h.battle.Result()
		h.expectFrames(history.Published, result.Ticks)

		again := newBattle(t)
		beforeTick, err := live.Replay(h.rules, again, h.stored().Kept)
		must(t, err)
		beforeTick()
		for again.Step() {
			beforeTick()
		}
		if again.Result().Hash != result.Hash {
			t.Error("the kept inputs give another battle")
		}
	})
}

func TestASuccessorThatLacksInputsRefusesToCarryOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		history := driveAndDie(t)
		history.LastCommit[len(history.LastCommit)-1].Changes = nil
		history.Published = history.Ticks - 10
		h := newHost(t, room.Rules{}, history).play()
		if err := <-h.ended; !errors.Is(err, live.ErrDiverged) {
			t.Errorf("it ended with %v", err)
		}
		if published := h.stored().Published; published != history.Published {
			t.Errorf("it published up to frame %d, from %d", published, history.Published)
		}
	})
}

func TestNobodySeesATickThatCouldNotBeCommitted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t, room.Rules{}, live.History{})
		h.commitErr = errors.New("another worker has the battle")
		if err := <-h.play().connect().ended; !errors.Is(err, h.commitErr) {
			t.Errorf("it ended with %v", err)
		}
		h.expectFrames(0, 0)
		if told := len(h.adasKeys()); told > 0 {
			t.Errorf("Bob was told %d ticks", told)
		}
	})
}

func TestTheFirstTickIsToldOnlyOnceTheDatabaseKnowsThatTheBattleHasBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t, room.Rules{}, live.History{})
		h.keepGate = make(chan struct{})
		h.play().connect()
		pass(time.Minute)
		if told := len(h.adasKeys()); told > 0 {
			t.Errorf("Bob was told %d ticks", told)
		}
		close(h.keepGate)
		pass(0)
		// The minute is not made up: only the tick that is due now follows.
		if told := len(h.adasKeys()); told != 2 {
			t.Errorf("Bob was then told %d ticks", told)
		}
	})
}
