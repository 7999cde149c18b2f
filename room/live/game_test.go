package live_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/live"
	"github.com/gunheat/gunheat/room/steps"
)

// eve watches.
const eve = 3

// gameHost stands in for the worker of a game that Ada and Bob play. Each member's sender is their number.
type gameHost struct {
	*host
	steps  map[int][]room.StepsMessage
	ending room.Ending
}

func beginGame(t *testing.T, history live.History) *gameHost {
	rules := room.Rules{Game: room.Game{Name: "a game", Step: int(interval.Milliseconds())}}
	h := &gameHost{host: newHost(t, rules, history), steps: map[int][]room.StepsMessage{}}
	game, err := live.NewGame(h.rules, h, history)
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	h.stop = stop
	go func() {
		var err error
		feed := live.Feed{Steering: h.steering, Pauses: h.pauses}
		h.ending, _, err = game.Play(ctx, feed, time.Now().Add(time.Hour))
		h.ended <- err
	}()
	h.say(ada, room.Play{From: history.Ticks})
	h.say(bob, room.Play{From: history.Ticks})
	return h
}

func (h *gameHost) Tell(socket int, message any) {
	told, _ := message.(room.StepsMessage)
	h.mu.Lock()
	defer h.mu.Unlock()
	if told.To > h.history.Ticks {
		h.t.Errorf("step %d was told before it was committed", told.To-1)
	}
	h.steps[socket] = append(h.steps[socket], told)
}

func (h *gameHost) say(member int, play room.Play) {
	if play.Sender == 0 {
		play.Sender = member
	}
	h.send(member, room.Request{Type: "play", Battle: 1, Play: &play})
}

// run lets some steps pass, during which some members' pages are heard from.
func (h *gameHost) run(count int, members ...int) {
	for range count {
		for _, member := range members {
			h.say(member, room.Play{})
		}
		pass(interval)
	}
}

func (h *gameHost) told(member int) []room.StepsMessage {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.steps[member]
}

func (h *gameHost) latest(member int) room.StepsMessage {
	told := h.told(member)
	return told[len(told)-1]
}

// events returns all those of some kinds that a member has been told.
func (h *gameHost) events(member int, kinds ...steps.Kind) (events []steps.Event) {
	for _, message := range h.told(member) {
		_, err := steps.Read(message.Log, 2, func(e steps.Event, _ int) {
			if slices.Contains(kinds, e.Kind) {
				events = append(events, e)
			}
		})
		must(h.t, err)
	}
	return events
}

// expectActions takes them as "step:seat:data".
func (h *gameHost) expectActions(member int, want ...string) {
	h.t.Helper()
	var got []string
	for _, e := range h.events(member, steps.Action, steps.NumberedAction) {
		got = append(got, fmt.Sprintf("%d:%d:%s", e.Step, e.Seat, e.Data))
	}
	if !slices.Equal(got, want) {
		h.t.Errorf("member %d was told %q, want %q", member, got, want)
	}
}

// numbered returns Ada's actions from a number on, with some data each.
func numbered(first int, data ...string) (play room.Play) {
	for i, text := range data {
		play.Actions = append(play.Actions, room.Action{Number: first + i, Data: text})
	}
	return play
}

func TestActionsGoIntoTheirStepsInOneOrderForAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := beginGame(t, live.History{})
		h.say(eve, room.Play{Actions: []room.Action{{Data: "a spectator's"}}})
		h.say(bob, room.Play{Actions: []room.Action{{Seat: 1, Step: 3, Data: "b"}, {Seat: 0, Data: "for Ada's seat"}}})
		h.say(ada, room.Play{Actions: []room.Action{{Data: "late"}, {Step: 3, Data: "a"}, {Step: 999, Data: "far"}}})
		h.run(40, ada, bob)
		for _, member := range []int{ada, bob, eve} {
			h.expectActions(member, "1:0:late", "3:0:a", "3:1:b", "31:0:far")
		}

		h.setPaused(true)
		made := h.stored().Ticks
		h.run(100, ada)
		h.expectTicks(made, "in a pause")
		if state := h.latest(ada).Clock.State; state != room.Paused {
			t.Errorf("in a pause the clock is %s", state)
		}
	})
}

func TestANumberedActionArrivesOnceThroughRepeatsGapsAndAFailover(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := beginGame(t, live.History{})
		long := strings.Repeat("x", 1000)
		h.say(ada, numbered(1, "a", long))
		h.say(ada, numbered(4, "after a gap"))
		h.say(ada, numbered(2, long, long))
		h.run(2)
		h.say(ada, numbered(4, "heard and never stored"))
		history := h.kill()
		if len(history.Kept) < 2 {
			t.Fatalf("the database has %d segments, so no event lies across two", len(history.Kept))
		}

		h = beginGame(t, history)
		if acked := h.latest(ada).Clock.Acked; acked != 3 {
			t.Errorf("the successor acknowledges %d actions", acked)
		}
		h.say(ada, numbered(3, long, "d"))
		h.run(1)
		otherPage := numbered(1, "from another page")
		otherPage.Sender = 99
		h.say(ada, otherPage)
		h.run(1)
		h.say(eve, room.Play{})
		h.expectActions(eve, "1:0:a", "1:0:"+long, "1:0:"+long, "4:0:d", "5:0:from another page")
	})
}

func TestAFloodCostsOnlyItsSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := beginGame(t, live.History{})
		long := strings.Repeat("x", 992)
		flood := numbered(1, slices.Repeat([]string{long}, 12)...)
		flood.Actions = append(flood.Actions, room.Action{Data: "may be lost"})
		h.say(ada, flood)
		h.run(pace+2, ada, bob)
		if got := h.latest(ada).Clock.Acked; got != 8 {
			t.Errorf("after a second, %d actions of 1 KiB are stored, want a burst of 4 and 4 more", got)
		}
		h.run(2*pace, ada, bob)
		if lossy := h.events(bob, steps.Action); h.latest(ada).Clock.Acked != 12 || lossy != nil {
			t.Errorf("%d are stored, with %v", h.latest(ada).Clock.Acked, lossy)
		}

		for !h.latest(ada).Spent {
			h.say(ada, numbered(h.latest(ada).Clock.Acked+1, long, long, long, long))
			h.say(bob, room.Play{})
			pass(time.Second)
		}
		h.say(bob, room.Play{Actions: []room.Action{{Seat: 1, Data: "Bob plays on"}}})
		h.run(pace, ada, bob)
		if len(h.events(bob, steps.Action)) != 1 || len(h.events(bob, steps.Away)) != 1 {
			t.Errorf("Bob's action, or Ada's leaving, is missing")
		}

		// A latecomer gets a page for each request, and one who returns only what they lack.
		size := 0
		for from, head := 0, h.stored().Ticks; from < head; from = h.latest(eve).To {
			h.say(eve, room.Play{From: from, Want: true})
			page := len(h.latest(eve).Log)
			if page == 0 || page > 40<<10 {
				t.Fatalf("the page from step %d has %d bytes", from, page)
			}
			size += page
		}
		if size > room.MaxPlayerLogBytes+room.MaxActionBytes {
			t.Errorf("the log has %d bytes", size)
		}
		returning := room.Play{Sender: bob, From: h.stored().Ticks - 2}
		h.sendOn(9, bob, room.Request{Type: "play", Battle: 1, Play: &returning})
		if got := h.told(9); len(got) != 1 || got[0].From != returning.From || len(got[0].Log) != 0 {
			t.Errorf("one who returns is told %+v", got)
		}
	})
}

func TestADesyncIsToldToAllOnceAndSoIsItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := beginGame(t, live.History{})
		compare := func(adas, bobs uint32) {
			made := h.stored().Ticks
			h.say(ada, room.Play{Checksums: []room.Checksum{{Steps: made, Sum: adas}}})
			h.say(bob, room.Play{Checksums: []room.Checksum{{Steps: made, Sum: bobs}}})
			h.say(eve, room.Play{Checksums: []room.Checksum{{Steps: made, Sum: 99}}})
			h.run(1)
		}
		compare(1, 1)
		compare(2, 3)
		compare(4, 5)
		if got := h.events(ada, steps.Desync, steps.Agreed); len(got) != 1 || got[0].Data[0] != 2 {
			t.Errorf("Ada was told %+v", got)
		}
		h = beginGame(t, h.kill())
		compare(6, 7)
		compare(8, 8)
		got := h.events(eve, steps.Desync, steps.Agreed)
		if len(got) != 2 || got[0].Kind != steps.Desync || got[1].Kind != steps.Agreed {
			t.Errorf("a spectator was told %+v", got)
		}
	})
}

func TestHowAGameEnds(t *testing.T) {
	won := &room.Ending{Steps: 1, Scores: []float64{1, 0}}
	// endsAfter has Ada's page, and perhaps Bob's, repeat something each second.
	endsAfter := func(seconds int, scored bool, plays map[int]room.Play) func(*testing.T) {
		return func(t *testing.T) {
			h := beginGame(t, live.History{})
			passed := 0
			for ; len(h.ended) == 0; passed++ {
				for member, play := range plays {
					h.say(member, play)
				}
				pass(time.Second)
			}
			must(t, <-h.ended)
			if passed < seconds || passed > seconds+1 || (h.ending.Scores != nil) != scored {
				t.Errorf("it ended after %d s as %+v, want %d s", passed, h.ending, seconds)
			}
		}
	}
	synctest.Test(t, endsAfter(0, true, map[int]room.Play{ada: {Ending: won}, bob: {Ending: won}}))
	synctest.Test(t, endsAfter(10, true, map[int]room.Play{ada: {Ending: won}}))
	synctest.Test(t, endsAfter(120, false, map[int]room.Play{eve: {Ending: won}}))
	synctest.Test(t, endsAfter(3600, false, map[int]room.Play{ada: {Ending: won}, bob: {}}))
}
