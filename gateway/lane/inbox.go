package lane

import (
	"encoding/json"
	"errors"
)

// These bound what waits behind a missing message. They hold half a minute of two drivers' inputs.
const (
	maxAhead     = 4096
	maxHeldBytes = 512 << 10
)

// ErrTooFarAhead says that the other end keeps sending, and never sends a missing message.
var ErrTooFarAhead = errors.New("too many messages came after one that is missing")

// inbox puts numbered messages in order, and drops those that it has had.
type inbox struct {
	// next is the number of the first message that has not come, and held has later ones that have.
	next      int
	held      map[int]json.RawMessage
	heldBytes int
}

// take returns the messages that are in order once those from first on have come.
func (in *inbox) take(first int, messages []json.RawMessage) (ready []json.RawMessage, err error) {
	if first > in.next+maxAhead-len(messages) {
		return nil, ErrTooFarAhead
	}
	if in.held == nil {
		in.held = map[int]json.RawMessage{}
	}
	for i, text := range messages {
		seq := first + i
		if seq >= in.next && in.held[seq] == nil {
			in.held[seq] = text
			in.heldBytes += len(text)
		}
	}
	for in.held[in.next] != nil {
		text := in.held[in.next]
		delete(in.held, in.next)
		in.heldBytes -= len(text)
		in.next++
		ready = append(ready, text)
	}
	if in.heldBytes > maxHeldBytes {
		return nil, ErrTooFarAhead
	}
	return ready, nil
}
