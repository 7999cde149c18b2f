package bus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// Chunk is some consecutive frames of a battle, already encoded.
//
// On the bus it is lines of text: "c FIRST WRITER", then for each frame "f JSON", followed by
// "p SEAT JSON" for each of its private parts, then "i JSON" for each input, and last "o OFFSET" and
// "h CHECKSUM". Readers skip lines of other kinds.
type Chunk struct {
	// First is the seq of the first frame.
	First  int
	Frames []Frame
	// Inputs are those that the bots were given during these frames.
	Inputs []job.Input
	// Checksum covers the battle up to the last of these frames, or is 0. A successor must reach the same.
	Checksum uint64
	// Sequence is the chunk's place in the stream, once it is stored.
	Sequence uint64
	// writer is the id of the lease under which it was published.
	writer string
	// size is what it takes of the stream, and offset what all its battle's earlier chunks took.
	size, offset int64
	storedAt     time.Time
}

// Frame is a frame whose private parts are kept apart, so that a gateway can leave them out unread.
type Frame struct {
	Public  []byte
	Private []Private
}

// Private is the JSON of one seat's private part.
type Private struct {
	Seat int
	JSON []byte
}

// End is the seq that follows the chunk's last frame.
func (c *Chunk) End() int { return c.First + len(c.Frames) }

func (c *Chunk) encode(text []byte) []byte {
	text = fmt.Appendf(text, "c %d %s\n", c.First, c.writer)
	for _, f := range c.Frames {
		text = appendLine(text, "f ", f.Public)
		for _, p := range f.Private {
			text = strconv.AppendInt(append(text, "p "...), int64(p.Seat), 10)
			text = appendLine(text, " ", p.JSON)
		}
	}
	for _, input := range c.Inputs {
		line, _ := json.Marshal(input) // It holds only text and numbers.
		text = appendLine(text, "i ", line)
	}
	return fmt.Appendf(text, "o %d\nh %x\n", c.offset, c.Checksum)
}

func appendLine(text []byte, prefix string, content []byte) []byte {
	text = append(text, prefix...)
	text = append(text, content...)
	return append(text, '\n')
}

var errBadChunk = errors.New("a chunk of frames is malformed")

// decodeChunk returns a chunk that points into text.
func decodeChunk(text []byte, sequence uint64) (*Chunk, error) {
	head, body, _ := bytes.Cut(text, []byte("\n"))
	first, writer, ok := numbered(bytes.TrimPrefix(head, []byte("c ")))
	if !ok {
		return nil, errBadChunk
	}
	c := &Chunk{First: first, Sequence: sequence, writer: string(writer), size: int64(len(text)) + storedOverhead}
	for line := range bytes.SplitSeq(body, []byte("\n")) {
		kind, rest, _ := bytes.Cut(line, []byte(" "))
		switch string(kind) {
		case "f":
			if !bytes.HasSuffix(rest, []byte("}")) {
				return nil, errBadChunk
			}
			c.Frames = append(c.Frames, Frame{Public: rest})
		case "i":
			var input job.Input
			if json.Unmarshal(rest, &input) != nil {
				return nil, errBadChunk
			}
			c.Inputs = append(c.Inputs, input)
		case "h":
			checksum, err := strconv.ParseUint(string(rest), 16, 64)
			if err != nil {
				return nil, errBadChunk
			}
			c.Checksum = checksum
		case "o":
			offset, err := strconv.ParseInt(string(rest), 10, 64)
			if err != nil {
				return nil, errBadChunk
			}
			c.offset = offset
		case "p":
			seat, part, ok := numbered(rest)
			if !ok || len(c.Frames) == 0 {
				return nil, errBadChunk
			}
			last := &c.Frames[len(c.Frames)-1]
			last.Private = append(last.Private, Private{Seat: seat, JSON: part})
		}
	}
	if len(c.Frames) == 0 {
		return nil, errBadChunk
	}
	return c, nil
}

// numbered splits "NUMBER REST".
func numbered(text []byte) (number int, rest []byte, ok bool) {
	digits, rest, _ := bytes.Cut(text, []byte(" "))
	parsed, err := strconv.ParseUint(string(digits), 10, 31)
	return int(parsed), rest, err == nil
}

// Bytes is the size of the frame's JSON, private parts included.
func (f Frame) Bytes() int {
	size := len(f.Public)
	for _, p := range f.Private {
		size += len(p.JSON)
	}
	return size
}

// Bytes is the size of the chunk's frames.
func (c *Chunk) Bytes() (size int) {
	for _, f := range c.Frames {
		size += f.Bytes()
	}
	return size
}
