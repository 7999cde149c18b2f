package bus

import (
	"context"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// storedOverhead is a little more than NATS adds to a chunk: its subject, its headers and a checksum.
const storedOverhead = 200

// Backlog is the stored chunks of one subject: a battle's frames, or a room's log.
type Backlog struct {
	BattleID string
	// Bytes is about what it takes of the stream.
	Bytes int64

	// id is the subject's last part.
	id          string
	first, last mark
}

// mark is where a chunk lies.
type mark struct {
	sequence uint64
	// end counts the subject's bytes up to the chunk's end.
	end int64
}

func (c *Chunk) mark() mark { return mark{c.Sequence, c.offset + c.size} }

// FramesBytes returns how much the stream of frames holds.
func (c *Conn) FramesBytes(ctx context.Context) (int64, error) {
	info, err := c.framesInfo(ctx)
	if err != nil {
		return 0, err
	}
	return int64(info.State.Bytes), nil
}

func (c *Conn) framesInfo(ctx context.Context, options ...jetstream.StreamInfoOpt) (*jetstream.StreamInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	// Info writes to its stream, so it cannot be given the one that readers share.
	stream, err := c.js.Stream(ctx, framesStream)
	if err != nil {
		return nil, unavailable(err)
	}
	if len(options) == 0 {
		return stream.CachedInfo(), nil
	}
	info, err := stream.Info(ctx, options...)
	return info, unavailable(err)
}

// Backlogs measures every subject of the stream of frames, with two reads for each.
func (c *Conn) Backlogs(ctx context.Context) ([]Backlog, error) {
	info, err := c.framesInfo(ctx, jetstream.WithSubjectFilter(framesSubject("*")))
	if err != nil {
		return nil, err
	}
	var backlogs []Backlog
	for subject := range info.State.Subjects {
		id := strings.TrimPrefix(subject, framesSubject(""))
		if id == probeID {
			continue
		}
		first, err := c.FirstChunk(ctx, id)
		if err != nil {
			return nil, err
		}
		last, err := c.LastChunk(ctx, id)
		if err != nil {
			return nil, err
		}
		if first == nil || last == nil {
			continue // Its battle has just ended.
		}
		backlogs = append(backlogs, Backlog{
			BattleID: strings.TrimSuffix(id, driversLogID("")),
			Bytes:    last.mark().end - first.offset,
			id:       id,
			first:    first.mark(),
			last:     last.mark(),
		})
	}
	return backlogs, nil
}

// FirstChunk returns the oldest of a battle's chunks that is still stored, or nil.
func (c *Conn) FirstChunk(ctx context.Context, battleID string) (*Chunk, error) {
	return c.chunkFrom(ctx, battleID, 1)
}

// TrimToSize drops a backlog's oldest chunks until the rest fit a size.
func (c *Conn) TrimToSize(ctx context.Context, b Backlog, bytes int64) error {
	return c.trim(ctx, b, func(chunk *Chunk) bool { return b.last.end-chunk.offset <= bytes })
}

// TrimToAge drops the chunks of a backlog that were stored longer ago than an age.
func (c *Conn) TrimToAge(ctx context.Context, b Backlog, age time.Duration) error {
	return c.trim(ctx, b, func(chunk *Chunk) bool { return time.Since(chunk.storedAt) <= age })
}

// trim drops the chunks before the first that is wanted. The last chunk always stays: a publisher can only
// follow that one, and a successor carries on from it.
func (c *Conn) trim(ctx context.Context, b Backlog, wanted func(*Chunk) bool) error {
	low, high := b.first.sequence, b.last.sequence
	// The first look is at the oldest chunk, since most backlogs have nothing to drop.
	for middle := low; low < high; middle = low + (high-low)/2 {
		chunk, err := c.chunkFrom(ctx, b.id, middle)
		switch {
		case err != nil || chunk == nil:
			return err
		case wanted(chunk):
			high = middle
		default:
			low = chunk.Sequence + 1
		}
	}
	if high == b.first.sequence {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	subject := jetstream.WithPurgeSubject(framesSubject(b.id))
	return unavailable(c.purge(ctx, framesStream, subject, jetstream.WithPurgeSequence(high)))
}

// Forget drops the whole backlog of a battle that has ended.
func (c *Conn) Forget(ctx context.Context, b Backlog) error { return c.ForgetFrames(ctx, b.id) }
