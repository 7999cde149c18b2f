package watch

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/gateway/form"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/internal/fair"
	"github.com/gunheat/gunheat/store"
)

const (
	// A spectator's own message of a chunk takes chunkCopies times its size, with the chunk itself.
	// Up to freeChunkBytes it is not counted, since a socket's buffer takes it at once.
	chunkCopies    = 3
	freeChunkBytes = 32 << 10
	// freeResultBytes is above the result of a 35-round melee of ten.
	freeResultBytes = 96 << 10
)

// spectator is a cursor into a battle's frames. Wherever it stands, it takes the next ones from
// the feed, the stream or the replay, and it has no queue that could grow.
type spectator struct {
	relay    *Relay
	battleID string
	// resultBytes is the size of the result that the battle had when the spectator came.
	resultBytes int
	ownerID     string
	view        access.View
	socket      *socket.Socket
	feed        *feed
	// next is the seq to send next, and to the one before which to stop.
	next, to int
	// sequence is the place in the stream of the last chunk sent.
	sequence uint64
	// toldFirst is the oldest stored frame, as the spectator was last told.
	toldFirst int
	// told is the status in the latest description that was sent.
	told status
	// sent is the latest snapshot of which the spectator has had everything, while they are in the fanout.
	sent *snapshot

	// The visitor was let in by watchToken, and that was last checked at checkedAt.
	visitor    *access.Visitor
	watchToken string
	checkedAt  time.Time
	// rechecked holds what a check in the background found, until checkAccess acts on it.
	rechecked atomic.Pointer[recheck]
	// form is nil for plain frames.
	form *form.Form
}

// status is the part of a battle's description for whose change it is sent again.
type status struct {
	state, replayProblem string
	place                int
	catchUp              catchUp
}

func (s *spectator) begin(opened *socket.Socket) error {
	s.socket = opened
	if s.resultBytes > freeResultBytes {
		// The feed has the result in memory for as long as the socket is open.
		memory, err := access.Await(opened.Context(), s.relay.gate.Pools.Answers, chunkCopies*int64(s.resultBytes))
		if err != nil {
			return err
		}
		context.AfterFunc(opened.Context(), memory.Release)
	}
	s.feed = s.relay.subscribe(s.battleID, s.ownerID)
	return s.follow(s.feed.start())
}

// resume carries on from where the fanout left off.
func (s *spectator) resume() {
	s.sent = nil
	s.socket.Conclude(s.follow(s.socket.Flush()))
}

// follow sends frames, unless it is given the error of an earlier step. It returns nil once the socket
// has had its last message, and ErrHandedOver once the spectator is in the fanout.
func (s *spectator) follow(err error) error {
	for finished := false; !finished && err == nil; {
		finished, err = s.advance(s.feed.snapshot.Load())
	}
	if !errors.Is(err, socket.ErrHandedOver) {
		s.relay.unsubscribe(s.feed)
	}
	return err
}

// advance sends what comes next, or waits until there may be something.
func (s *spectator) advance(latest *snapshot) (finished bool, err error) {
	if err := s.checkAccess(latest.battle); err != nil {
		return true, err
	}
	if err := s.describe(latest); err != nil || s.next >= s.to {
		return true, err
	}
	if chunk := latest.chunkWith(s.next); chunk != nil {
		return false, s.sendRecent(chunk)
	}
	b := latest.battle
	switch {
	case b.State == store.Failed:
		return true, s.socket.SendJSON(frame.FailedMessage{Type: "failed", Reason: b.Failure})
	case b.State == store.Cancelled:
		return true, s.socket.SendJSON(frame.FailedMessage{Type: "failed", Reason: "the battle was cancelled"})
	case b.State == store.Done && (s.next >= b.Result.Ticks || b.ReplayProblem != ""):
		return true, s.socket.SendJSON(frame.ResultMessage{Type: "result", Result: *s.view.Result(*b)})
	case b.State == store.Done && b.ReplayHash != "":
		return false, s.sendReplay(*b)
	case b.State != store.Done && s.next < latest.frames():
		return false, s.catchUp(latest)
	case !b.Ended() && s.getsPublicMessages() && s.socket.TakesOffers() && s.feed.joinFanout(s, latest):
		return true, socket.ErrHandedOver
	}
	select {
	case <-latest.replaced:
		return false, nil
	case <-s.socket.Context().Done():
		return true, socket.ErrGone
	}
}

// getsPublicMessages reports whether the spectator gets each chunk as everyone else does, byte for byte.
func (s *spectator) getsPublicMessages() bool {
	return s.view.Public() && s.form == nil
}

// descriptionIsDue also holds for a socket that has been silent for long, which the description keeps alive.
func (s *spectator) descriptionIsDue(latest *snapshot, now time.Time) bool {
	return latest.status() != s.told || now.Sub(s.socket.LastWrite()) >= socket.KeepAlive
}

func (s *spectator) description(latest *snapshot) ([]byte, error) {
	described := s.view.Describe(*latest.battle, latest.frames(), latest.place)
	described.CatchingUp = latest.catchUp.waiting
	described.CaughtUp = latest.catchUp.percent
	return json.Marshal(frame.BattleMessage{Type: "battle", Battle: described})
}

func (s *spectator) describe(latest *snapshot) error {
	if !s.descriptionIsDue(latest, time.Now()) {
		return nil
	}
	s.told = latest.status()
	text, err := s.description(latest)
	if err != nil {
		return err
	}
	return s.socket.Send(text)
}

// sendRecent sends one of the feed's chunks. A client that reads slowly keeps it in memory after the feed has moved on.
func (s *spectator) sendRecent(c *chunk) error {
	if c.Bytes() > freeChunkBytes {
		memory, err := s.reserve(chunkCopies * int64(c.Bytes()))
		if err != nil {
			return err
		}
		defer memory.Release()
	}
	return s.sendChunk(c)
}

func (s *spectator) reserve(bytes int64) (*fair.Claim, error) {
	return access.Await(s.socket.Context(), s.relay.gate.Pools.Memory, bytes)
}

// inTurn does a short piece of work when it is the spectator's turn, unless they have gone by then.
func (s *spectator) inTurn(work func() error) error {
	return s.relay.gate.Pools.Spectating.InTurn(s.socket.Context(), work)
}

func (s *spectator) sendChunk(c *chunk) error {
	frames := c.Frames[s.next-c.First : min(c.End(), s.to)-c.First]
	s.next += len(frames)
	s.sequence = c.Sequence
	if len(frames) < len(c.Frames) || !s.getsPublicMessages() {
		return s.sendFrames(framesMessage(frames, s.view))
	}
	return s.socket.Send(c.public().Text())
}

// sendFrames sends a frames message in the form that the socket asked for.
func (s *spectator) sendFrames(text []byte) error {
	if s.form == nil {
		return s.socket.Send(text)
	}
	var messages [][]byte
	err := s.inTurn(func() (err error) {
		messages, err = s.form.Recast(text)
		return err
	})
	for _, message := range messages {
		if err := s.socket.Send(message); err != nil {
			return err
		}
	}
	return err
}

// catchUp sends one chunk from the stream. If NATS has lost that chunk, it waits a while: either
// a worker publishes it again, or the battle ends and the frames come from its replay.
func (s *spectator) catchUp(latest *snapshot) error {
	memory, err := s.reserve(chunkCopies * bus.MaxChunkBytes)
	if err != nil {
		return err
	}
	defer memory.Release()
	stored, err := s.relay.bus.ChunkWith(s.socket.Context(), s.battleID, s.next, s.sequence)
	if stored != nil {
		memory.Shrink(chunkCopies * int64(stored.Bytes()))
		return s.sendChunk(newChunk(stored))
	}
	memory.Release()
	if err != nil && !errors.Is(err, bus.ErrUnavailable) {
		return err
	}
	if err := s.tellIfTrimmed(); err != nil {
		return err
	}
	// Each new chunk replaces the snapshot, and none of those brings back a frame that was trimmed.
	replaced := latest.replaced
	if s.next < s.toldFirst {
		replaced = nil
	}
	select {
	case <-replaced:
	case <-time.After(quietTime):
	case <-s.socket.Context().Done():
		return socket.ErrGone
	}
	return nil
}

// tellIfTrimmed says where the stored frames begin, if that is past the spectator's next one.
func (s *spectator) tellIfTrimmed() error {
	oldest, err := s.relay.bus.FirstChunk(s.socket.Context(), s.battleID)
	if err != nil && !errors.Is(err, bus.ErrUnavailable) {
		return err
	}
	if oldest == nil || oldest.First <= s.next || oldest.First == s.toldFirst {
		return nil
	}
	s.toldFirst = oldest.First
	return s.socket.SendJSON(frame.TrimmedMessage{Type: "trimmed", First: oldest.First})
}
