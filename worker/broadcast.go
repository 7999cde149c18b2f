package worker

import (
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
	publisher, err := m.Bus.Publisher(m.ctx, m.lease)
	if err != nil {
		return err
	}
	offered, stop, err := m.Bus.OfferedInputs(m.lease.ID, offeredInputs)
	if err != nil {
		return err
	}
	defer stop()
	if err := m.catchUp(publisher); err != nil {
		return err
	}
	clock := pacer{pace: order.Pace, first: m.played, start: time.Now()}
	openFrom := 0
	if m.played == 0 {
		// If NATS has lost the frames, spectators are waiting further on: hurry to them.
		clock.start, openFrom = clock.start.Add(-order.Elapsed), seenFrames(order)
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
	return m.checkSuccession(publisher)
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
	return m.postLetters()
}

// nextChunk waits until the next frames are due, calls begin, and plays them. A battle that keeps its pace
// needs no slot; one that has none, or has fallen behind, takes turns with the others.
func (m *match) nextChunk(clock pacer, encoder *frameEncoder, begin func()) (frames []bus.Frame, err error) {
	defer m.turn.release()
	want, while := max(1, clock.pace/chunksPerSecond), chunkTime
	if clock.pace == 0 || time.Since(clock.due(m.played)) > chunkTime {
		want, while = fullChunkBytes, slice
		if clock.pace > 0 {
			want = max(1, int(time.Since(clock.due(m.played)).Seconds()*float64(clock.pace)))
		}
		err = m.turn.acquire(m.ctx)
	} else {
		m.turn.release()
		err = bus.Pause(m.ctx, time.Until(clock.due(m.played)))
	}
	if err != nil {
		return nil, err
	}
	begin()
	encoder.reset()
	err = m.compute(while, func() bool {
		m.battle.Frame(&encoder.frame)
		encoder.add()
		return !encoder.full() && len(encoder.frames) < want
	})
	if err == nil {
		err = encoder.err
	}
	return encoder.frames, err
}
