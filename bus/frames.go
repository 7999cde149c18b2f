package bus

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

func framesSubject(battleID string) string { return "frames." + battleID }

// Follow passes on a battle's chunks as they are stored, and nil when its state has changed.
// Some may be lost, and receive must not block.
func (c *Conn) Follow(battleID string, receive func(*Chunk)) (stop func(), err error) {
	return c.subscribe("live."+battleID, func(m *nats.Msg) {
		if len(m.Data) == 0 {
			receive(nil)
			return
		}
		sequence, _ := strconv.ParseUint(m.Header.Get(jetstream.SequenceHeader), 10, 64)
		chunk, err := decodeChunk(m.Data, sequence)
		if err != nil {
			c.log.Error("skipped a chunk", "battle", battleID, "error", err)
			return
		}
		receive(chunk)
	})
}

// Announce tells a battle's followers that its state has changed.
func (c *Conn) Announce(battleID string) { c.hint("live."+battleID, nil) }

// LastChunk returns a battle's newest chunk, or nil. It asks the stream's leader, because a
// replica may be behind.
func (c *Conn) LastChunk(ctx context.Context, battleID string) (*Chunk, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := json.Marshal(map[string]string{"last_by_subj": framesSubject(battleID)})
	if err != nil {
		return nil, err
	}
	answer, err := c.nats.RequestWithContext(ctx, jetstream.DefaultAPIPrefix+"STREAM.MSG.GET."+framesStream, request)
	if err != nil {
		return nil, unavailable(err)
	}
	var reply struct {
		Error   *jetstream.APIError
		Message struct {
			Seq  uint64
			Data []byte
		}
	}
	err = json.Unmarshal(answer.Data, &reply)
	switch {
	case err != nil:
		return nil, err
	case reply.Error == nil:
		return decodeChunk(reply.Message.Data, reply.Message.Seq)
	case reply.Error.ErrorCode == jetstream.JSErrCodeMessageNotFound:
		return nil, nil
	}
	return nil, unavailable(reply.Error)
}

// ChunkWith returns the stored chunk that has the frame seq, or nil. A reader that passes the
// Sequence of the chunk before it saves a search.
func (c *Conn) ChunkWith(ctx context.Context, battleID string, seq int, after uint64) (*Chunk, error) {
	has := func(chunk *Chunk) bool { return chunk != nil && chunk.First <= seq && seq < chunk.End() }
	chunk, err := c.chunkFrom(ctx, battleID, after+1)
	if err != nil || has(chunk) {
		return chunk, err
	}
	last, err := c.LastChunk(ctx, battleID)
	if err != nil || has(last) {
		return last, err
	}
	if last == nil || seq >= last.End() {
		return nil, nil
	}
	// A binary search of the stream, in which other battles' chunks lie between this one's.
	low, high := uint64(1), last.Sequence
	for low < high {
		middle := low + (high-low)/2
		chunk, err := c.chunkFrom(ctx, battleID, middle)
		switch {
		case err != nil || has(chunk):
			return chunk, err
		case chunk != nil && chunk.End() <= seq:
			low = chunk.Sequence + 1
		default:
			high = middle
		}
	}
	return nil, nil
}

// chunkFrom returns the battle's first chunk at or after a place in the stream, or nil.
func (c *Conn) chunkFrom(ctx context.Context, battleID string, sequence uint64) (*Chunk, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.framesStream(ctx)
	if err != nil {
		return nil, err
	}
	message, err := stream.GetMsg(ctx, sequence, jetstream.WithGetMsgSubject(framesSubject(battleID)))
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, unavailable(err)
	}
	chunk, err := decodeChunk(message.Data, message.Sequence)
	if err == nil {
		chunk.storedAt = message.Time
	}
	return chunk, err
}

// ForgetFrames removes the chunks of a battle that has ended.
func (c *Conn) ForgetFrames(ctx context.Context, battleID string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.framesStream(ctx)
	if err != nil {
		return err
	}
	return unavailable(stream.Purge(ctx, jetstream.WithPurgeSubject(framesSubject(battleID))))
}

func (c *Conn) framesStream(ctx context.Context) (jetstream.Stream, error) {
	if stream := c.frames.Load(); stream != nil {
		return *stream, nil
	}
	stream, err := c.js.Stream(ctx, framesStream)
	if err == nil {
		c.frames.Store(&stream)
	}
	return stream, unavailable(err)
}
