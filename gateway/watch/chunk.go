package watch

import (
	"sync"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/gateway/socket"
)

// A frames message is put together from frames that are already JSON.
const (
	framesOpening = `{"type":"frames","frames":[`
	framesClosing = `]}`
)

// chunk is a stored chunk, with its public message framed once for all spectators.
type chunk struct {
	*bus.Chunk
	public func() socket.Prepared
}

func newChunk(stored *bus.Chunk) *chunk {
	return &chunk{stored, sync.OnceValue(func() socket.Prepared {
		return socket.Prepare(framesMessage(stored.Frames, access.View{}))
	})}
}

// framesMessage joins frames, with the private parts that a view may see.
func framesMessage(frames []bus.Frame, view access.View) []byte {
	text := []byte(framesOpening)
	for i, f := range frames {
		if i > 0 {
			text = append(text, ',')
		}
		// The frame's closing brace is left off, so that its private parts can go inside.
		text = append(text, f.Public[:len(f.Public)-1]...)
		before, closing := `,"private":[`, "}"
		for _, part := range f.Private {
			if view.MaySee(part.Seat) {
				text = append(text, before...)
				text = append(text, part.JSON...)
				before, closing = ",", "]}"
			}
		}
		text = append(text, closing...)
	}
	return append(text, framesClosing...)
}
