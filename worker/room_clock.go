package worker

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room"
)

const (
	// gatherTime is how long a worker that has just taken a battle waits to hear from every driver.
	gatherTime = 2 * time.Second
	// maxArrears is the most lost time that is made up. Drivers could not follow a longer spurt.
	maxArrears = 100 * time.Millisecond
	// A stall shorter than noticeableStall is not worth a message.
	noticeableStall = 100 * time.Millisecond
	// quietTime is the longest that a waiting room goes without looking at its clock, and telling it.
	quietTime     = 100 * time.Millisecond
	clockInterval = 300 * time.Millisecond
	// pausePollTime bounds the wait when word of a pause is lost.
	pausePollTime = 2 * time.Second
)

// roomClock decides when a room's next tick is played.
type roomClock struct {
	state string
	due   time.Time
	// told is when the drivers last had a message.
	told        time.Time
	gatherUntil time.Time
	paused      bool
	strained    bool

	words  chan job.Steering
	pauses chan bool
	timer  *time.Timer
}

func (r *roomMatch) interval() time.Duration { return time.Second / time.Duration(r.pace) }

// listen hears the gateways, and follows the host's pauses, until stop is called.
func (r *roomMatch) listen() (stop func(), err error) {
	words, pauses, changed := make(chan job.Steering, queuedWords), make(chan bool, 1), make(chan job.Steering, 1)
	unsubscribe, err := r.Bus.Steered(r.lease.ID, func(word job.Steering) {
		queue := words
		if word.Member == 0 {
			queue = changed
		}
		select {
		case queue <- word:
		default:
		}
	})
	if err != nil {
		return nil, err
	}
	paused, err := bus.Paused.Ask(r.ctx, r.Bus, r.rules.ID)
	if err != nil {
		unsubscribe()
		return nil, err
	}
	r.clock = roomClock{words: words, pauses: pauses, paused: paused, timer: time.NewTimer(0), gatherUntil: time.Now().Add(gatherTime)}
	ctx, cancel := context.WithCancel(r.ctx)
	go r.followPauses(ctx, changed, pauses)
	return func() { cancel(); unsubscribe() }, nil
}

func (r *roomMatch) followPauses(ctx context.Context, changed <-chan job.Steering, pauses chan<- bool) {
	for ctx.Err() == nil {
		select {
		case <-changed:
		case <-time.After(pausePollTime):
		case <-ctx.Done():
			return
		}
		if paused, err := bus.Paused.Ask(ctx, r.Bus, r.rules.ID); err == nil {
			select {
			case pauses <- paused:
			case <-ctx.Done():
			}
		}
	}
}

func (r *roomMatch) countDown(now time.Time) {
	r.clock.state, r.clock.due = room.Counting, now.Add(time.Duration(r.rules.Countdown)*time.Second)
}

func (r *roomMatch) beginRound() {
	r.countDown(time.Now())
	for _, d := range r.crew.drivers {
		d.wantsSnapshot, d.snapshotAt = true, time.Time{}
	}
}

// holdingUp lists the seats for which the next tick must wait.
func (r *roomMatch) holdingUp() (seats []int) {
	for seat, w := range r.wheels {
		if r.rules.Lockstep && w != nil && w.holdsUp(r.played) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// awaitTick hears the drivers, and keeps them informed, until the next tick may be played.
func (r *roomMatch) awaitTick() error {
	c := &r.clock
	for stalled := false; ; {
		for range len(c.words) {
			r.hear(<-c.words)
		}
		if len(c.pauses) > 0 {
			c.paused = <-c.pauses
		}
		now, before := time.Now(), c.state
		late, wait := r.readClock(now)
		r.sendSnapshots(now)
		if wait == 0 {
			if stalled || now.Sub(c.due) > maxArrears {
				c.due = now
			}
			return nil
		}
		if stalled = late != nil; c.state != before || now.Sub(c.told) > clockInterval {
			r.tellTicks(r.played)
			if err := r.show(true); err != nil {
				return err
			}
		}
		c.timer.Reset(wait)
		select {
		case word := <-c.words:
			r.hear(word)
		case c.paused = <-c.pauses:
		case <-c.timer.C:
		case <-r.ctx.Done():
			return r.ctx.Err()
		}
		for _, seat := range late {
			r.wheels[seat].charge(time.Since(now))
		}
	}
}

// readClock brings the clock's state up to date. It returns the seats that are holding the next
// tick up, and how long to wait before looking again: 0 if that tick can be played now.
func (r *roomMatch) readClock(now time.Time) (late []int, wait time.Duration) {
	c := &r.clock
	switch gathering := now.Before(c.gatherUntil) && !r.crew.complete(); {
	case c.paused:
		c.state = room.Paused
		return nil, quietTime
	case gathering:
		r.countDown(now)
		return nil, quietTime
	case c.state == room.Paused || !c.gatherUntil.IsZero():
		c.gatherUntil = time.Time{}
		r.countDown(now)
	}
	if now.Before(c.due) {
		return nil, min(c.due.Sub(now), quietTime)
	}
	if late = r.holdingUp(); late == nil {
		c.state = room.Playing
		return nil, 0
	}
	if wait = quietTime; now.Sub(c.due) >= noticeableStall {
		c.state = room.Stalled
	}
	for _, seat := range late {
		wait = min(wait, r.wheels[seat].patience)
	}
	return late, wait
}
