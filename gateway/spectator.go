package gateway

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/gateway/form"
	"github.com/gunheat/gunheat/store"
)

const (
	// keepAlive is the longest silence on a socket. Browsers cannot see pings, so it is broken
	// by describing the battle again.
	keepAlive = 10 * time.Second
	// replayMessageBytes is about how large a message of replayed frames is.
	replayMessageBytes = 24 << 10
)

// spectator is a cursor into a battle's frames. Wherever it stands, it takes the next ones from
// the feed, the stream or the replay, and it has no queue that could grow.
type spectator struct {
	relay    *relay
	battleID string
	view     access.View
	socket   *socket
	feed     *feed
	// next is the seq to send next, and to the one before which to stop.
	next, to int
	// sequence is the place in the stream of the last chunk sent.
	sequence uint64
	told     standing
	// had is the last scene that the spectator was sent all of, in the crowd.
	had *scene

	// The visitor was let in by watchToken, and that was last looked up when checked.
	visitor    *access.Visitor
	watchToken string
	checked    time.Time
	// found is the news from a look-up in the background.
	found atomic.Pointer[recheck]
	// form is nil for plain frames.
	form *form.Form
}

// standing is the part of a battle's description whose change is news.
type standing struct {
	state, replayProblem string
	place                int
}

func (s *spectator) begin(socket *socket) error {
	s.socket, s.feed = socket, s.relay.join(s.battleID)
	return s.follow(s.feed.start())
}

// resume carries on from where the crowd left off.
func (s *spectator) resume() {
	s.had = nil
	s.socket.conclude(s.follow(s.socket.flush()))
}

// follow goes on from a step's outcome. It returns nil once the socket has had its last
// message, and errHandedOver once the spectator is in the crowd.
func (s *spectator) follow(err error) error {
	for finished := false; !finished && err == nil; {
		finished, err = s.advance(s.feed.scene.Load())
	}
	if !errors.Is(err, errHandedOver) {
		s.relay.leave(s.feed)
	}
	return err
}

// advance sends what comes next, or waits until there may be something.
func (s *spectator) advance(now *scene) (finished bool, err error) {
	if err := s.checkAccess(now.battle); err != nil {
		return true, err
	}
	if err := s.describe(now); err != nil || s.next >= s.to {
		return true, err
	}
	if chunk := now.chunkWith(s.next); chunk != nil {
		return false, s.sendChunk(chunk)
	}
	switch b := now.battle; {
	case b.State == store.Failed:
		return true, s.socket.sendJSON(frame.FailedMessage{Type: "failed", Reason: b.Failure})
	case b.State == store.Cancelled:
		return true, s.socket.sendJSON(frame.FailedMessage{Type: "failed", Reason: "the battle was cancelled"})
	case b.State == store.Done && (s.next >= b.Result.Ticks || b.ReplayProblem != ""):
		return true, s.socket.sendJSON(frame.ResultMessage{Type: "result", Result: *s.view.Result(*b)})
	case b.State == store.Done && b.ReplayHash != "":
		return false, s.sendReplay(*b)
	case b.State != store.Done && s.next < now.frames():
		return false, s.catchUp(now)
	case !b.Ended() && s.view.Public() && s.form == nil && s.socket.line.raw != nil && s.feed.seat(s, now):
		return true, errHandedOver
	}
	select {
	case <-now.over:
		return false, nil
	case <-s.socket.ctx.Done():
		return true, errGone
	}
}

func (s *spectator) descriptionIsDue(now *scene, clock time.Time) bool {
	return now.standing() != s.told || clock.Sub(s.socket.lastWrite) >= keepAlive
}

func (s *spectator) description(now *scene) ([]byte, error) {
	return json.Marshal(frame.BattleMessage{Type: "battle", Battle: s.view.Describe(*now.battle, now.frames(), now.place)})
}

func (s *spectator) describe(now *scene) error {
	if !s.descriptionIsDue(now, time.Now()) {
		return nil
	}
	s.told = now.standing()
	text, err := s.description(now)
	if err != nil {
		return err
	}
	return s.socket.send(text)
}

func (s *spectator) sendChunk(c *chunk) error {
	frames := c.Frames[s.next-c.First : min(c.End(), s.to)-c.First]
	s.next, s.sequence = s.next+len(frames), c.Sequence
	if len(frames) < len(c.Frames) || !s.view.Public() || s.form != nil {
		return s.sendFrames(framesMessage(frames, s.view))
	}
	return s.socket.send(c.public().text)
}

// sendFrames sends a frames message in the form that the socket asked for.
func (s *spectator) sendFrames(text []byte) error {
	if s.form == nil {
		return s.socket.send(text)
	}
	messages, err := s.form.Recast(text)
	for _, message := range messages {
		if err := s.socket.send(message); err != nil {
			return err
		}
	}
	return err
}

// catchUp sends one chunk from the stream. One that is not there has been lost with NATS and
// will be published again, or is waited out until the battle has its replay.
func (s *spectator) catchUp(now *scene) error {
	stored, err := s.relay.Bus.ChunkWith(s.socket.ctx, s.battleID, s.next, s.sequence)
	if stored != nil {
		return s.sendChunk(newChunk(stored))
	}
	if err != nil && !errors.Is(err, bus.ErrUnavailable) {
		return err
	}
	select {
	case <-now.over:
	case <-time.After(quietTime):
	case <-s.socket.ctx.Done():
		return errGone
	}
	return nil
}

// sendReplay sends all the frames still wanted, as the engine makes them from the replay.
// It returns early if the spectator may no longer see the same, and its caller then starts again.
func (s *spectator) sendReplay(b store.Battle) error {
	view := s.view
	file, err := s.relay.routes.Gate.Replay(s.socket.ctx, b, view)
	if err != nil {
		return err
	}
	player, err := replay.Open(file)
	if err == nil {
		// A seek takes no turn, since a long one would stall every other replay.
		err = player.Skip(s.next)
	}
	var text []byte
	for end := min(s.to, b.Result.Ticks); err == nil && s.next < end; {
		if err := s.checkAccess(s.feed.scene.Load().battle); err != nil || !s.view.SeesTheSame(view) {
			return err
		}
		if text, err = s.replayMessage(player, end, text[:0]); err == nil {
			err = s.sendFrames(text)
		}
	}
	if err != nil {
		return fmt.Errorf("replay battle %s: %w", b.ID, err)
	}
	return nil
}

// replayMessage appends a message of the next frames, up to end.
func (s *spectator) replayMessage(player *replay.Player, end int, text []byte) ([]byte, error) {
	s.relay.replayTurns <- struct{}{}
	defer func() { <-s.relay.replayTurns }()
	var f frame.Frame
	for text = append(text, framesOpening...); s.next < end && len(text) < replayMessageBytes; s.next++ {
		err := player.Next(&f)
		if err == nil {
			text, err = f.AppendJSON(text)
		}
		if err != nil {
			return nil, err
		}
		text = append(text, ',')
	}
	return append(text[:len(text)-1], framesClosing...), nil
}
