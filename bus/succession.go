package bus

import (
	"context"
	"errors"
	"strconv"

	"github.com/nats-io/nats.go"
)

// The calls by which one worker takes a battle over from another.
var (
	// OthersStay answers whether any worker is at work and not stopping, besides the one whose id it is given.
	OthersStay = Call[string, bool]{"others-stay"}
	// Relieve returns once no stopping worker plays on in the battle whose id it is given.
	Relieve = Call[string, struct{}]{"relieve"}
)

const (
	// reliefTimeout is how long a stopping worker has to store its last chunk, after which it is taken for frozen.
	reliefTimeout = 2 * requestTimeout
	stopWord      = "stop"
)

func playingOnSubject(battleID string) string { return "worker.playing-on." + battleID }

func catchingUpSubject(battleID string) string { return "worker.catching-up." + battleID }

// PlayOn says that this worker, which is stopping, still publishes a battle. relieved is ready once a successor
// wants to. Call stop when the last chunk is stored: the successor waits for that.
func (c *Conn) PlayOn(battleID string) (relieved <-chan struct{}, stop func(), err error) {
	signal := make(chan struct{}, 1)
	// A successor whose request is not answered soon repeats it.
	requests := make(chan *nats.Msg, 8)
	unsubscribe, err := c.subscribe(playingOnSubject(battleID), func(m *nats.Msg) {
		if string(m.Data) != stopWord {
			_ = m.Respond(nil)
			return
		}
		select {
		case requests <- m:
		default:
		}
		select {
		case signal <- struct{}{}:
		default:
		}
	})
	stop = func() {
		unsubscribe()
		for len(requests) > 0 {
			_ = (<-requests).Respond(nil)
		}
	}
	return signal, stop, err
}

// StopPlayingOn is a gateway's part in Relieve.
func (c *Conn) StopPlayingOn(ctx context.Context, battleID string) error {
	ctx, cancel := context.WithTimeout(ctx, reliefTimeout)
	defer cancel()
	_, err := c.nats.RequestWithContext(ctx, playingOnSubject(battleID), []byte(stopWord))
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return unavailable(err)
}

// ShowCatchUp tells any gateway that asks how far this worker has come in playing a battle again, until
// stop is called. percent must not block.
func (c *Conn) ShowCatchUp(battleID string, percent func() int) (stop func(), err error) {
	return c.subscribe(catchingUpSubject(battleID), func(m *nats.Msg) {
		_ = m.Respond([]byte(strconv.Itoa(percent())))
	})
}

// CatchUp reports whether a battle's frames are waiting for a worker that plays it again, and how far that has
// come. They do not wait while its predecessor plays on.
func (c *Conn) CatchUp(ctx context.Context, battleID string) (waiting bool, percent int) {
	ctx, cancel := context.WithTimeout(ctx, holdsTimeout)
	defer cancel()
	answer, err := c.nats.RequestWithContext(ctx, catchingUpSubject(battleID), nil)
	if err != nil {
		return false, 0
	}
	percent, err = strconv.Atoi(string(answer.Data))
	if err != nil {
		return false, 0
	}
	_, err = c.nats.RequestWithContext(ctx, playingOnSubject(battleID), nil)
	if err == nil {
		return false, 0
	}
	return true, percent
}
