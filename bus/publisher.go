package bus

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gunheat/gunheat/bus/job"
)

// MaxChunkBytes leaves room for headers in the 1 MiB that NATS takes.
const MaxChunkBytes = 1000 << 10

// ErrFenced says that the battle's stored frames no longer end with this publisher's: another
// worker has added some, or NATS has lost them.
var ErrFenced = errors.New("the battle's stored frames have changed under this worker")

// Publisher stores one battle's frames. A stored chunk is the commit: each is accepted only
// straight after the one before, so rival workers cannot leave a gap or a repeat.
type Publisher struct {
	// Inherited are the inputs of the chunk from which it carries on.
	Inherited []job.Input
	// InheritedChecksum is that chunk's Checksum.
	InheritedChecksum uint64

	conn     *Conn
	lease    job.Lease
	next     int
	sequence uint64
	offset   int64
	buffer   []byte
}

// Publisher returns a publisher that carries on from the battle's last stored frame.
func (c *Conn) Publisher(ctx context.Context, lease job.Lease) (*Publisher, error) {
	p := &Publisher{conn: c, lease: lease}
	last, err := p.last(ctx)
	if last != nil {
		p.advancePast(last)
		p.Inherited = last.Inputs
		p.InheritedChecksum = last.Checksum
	}
	return p, err
}

// Next is the seq of the first frame that is not yet stored.
func (p *Publisher) Next() int { return p.next }

// Publish returns once a chunk is stored after the last one, however long NATS is away or full.
// It fills in First.
func (p *Publisher) Publish(ctx context.Context, chunk Chunk) error {
	chunk.First = p.next
	chunk.writer = p.lease.LeaseID
	chunk.offset = p.offset
	p.buffer = chunk.encode(p.buffer[:0])
	chunk.size = int64(len(p.buffer)) + storedOverhead
	// After a failed try, a conflict may be with this very chunk, whose acknowledgement was lost.
	mayBeStored := false
	for ctx.Err() == nil {
		// A try is never abandoned early, since its chunk could then be stored after a successor has looked.
		attempt, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
		ack, err := p.conn.js.Publish(attempt, framesSubject(p.lease.ID), p.buffer, fence(p.sequence)...)
		cancel()
		switch {
		case err == nil:
			chunk.Sequence = ack.Sequence
			p.advancePast(&chunk)
			return nil
		case conflict(err) && mayBeStored:
			return p.recognise(ctx, &chunk)
		case conflict(err):
			return ErrFenced
		case errors.Is(err, nats.ErrMaxPayload),
			errors.Is(err, nats.ErrConnectionClosed),
			errors.Is(err, jetstream.ErrInvalidJSAck):
			return err
		}
		mayBeStored = true
		_ = Pause(ctx, retryPause) // It fails only when ctx ends, which also ends the loop.
	}
	return ctx.Err()
}

func (p *Publisher) advancePast(stored *Chunk) {
	p.next = stored.End()
	p.sequence = stored.Sequence
	p.offset = stored.offset + stored.size
}

// recognise carries on if a chunk whose acknowledgement was lost turns out to have been stored.
func (p *Publisher) recognise(ctx context.Context, chunk *Chunk) error {
	last, err := p.last(ctx)
	if err != nil {
		return err
	}
	if last == nil || last.writer != chunk.writer || last.First != chunk.First {
		return ErrFenced
	}
	p.advancePast(last)
	return nil
}

// last returns the battle's newest chunk, or nil, however long NATS is away.
func (p *Publisher) last(ctx context.Context) (*Chunk, error) {
	for {
		last, err := p.conn.LastChunk(ctx, p.lease.ID)
		if !errors.Is(err, ErrUnavailable) {
			return last, err
		}
		if err := Pause(ctx, retryPause); err != nil {
			return nil, err
		}
	}
}

// fence makes a publish fail unless the previous chunk is still the last one stored.
func fence(previous uint64) []jetstream.PublishOpt {
	if !Fenced {
		return nil
	}
	return []jetstream.PublishOpt{jetstream.WithExpectLastSequencePerSubject(previous)}
}
