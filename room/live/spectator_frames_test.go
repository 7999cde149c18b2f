package live_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

// secondRound waits for the second round's countdown, and returns how many ticks the first round had.
func (h *host) secondRound() int {
	for {
		pass(time.Second)
		for _, m := range h.messages(bob) {
			if m.Type == "snapshot" && m.Seq > 0 {
				return m.Seq
			}
		}
	}
}

func TestSpectatorsGetFramesTenTimesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{})
		pass(interval)
		h.expectFrames(0, 2)
		pass(100 * time.Millisecond)
		h.expectFrames(0, 4)
	})
}

func TestARadarOnlyRoomWithholdsEachRoundUntilItIsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{Fog: true, Countdown: 2})
		pass(10 * time.Second)
		h.setPaused(true)
		pass(10 * time.Second)
		h.expectTicks(1+8*pace, "at the pause")
		h.expectFrames(0, 0)

		h.setPaused(false)
		firstRound := h.secondRound()
		h.expectFrames(0, firstRound)
		pass(10 * time.Second)
		h.expectFrames(0, firstRound)

		must(t, <-h.ended)
		h.expectFrames(0, h.battle.Result().Ticks)
	})
}

func TestARadarOnlyDriverIsToldOnlyHisOwnSide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, room.Rules{Fog: true, Countdown: 1})
		h.send(ada, holding(adasSeat, drive.Ahead, 0, 100))
		h.send(bob, holding(bobsSeat, drive.Back, 0, 100))
		pass(2 * time.Second)
		var sensed []room.Sensed
		for _, m := range h.messages(bob) {
			if len(m.Ticks) > 0 {
				t.Fatal("Bob was sent whole ticks")
			}
			sensed = append(sensed, m.Sensed...)
		}
		if len(sensed) != 1+pace {
			t.Fatalf("Bob sensed %d ticks", len(sensed))
		}
		for _, tick := range sensed {
			if tick.Inputs[adasSeat].Keys != 0 || tick.Inputs[bobsSeat].Keys != drive.Back || len(tick.Sightings) > 0 {
				t.Fatalf("Bob was told the inputs %v and the sightings %v", tick.Inputs, tick.Sightings)
			}
		}
	})
}

func TestASuccessorKeepsWithholdingARadarOnlyRound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules := room.Rules{Fog: true, Countdown: 2}
		first := begin(t, rules)
		firstRound := first.secondRound()
		pass(10 * time.Second)

		second := newHost(t, rules, first.kill()).play().connect()
		pass(10 * time.Second)
		second.expectFrames(0, 0)
		must(t, <-second.ended)
		second.expectFrames(firstRound, second.battle.Result().Ticks)
	})
}
