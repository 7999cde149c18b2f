package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

// Member is a room's socket, read in the background as a page would. It answers pings, plays each
// tick on a mirror of the battle, and fails the test if a checksum differs.
type Member struct {
	t    testing.TB
	conn *websocket.Conn

	mu     sync.Mutex
	seen   Seen
	hands  Hands
	lastID int
	// sent is the seq after the inputs sent so far.
	sent int
}

// Hands choose a seat's input, as a driver at a keyboard would.
type Hands func(seen *Seen, seat int) drive.Input

// Seen is all that has come on a room's socket.
type Seen struct {
	Room  room.Room
	Lines []room.Line
	// Mirror is the battle after the latest tick, or in fog what the side knows of it.
	Mirror    *referee.Referee
	Battle    int
	Seats     []int
	Snapshots int
	Clock     room.Clock
	// Ticks and Sensed are by seq.
	Ticks       map[int]drive.Tick
	Sensed      map[int]room.Sensed
	Differences []room.DifferenceMessage
	Messages    [][]byte
	Closed      *websocket.CloseError

	answers map[int]room.AnswerMessage
}

// Seq is that of the next tick, or -1 before any snapshot.
func (s *Seen) Seq() int {
	if s.Mirror == nil {
		return -1
	}
	return s.Mirror.World().TotalTicks
}

// OpenRoom makes a room, and returns its id.
func (c *Client) OpenRoom(settings JSON) string {
	c.t.Helper()
	var listing room.Listing
	c.Call(http.MethodPost, "/api/v1/rooms", settings).Decode(http.StatusCreated, &listing)
	return listing.ID
}

// Join opens a room's socket, and waits for the room or for the socket's end.
func (c *Client) Join(roomID string) *Member {
	c.t.Helper()
	m := &Member{t: c.t, conn: c.Open("/ws/rooms/" + roomID).conn}
	m.seen = Seen{Ticks: map[int]drive.Tick{}, Sensed: map[int]room.Sensed{}, answers: map[int]room.AnswerMessage{}}
	var reading sync.WaitGroup
	reading.Go(m.read)
	c.t.Cleanup(func() {
		m.Drop()
		reading.Wait()
	})
	m.Until("the room comes", func(s *Seen) bool { return s.Room.ID != "" || s.Closed != nil })
	return m
}

// Drop ends the socket with no close message.
func (m *Member) Drop() { _ = m.conn.Close() }

func (m *Member) read() {
	for ended := false; !ended; {
		_, text, err := m.conn.ReadMessage()
		m.mu.Lock()
		ended = err != nil
		if ended {
			m.seen.Closed = &websocket.CloseError{Code: websocket.CloseAbnormalClosure}
			errors.As(err, &m.seen.Closed)
		} else if err := m.receive(text); err != nil {
			m.t.Errorf("%v, in %.200s", err, text)
		}
		m.mu.Unlock()
	}
}

func (m *Member) receive(text []byte) error {
	var message struct {
		room.TicksMessage
		Room     room.Room
		Lines    []room.Line
		Snapshot []byte
		Seats    []int
		Fields   []string
		ID       int
		Reason   string
		At       float64
	}
	err := json.Unmarshal(text, &message)
	s := &m.seen
	s.Messages = append(s.Messages, text)
	switch message.Type {
	case "room":
		s.Room = message.Room
	case "lines":
		s.Lines = append(s.Lines, message.Lines...)
	case "done", "refused":
		s.answers[message.ID] = room.AnswerMessage{Type: message.Type, Reason: message.Reason}
	case "difference":
		s.Differences = append(s.Differences, room.DifferenceMessage{Seq: message.Seq, Fields: message.Fields})
	case "ping":
		m.write(room.Request{Type: "pong", At: message.At})
	case "snapshot":
		s.Mirror, err = referee.Restore(message.Snapshot)
		s.Battle = message.Battle
		s.Snapshots++
		s.Seats = message.Seats
		s.Clock = message.Clock
		m.sent = message.Clock.Acked
		m.steer()
	case "ticks":
		err = m.play(&message.TicksMessage)
		m.steer()
	}
	return err
}

func (m *Member) play(message *room.TicksMessage) (err error) {
	s := &m.seen
	s.Clock = message.Clock
	if message.Seq != s.Seq() {
		m.write(room.Request{Type: "resync"})
		return nil
	}
	for _, encoded := range message.Ticks {
		tick, err := drive.DecodeTick(encoded)
		if err == nil {
			err = tick.Play(s.Mirror)
		}
		s.Ticks[tick.Seq] = tick
		if err != nil {
			return fmt.Errorf("tick %d: %w", tick.Seq, err)
		}
	}
	for i, sensed := range message.Sensed {
		s.Sensed[message.Seq+i] = sensed
		s.Mirror, err = referee.Restore(sensed.Snapshot)
		if err != nil {
			return err
		}
	}
	return nil
}

// steer sends the inputs that are due, as a client in lockstep does.
func (m *Member) steer() {
	s := &m.seen
	from, end := max(m.sent, s.Seq()), s.Seq()+s.Room.Settings.Delay+1
	if m.hands == nil || s.Mirror == nil || from >= end {
		return
	}
	for _, seat := range s.Seats {
		request := room.Request{Type: "inputs", Battle: s.Room.Battle.Number, Seat: seat, Seq: from}
		for range end - from {
			request.Inputs = append(request.Inputs, m.hands(s, seat))
		}
		m.write(request)
	}
	m.sent = end
}

// write ignores a failure: the reader notices a socket that has ended.
func (m *Member) write(message any) { _ = m.conn.WriteJSON(message) }

// Send writes a message as JSON.
func (m *Member) Send(message any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.write(message)
}

// Drive has hands send the inputs from now on. With nil, none are sent.
func (m *Member) Drive(hands Hands) *Member {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hands = hands
	return m
}

// Until waits for a condition. Nothing is received while it is being tried, so it may also copy what it needs.
func (m *Member) Until(what string, holds func(*Seen) bool) {
	m.t.Helper()
	Eventually(m.t, what, func() bool {
		m.mu.Lock()
		defer m.mu.Unlock()
		held := holds(&m.seen)
		if !held && m.seen.Closed != nil {
			m.t.Fatalf("the socket ended with %v before %s", m.seen.Closed, what)
		}
		return held
	})
}

// Room returns the room as it was last described.
func (m *Member) Room() (r room.Room) {
	m.Until("", func(s *Seen) bool { r = s.Room; return true })
	return r
}

// End waits for the socket's end, and returns all that it saw.
func (m *Member) End() *Seen {
	m.t.Helper()
	m.Until("the socket ends", func(s *Seen) bool { return s.Closed != nil })
	return &m.seen
}

// Try makes a request about the lobby, and returns the reason if it is refused.
func (m *Member) Try(request room.Request) (refusal string) {
	m.t.Helper()
	m.lastID++
	request.ID = m.lastID
	m.Send(request)
	m.Until(request.Type+" is answered", func(s *Seen) bool {
		refusal = s.answers[request.ID].Reason
		return s.answers[request.ID].Type != ""
	})
	return refusal
}

// Do makes requests that must succeed.
func (m *Member) Do(requests ...room.Request) {
	m.t.Helper()
	for _, request := range requests {
		if refusal := m.Try(request); refusal != "" {
			m.t.Fatalf("%s was refused: %s", request.Type, refusal)
		}
	}
}

// Finish waits until the room's battle of some number has ended, and returns it.
func (m *Member) Finish(number int) (b room.Battle) {
	m.t.Helper()
	m.Until("the battle ends", func(s *Seen) bool {
		if s.Room.Battle != nil {
			b = *s.Room.Battle
		}
		return b.Number == number && b.State != "queued" && b.State != "running"
	})
	return b
}
