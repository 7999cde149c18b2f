package worker

import (
	"encoding/json"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus"
)

const (
	// A chunk ends once it has passed fullChunkBytes. With maxFrameBytes more it still fits a message.
	fullChunkBytes = 64 << 10
	maxFrameBytes  = bus.MaxChunkBytes - 2*fullChunkBytes
)

// frameEncoder gathers a chunk's frames as JSON, with their private parts apart.
type frameEncoder struct {
	text   []byte
	frames []bus.Frame
	bytes  int
	err    error
}

func (e *frameEncoder) reset() {
	e.text = e.text[:0]
	e.frames = e.frames[:0]
	e.bytes = 0
}

// full reports whether the chunk must end here, for its size or for an error.
func (e *frameEncoder) full() bool { return e.err != nil || e.bytes >= fullChunkBytes }

func (e *frameEncoder) add(f *frame.Frame) {
	public := *f
	public.Private = nil
	start := len(e.text)
	e.text, e.err = public.AppendJSON(e.text)
	if e.err != nil {
		return
	}
	encoded := bus.Frame{Public: e.text[start:]}
	// An equal share for each seat keeps one bot's painting from crowding out another's log.
	share := (maxFrameBytes - len(encoded.Public)) / len(f.Tanks)
	for _, part := range f.Private {
		text, err := json.Marshal(part)
		if len(text) > share {
			const notice = "[this tick's log, paint and events were too large to send live]\n"
			text, err = json.Marshal(
				frame.Private{Seat: part.Seat, Fuel: part.Fuel, Skipped: part.Skipped, Log: notice},
			)
		}
		if err != nil {
			e.err = err
			return
		}
		encoded.Private = append(encoded.Private, bus.Private{Seat: part.Seat, JSON: text})
	}
	e.frames = append(e.frames, encoded)
	e.bytes += encoded.Bytes()
}
