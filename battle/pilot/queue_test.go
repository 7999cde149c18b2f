package pilot

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/sdk/abi"
)

func eventAt(tick int, eventType engine.EventType) engine.Event {
	return engine.Event{Type: eventType, Tick: tick, Priority: engine.DefaultPriority(eventType)}
}

func queueOf(events ...engine.Event) *queue {
	q := newQueue()
	q.addAll(events, 0)
	return &q
}

// wantQueued takes each event as its kind and its tick, such as "HitWall@3".
func wantQueued(t *testing.T, q *queue, want ...string) {
	t.Helper()
	var got []string
	for _, e := range q.events {
		got = append(got, fmt.Sprint(e.kind, "@", e.Tick))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the queue holds %v, not %v", got, want)
	}
}

func TestOlderEventsComeFirstAndThenThoseOfHigherPriority(t *testing.T) {
	q := queueOf(
		eventAt(5, engine.ScannedRobot), eventAt(5, engine.Death), eventAt(5, engine.HitWall),
		eventAt(5, engine.Win), eventAt(4, engine.ScannedRobot),
	)
	q.sort()
	wantQueued(t, q, "ScannedRobot@4", "Win@5", "HitWall@5", "ScannedRobot@5", "Death@5")
}

func TestNearerScansComeFirstUnlessTheyAreUnderAUnitApart(t *testing.T) {
	q := queueOf()
	for _, distance := range []float64{300, 100.5, 100, 50} {
		q.addAll([]engine.Event{{Type: engine.ScannedRobot, Distance: distance}}, 0)
	}
	q.sort()
	var got []float64
	for _, e := range q.events {
		got = append(got, e.Distance)
	}
	if want := []float64{50, 100.5, 100, 300}; !slices.Equal(got, want) {
		t.Errorf("got %v, not %v", got, want)
	}
}

func TestAChosenPriorityIsClampedAndLastsTheBattle(t *testing.T) {
	q := queueOf()
	if !q.setPriority(abi.ScannedRobot, 500) || !q.setPriority(abi.BulletHit, -5) {
		t.Fatal("an ordinary type kept its priority")
	}
	if q.setPriority(abi.Death, 50) || q.setPriority(abi.Win, 50) {
		t.Error("a critical type changed its priority")
	}
	q.startRound()
	q.addAll([]engine.Event{
		eventAt(1, engine.Death), eventAt(1, engine.BulletHit), eventAt(1, engine.HitWall),
		eventAt(1, engine.ScannedRobot), eventAt(1, engine.Win),
	}, 1)
	q.sort()
	wantQueued(t, q, "Win@1", "ScannedRobot@1", "HitWall@1", "BulletHit@1", "Death@1")
}

func TestEventsGoStaleAfterTwoTicksUnlessTheyAreCritical(t *testing.T) {
	q := queueOf(eventAt(3, engine.HitWall), eventAt(3, engine.Win), eventAt(4, engine.HitRobot))
	q.dropStale(4)
	wantQueued(t, q, "HitWall@3", "Win@3", "HitRobot@4")
	q.dropStale(5)
	wantQueued(t, q, "Win@3", "HitRobot@4")
}

func TestClearingSparesCriticalEventsAndTheOwnersMessages(t *testing.T) {
	q := queueOf()
	q.fromOwner = []string{Message{Text: "retreat"}.encode()}
	q.addAll([]engine.Event{eventAt(2, engine.HitWall), eventAt(2, engine.Death)}, 2)
	q.dropOrdinary()
	q.dropStale(100)
	wantQueued(t, q, "Death@2", "OwnerMessage@2")
}

func TestAFullQueueTakesOnlyCriticalEventsAndAnOwnersMessageWaits(t *testing.T) {
	q := queueOf(slices.Repeat([]engine.Event{eventAt(1, engine.HitWall)}, maxQueued)...)
	q.fromOwner = []string{Message{Text: "retreat"}.encode()}
	q.addAll([]engine.Event{eventAt(2, engine.ScannedRobot), eventAt(2, engine.Death)}, 2)
	if len(q.events) != maxQueued+1 {
		t.Errorf("it holds %d events", len(q.events))
	}
	q.dropStale(3)
	q.addAll(nil, 3)
	wantQueued(t, q, "Death@2", "OwnerMessage@3")
}

func TestABotThatWasOutOfFuelLearnsOnlyOfItsSkipsAndOfCriticalEvents(t *testing.T) {
	q := queueOf()
	q.miss([]engine.Event{eventAt(7, engine.HitByBullet)}, 7)
	q.miss([]engine.Event{eventAt(8, engine.ScannedRobot), eventAt(8, engine.Win)}, 8)
	wantQueued(t, q)
	q.catchUp()
	q.catchUp()
	wantQueued(t, q, "SkippedTurn@7", "SkippedTurn@8", "Win@8")
}

func TestWhatAHandlerLetsRunInsideIt(t *testing.T) {
	scanLevel := engine.DefaultPriority(engine.ScannedRobot)
	wallLevel := engine.DefaultPriority(engine.HitWall)
	for _, c := range []struct {
		name          string
		level         int
		interruptible bool
		queued        []engine.EventType
		want          abi.Directive
		left          int
	}{
		{"any event, in the main routine", mainLevel, false, []engine.EventType{engine.Death}, abi.Death, 0},
		{"a higher event", scanLevel, false, []engine.EventType{engine.HitWall}, abi.HitWall, 0},
		{"no lower event", wallLevel, true, []engine.EventType{engine.ScannedRobot}, sleep, 1},
		{"no equal event", scanLevel, false, []engine.EventType{engine.ScannedRobot}, sleep, 1},
		{"an equal one aborts it if allowed", scanLevel, true, []engine.EventType{engine.ScannedRobot}, abi.Abort, 1},
		{"one with no handler is dropped", scanLevel, false, []engine.EventType{engine.BulletHit}, sleep, 0},
		{
			"a lower event at the front holds back a higher one", wallLevel, false,
			[]engine.EventType{engine.ScannedRobot, engine.Win}, sleep, 2,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := runtime{queue: newQueue(), stack: []routine{{level: mainLevel}, {level: c.level}}}
			r.queue.handled = 1<<abi.Death | 1<<abi.HitWall | 1<<abi.ScannedRobot | 1<<abi.Win
			r.queue.setInterruptible(c.level, c.interruptible)
			for _, eventType := range c.queued {
				r.queue.addAll([]engine.Event{eventAt(0, eventType)}, 0)
			}
			got := r.deliver(r.top())
			if got != c.want || len(r.queue.events) != c.left {
				t.Errorf("got directive %d with %d left, not %d with %d", got, len(r.queue.events), c.want, c.left)
			}
		})
	}
}
