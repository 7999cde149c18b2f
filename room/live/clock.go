package live

import (
	"time"

	"github.com/gunheat/gunheat/room"
)

const (
	// maxArrears is the most lost time that is made up by playing faster. Drivers could not follow a longer spurt.
	maxArrears = 100 * time.Millisecond
	// noticeableStall is how long lockstep waits for a driver before it tells everyone so.
	noticeableStall = 100 * time.Millisecond
	// maxWait is the longest that a waiting room goes without looking at its clock.
	maxWait = 100 * time.Millisecond
)

// clock decides when a room's next tick is played. Its callers tell it the time.
type clock struct {
	// interval is the time between two ticks, and countdown the wait before a round and after a pause.
	interval  time.Duration
	countdown time.Duration

	// state is one of the states of a room.Clock.
	state string
	// due is when the next tick should be played.
	due time.Time
	// paused is the host's latest word. The state follows it at the next advance.
	paused bool
	// gatherUntil is when to stop waiting for drivers who have not been heard from. It is zero after that.
	gatherUntil time.Time
	// waitingFor is the buffers whose missing inputs hold up a tick that is due.
	waitingFor []*inputBuffer
}

func newClock(interval time.Duration, countdownSeconds int) *clock {
	return &clock{
		interval:  interval,
		countdown: time.Duration(countdownSeconds) * time.Second,
	}
}

// start is called once, when this worker is ready to hear from the drivers.
func (c *clock) start(now time.Time, paused bool) {
	c.paused = paused
	c.gatherUntil = now.Add(returnTime)
}

// countDown starts the countdown, or starts it again.
func (c *clock) countDown(now time.Time) {
	c.state = room.Counting
	c.due = now.Add(c.countdown)
}

// countTick follows each tick. It counts from when that one was due, so that delays do not add up.
func (c *clock) countTick() {
	c.due = c.due.Add(c.interval)
}

// advance brings the state up to date. It returns how long to wait before calling it again, or 0 if the
// next tick can be played now. allPresent says that every driver has been heard from, and awaited is the
// buffers that lockstep needs an input from.
func (c *clock) advance(now time.Time, allPresent bool, awaited []*inputBuffer) time.Duration {
	wasHeldUp := len(c.waitingFor) > 0
	c.waitingFor = nil

	if c.paused {
		c.state = room.Paused
		return maxWait
	}
	if now.Before(c.gatherUntil) && !allPresent {
		c.countDown(now)
		return maxWait
	}
	justResumed := c.state == room.Paused
	justGathered := !c.gatherUntil.IsZero()
	if justResumed || justGathered {
		c.gatherUntil = time.Time{}
		c.countDown(now)
	}
	if now.Before(c.due) {
		return min(c.due.Sub(now), maxWait)
	}
	if len(awaited) > 0 {
		return c.holdUp(now, awaited)
	}

	c.state = room.Playing
	if wasHeldUp || now.Sub(c.due) > maxArrears {
		// This time is written off, and is not made up.
		c.due = now
	}
	return 0
}

// holdUp makes a tick that is due wait for some drivers, for no longer than the patience that they have left.
func (c *clock) holdUp(now time.Time, awaited []*inputBuffer) time.Duration {
	c.waitingFor = awaited
	if now.Sub(c.due) >= noticeableStall {
		c.state = room.Stalled
	}
	wait := maxWait
	for _, buffer := range awaited {
		wait = min(wait, buffer.patience)
	}
	return wait
}

// describe returns what everybody is told of the clock.
func (c *clock) describe() room.Clock {
	described := room.Clock{State: c.state}
	if c.state == room.Counting {
		described.Wait = int(max(0, time.Until(c.due).Milliseconds()))
	}
	return described
}

// chargeWait counts the wait since the last advance against the drivers who caused it, if any did.
func (c *clock) chargeWait(waited time.Duration) {
	for _, buffer := range c.waitingFor {
		buffer.charge(waited)
	}
}
