// Package live plays a room's battle in real time: a battle in which people drive.
//
// Each tick is played, then committed together with its inputs, and only then told to the drivers and
// shown to the spectators. So nobody ever sees a tick that a successor could play differently.
//
// The package does no I/O. The worker gives it a Scheduler for CPU time, an Output for all that leaves
// the process, and a Feed of what the drivers send. Its parts are
//
//	match.go             the loop that joins the others
//	catch_up.go          how a successor reaches the state that was committed
//	clock.go             when the next tick is due: countdown, pause and lockstep
//	input_buffer.go      one seat's inputs, and what counts when one is late or missing
//	drivers.go           what each driver sends, and is told
//	input_log.go         the record of the inputs, from which a successor carries on
//	segments.go          how such a record is committed, and then kept in the database
//	spectator_frames.go  the frames for spectators, which a radar-only room withholds
//	game*.go             a game other than tanks, whose steps have the same clock and segments, and no engine
package live

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/room"
)

// Scheduler gives a match its share of the CPU.
type Scheduler interface {
	// Acquire waits until it is this match's turn to compute, and Release ends the turn.
	Acquire() error
	Release()
	// Compute plays ticks for a short while. It calls before ahead of each tick and more after it, and
	// stops early if more returns false. over says that the battle had no tick left.
	Compute(before func(), more func() bool) (over bool, err error)
}

// Recorder stores what has been played, and tells the members of it.
type Recorder interface {
	// Commit stores that some more ticks have been played, with the segments that the database may
	// lack and the battle's checksum. It fails if another worker has taken the battle over.
	Commit(ticks int, segments []Segment, checksum uint64) error
	// Keep copies committed segments to the database. It is called from a goroutine of its own.
	Keep(segments []Segment) error
	// Tell sends one driver's socket a message, which may be lost. It must not keep the message.
	Tell(socket int, message any)
}

// Output takes all that a match sends out.
type Output interface {
	Recorder
	// AddFrame queues a frame for the spectators, and reports whether the queue must now be published.
	// It must not keep the frame.
	AddFrame(f *frame.Frame) (full bool)
	// Publish sends the spectators the queued frames, if there are any.
	Publish() error
	// EndRound is called once all of a round is committed.
	EndRound() error
}

// Feed is what a match hears while it is played.
type Feed struct {
	Steering <-chan room.Steering
	// Paused is whether the host has paused the room now. Pauses carries each later answer to that.
	Paused bool
	Pauses <-chan bool
}

// takeWaiting passes on all that has come, without waiting for more.
func (feed Feed) takeWaiting(hear func(room.Steering), c *clock) {
	for range len(feed.Steering) {
		hear(<-feed.Steering)
	}
	if len(feed.Pauses) > 0 {
		c.paused = <-feed.Pauses
	}
}

// await passes on the next thing that comes, unless some time passes first.
func (feed Feed) await(ctx context.Context, wait time.Duration, hear func(room.Steering), c *clock) error {
	select {
	case steering := <-feed.Steering:
		hear(steering)
	case paused := <-feed.Pauses:
		c.paused = paused
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// History is what earlier workers left of a battle. It is zero for one that has not begun.
type History struct {
	// Kept is the segments that the database has.
	Kept []Segment
	// Ticks is how many have been committed. LastCommit and Checksum came with the last of them.
	Ticks      int
	LastCommit []Segment
	Checksum   uint64
	// Published is how many frames the spectators have been sent.
	Published int
}
