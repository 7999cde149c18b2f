package live_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/room/live"
)

func TestTicksBeginAfterTheCountdownAndKeepThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{Countdown: 3})
		if first := h.messages(bob)[0]; first.Type != "snapshot" || first.Clock.Wait != 3000 {
			t.Errorf("the first message is %+v, want a snapshot with the whole countdown", first)
		}
		pass(3*time.Second - time.Millisecond)
		h.expectTicks(0, "just before the countdown ends")
		pass(time.Millisecond)
		h.expectTicks(1, "as the countdown ends")
		pass(10 * time.Second)
		h.expectTicks(1+10*pace, "ten seconds later")
	})
}

func TestADriverWhoNeverComesDelaysTheStartBySixSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t, room.Rules{Lockstep: true}, live.History{}).play()
		h.send(bob, holding(bobsSeat, drive.Ahead, 0, 100))
		pass(6*time.Second - time.Millisecond)
		h.expectTicks(0, "while the room waits for Ada")
		pass(time.Second + time.Millisecond)
		h.expectTicks(1+pace, "a second after it has stopped waiting")
		if away := h.clock(bob).Away; !slices.Equal(away, []int{adasSeat}) {
			t.Errorf("the seats %v are away", away)
		}
	})
}

func TestAPauseStopsTheTicksAndResumingCountsDownAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{Countdown: 1})
		pass(2 * time.Second)
		h.setPaused(true)
		pass(time.Minute)
		h.expectTicks(1+pace, "after a minute's pause")
		// The last frame does not fill a batch, but spectators must not be left waiting for it.
		h.expectFrames(0, 1+pace)
		if state := h.clock(ada).State; state != room.Paused {
			t.Errorf("during the pause, the clock is %s", state)
		}

		h.setPaused(false)
		if clock := h.clock(ada); clock.State != room.Counting || clock.Wait != 1000 {
			t.Errorf("after the pause, the clock is %+v", clock)
		}
		pass(time.Second - time.Millisecond)
		h.expectTicks(1+pace, "during the new countdown")
		pass(time.Second + time.Millisecond)
		h.expectTicks(2*(1+pace), "with none of the pause made up")
	})
}

func TestRollbackNeverWaitsAndALateInputCountsOnTheNextTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{})
		h.send(bob, holding(bobsSeat, 0, 1, 100))
		pass(3 * interval)
		h.expectTicks(4, "without any input from Ada")
		if late := h.clock(bob).Late; !slices.Equal(late, []int{adasSeat}) {
			t.Errorf("the seats %v are late", late)
		}
		h.send(ada, holding(adasSeat, drive.Left, 1, 1))
		pass(interval)
		if keys := h.adasKeys(); !slices.Equal(keys, []drive.Keys{0, 0, 0, 0, drive.Left}) {
			t.Errorf("Ada's keys were %v", keys)
		}
		if lead := h.clock(ada).Lead; lead == nil || *lead != -3 {
			t.Errorf("Ada was not told that she was 3 ticks late: %+v", h.clock(ada))
		}
	})
}

func TestLockstepWaitsForALateInputAndDoesNotMakeUpTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{Lockstep: true})
		h.send(bob, holding(bobsSeat, 0, 0, 100))
		pass(500 * time.Millisecond)
		h.expectTicks(0, "while Ada's input is missing")
		if clock := h.clock(bob); clock.State != room.Stalled || !slices.Equal(clock.Late, []int{adasSeat}) {
			t.Errorf("Bob was told %+v", clock)
		}
		h.send(ada, holding(adasSeat, drive.Ahead, 0, 100))
		h.expectTicks(1, "once it has come")
		pass(interval)
		if keys := h.adasKeys(); !slices.Equal(keys, []drive.Keys{drive.Ahead, drive.Ahead}) {
			t.Errorf("Ada's keys were %v", keys)
		}
	})
}

func TestLockstepWaitsOnlyASecondForADriverWhoHasDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{Lockstep: true})
		h.send(bob, holding(bobsSeat, 0, 0, 100))
		h.send(ada, holding(adasSeat, drive.Ahead, 0, 1))
		pass(interval + time.Second - time.Millisecond)
		h.expectTicks(1, "while the room has patience")
		pass(time.Second + time.Millisecond)
		h.expectTicks(2+pace, "a second after the patience ran out")

		// Her last input is repeated for half a second, and then her keys are released.
		want := slices.Concat(slices.Repeat([]drive.Keys{drive.Ahead}, 1+pace/2), make([]drive.Keys, 1+pace/2))
		if keys := h.adasKeys(); !slices.Equal(keys, want) {
			t.Errorf("Ada's keys were %v, want %v", keys, want)
		}
		if away := h.clock(bob).Away; !slices.Equal(away, []int{adasSeat}) {
			t.Errorf("the seats %v are away", away)
		}
	})
}

func TestADriverWhoLeavesReleasesHerKeysAtOnceAndCanComeBackOnANewSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const newSocket = 3
		h := begin(t, room.Rules{Lockstep: true})
		h.send(bob, holding(bobsSeat, 0, 0, 100))
		h.send(ada, holding(adasSeat, drive.Ahead, 0, 100))
		h.send(ada, room.Request{Type: "away"})
		pass(2 * interval)

		h.sendOn(newSocket, ada, room.Request{})
		if first := h.messages(newSocket)[0]; first.Type != "snapshot" || first.Seq != 3 {
			t.Errorf("the new socket's first message is %+v", first)
		}
		// Neither her old socket nor another member steers her tank.
		h.send(ada, holding(adasSeat, drive.Back, 3, 1))
		h.send(bob, holding(adasSeat, drive.Back, 3, 1))
		h.sendOn(newSocket, ada, holding(adasSeat, drive.Right, 3, 1))
		pass(interval)
		if keys := h.adasKeys(); !slices.Equal(keys, []drive.Keys{drive.Ahead, 0, 0, drive.Right}) {
			t.Errorf("Ada's keys were %v", keys)
		}
	})
}
