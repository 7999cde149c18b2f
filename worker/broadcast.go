package worker

import (
	"cmp"
	"math"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

const (
	// chunksPerSecond trades delay for cost: a gateway pays by the write, not by the frame.
	chunksPerSecond = 10
	chunkTime       = time.Second / chunksPerSecond
)

// pacer says when each frame is due. It counts from one moment, so delays do not add up.
type pacer struct {
	pace  int
	first int
	start time.Time
}

func (p pacer) due(seq int) time.Time {
	return p.start.Add(time.Duration(seq-p.first) * time.Second / time.Duration(p.pace))
}

// broadcast plays the battle to its end, and publishes the frames that are not yet stored.
func (m *match) broadcast(order *job.Battle) error {
	publisher, err := m.bus.Publisher(m.ctx, m.lease)
	if err != nil {
		return err
	}
	offered, stop, err := m.bus.OfferedInputs(m.lease.ID, offeredInputs)
	if err != nil {
		return err
	}
	defer stop()
	if err := m.catchUp(publisher); err != nil {
		return err
	}
	clock := pacer{pace: order.Pace, first: m.played, start: time.Now()}
	// Owners' messages are accepted from this tick on.
	openFrom := 0
	if m.played == 0 {
		// If NATS has lost the frames, spectators are waiting further on: hurry to them.
		clock.start = clock.start.Add(-order.Elapsed)
		openFrom = seenFrames(order)
	}
	var encoder frameEncoder
	for !m.over {
		var inputs []job.Input
		frames, err := m.nextChunk(clock, &encoder, func() {
			if m.played >= openFrom {
				inputs = m.acceptInputs(offered)
			}
		})
		if err == nil && len(frames) > 0 {
			err = m.commit(publisher, frames, inputs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// catchUp plays the frames that are stored already, with the inputs that they had.
func (m *match) catchUp(publisher *bus.Publisher) error {
	if err := m.keepInputs(publisher.Inherited); err != nil {
		return err
	}
	if err := m.recallInputs(); err != nil {
		return err
	}
	if err := m.playSilently(publisher.Next()); err != nil {
		return err
	}
	stored := publisher.InheritedChecksum
	if stored != 0 && stored != m.battle.Referee().Hash() {
		return m.diverged(publisher.Next())
	}
	return nil
}

// commit stores a chunk, and only then lets owners hear of what happened in it.
func (m *match) commit(publisher *bus.Publisher, frames []bus.Frame, inputs []job.Input) error {
	chunk := bus.Chunk{Frames: frames, Inputs: inputs, Checksum: m.battle.Referee().Hash()}
	if err := publisher.Publish(m.ctx, chunk); err != nil {
		return err
	}
	if err := m.keepInputs(inputs); err != nil {
		return err
	}
	return m.postToOwners()
}

// nextChunk waits until the next frames are due, calls begin, and plays them.
func (m *match) nextChunk(clock pacer, encoder *frameEncoder, begin func()) ([]bus.Frame, error) {
	defer m.turn.release()
	want, allowed, err := m.awaitChunk(clock)
	if err != nil {
		return nil, err
	}
	begin()
	encoder.reset()
	err = m.compute(allowed, func() bool {
		m.battle.Frame(&m.frame)
		encoder.add(&m.frame)
		return !encoder.full() && len(encoder.frames) < want
	})
	return encoder.frames, cmp.Or(err, encoder.err)
}

// awaitChunk waits until the next chunk may be played, and returns its most frames and its time to compute.
// A battle that keeps its pace needs no slot. One that has no pace, or is behind, takes turns with the others.
func (m *match) awaitChunk(clock pacer) (frames int, allowed time.Duration, err error) {
	if clock.pace == 0 {
		return math.MaxInt, timeSlice, m.turn.acquire(m.ctx)
	}
	behind := time.Since(clock.due(m.played))
	if behind > chunkTime {
		overdue := int(behind.Seconds() * float64(clock.pace))
		return max(1, overdue), timeSlice, m.turn.acquire(m.ctx)
	}
	m.turn.release()
	return max(1, clock.pace/chunksPerSecond), chunkTime, bus.Pause(m.ctx, -behind)
}
