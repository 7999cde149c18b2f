package gateway

import (
	"sync"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bus"
)

// A frames message is put together from frames that are already JSON.
const (
	framesOpening = `{"type":"frames","frames":[`
	framesClosing = `]}`
)

// chunk is a stored chunk, with its public message framed once for all spectators.
type chunk struct {
	*bus.Chunk
	public func() publicMessage
}

// publicMessage's text is the end of its framed bytes.
type publicMessage struct{ text, framed []byte }

func newChunk(stored *bus.Chunk) *chunk {
	return &chunk{stored, sync.OnceValue(func() publicMessage {
		text := framesMessage(stored.Frames, access.View{})
		whole := framed(text)
		return publicMessage{whole[len(whole)-len(text):], whole}
	})}
}

// framesMessage joins frames, with the private parts that a view may see.
func framesMessage(frames []bus.Frame, view access.View) []byte {
	text := []byte(framesOpening)
	for i, f := range frames {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, f.Public[:len(f.Public)-1]...)
		before, closing := `,"private":[`, "}"
		for _, part := range f.Private {
			if view.MaySee(part.Seat) {
				text = append(append(text, before...), part.JSON...)
				before, closing = ",", "]}"
			}
		}
		text = append(text, closing...)
	}
	return append(text, framesClosing...)
}
