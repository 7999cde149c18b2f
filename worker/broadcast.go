package worker

import (
	"cmp"
	"errors"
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
	publisher, err := m.takeOver()
	if err != nil {
		return err
	}
	offered, stop, err := m.bus.OfferedInputs(m.lease.ID, offeredInputs)
	if err != nil {
		return err
	}
	defer stop()
	m.beginPublishing()
	// If NATS has lost the frames, spectators are waiting further on. The battle hurries to them, and
	// accepts no owner's message before that, since one would change what they saw.
	seen := m.played
	switch {
	case m.lost != nil:
		seen = max(seen, m.lost.seen)
	case m.played == 0 && m.entry.Resumed:
		seen = framesWithin(order.Elapsed, order.Pace)
	}
	clock := pacer{pace: order.Pace, first: seen, start: time.Now()}
	var encoder frameEncoder
	for !m.over {
		var inputs []job.Input
		cpuBefore := m.cpu
		frames, err := m.nextChunk(clock, &encoder, func() {
			if m.played >= seen {
				inputs = m.acceptInputs(offered)
			}
		})
		if err == nil && len(frames) > 0 {
			err = m.commit(publisher, frames, inputs)
		}
		if err == nil && m.playingOn.Load() {
			// A successor could never catch up with a battle that is played as fast as it can be.
			err = bus.Pause(m.ctx, m.cpu-cpuBefore)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// framesWithin is the most frames that a battle can have published in the time since it began. If that
// time cannot be right, because the clock has stepped, it is more than any battle has.
func framesWithin(elapsed time.Duration, pace int) int {
	const unknown = 1 << 30
	if pace == 0 || elapsed < 0 {
		return unknown
	}
	return int(min((elapsed+chunkTime).Seconds()*float64(pace), unknown))
}

// takeOver plays the frames that are stored already, and returns a publisher that carries on from them.
func (m *match) takeOver() (publisher *bus.Publisher, err error) {
	follow := func() error {
		publisher, err = m.bus.Publisher(m.ctx, m.lease)
		if err != nil {
			return err
		}
		return m.playStored(publisher)
	}
	if err := m.relievePredecessor(follow); err != nil {
		return nil, err
	}
	err = follow()
	return publisher, err
}

// playStored plays up to a publisher's last chunk, with the inputs that the frames had, and checks the outcome.
func (m *match) playStored(publisher *bus.Publisher) error {
	if publisher.Next() < m.played {
		// The predecessor has ended the battle, or NATS has lost it.
		return bus.ErrFenced
	}
	m.catchUp.target.Store(int64(publisher.Next()))
	if err := m.keepInputs(publisher.Inherited); err != nil {
		return err
	}
	if err := m.recallInputs(); err != nil {
		return err
	}
	if err := m.playSilently(publisher.Next()); err != nil {
		return err
	}
	m.stored = checkpoint{publisher.Next(), publisher.InheritedChecksum}
	return m.verify(m.stored)
}

// commit stores a chunk, and only then lets owners hear of what happened in it.
func (m *match) commit(publisher *bus.Publisher, frames []bus.Frame, inputs []job.Input) error {
	reached := m.checkpoint()
	err := publisher.Publish(m.ctx, bus.Chunk{Frames: frames, Inputs: inputs, Checksum: reached.checksum})
	if errors.Is(err, bus.ErrFenced) {
		return m.explainFence()
	}
	if err != nil {
		return err
	}
	m.stored = reached
	if err := m.keepInputs(inputs); err != nil {
		return err
	}
	return m.postToOwners()
}

// explainFence tells frames that NATS has lost from frames to which a rival has added.
func (m *match) explainFence() error {
	now, err := m.bus.Publisher(m.ctx, m.lease)
	switch {
	case err != nil:
		return err
	case now.Next() < m.stored.ticks:
		return &lostFrames{seen: m.played, stored: m.stored}
	}
	return bus.ErrFenced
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
	var diverged error
	err = m.compute(allowed, func() bool {
		if m.lost != nil && m.played == m.lost.stored.ticks {
			diverged = m.verify(m.lost.stored)
		}
		m.battle.Frame(&m.frame)
		encoder.add(&m.frame)
		return !encoder.full() && len(encoder.frames) < want
	})
	return encoder.frames, cmp.Or(err, diverged, encoder.err)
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
