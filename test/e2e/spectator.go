package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
)

// Spectator reads a watch socket, only when asked to, and checks that no frame is missed or repeated.
type Spectator struct {
	// Battle is the latest description.
	Battle frame.Battle
	// Frames are as they were sent, and Next is the seq after them.
	Frames []json.RawMessage
	Next   int
	Result *frame.Result
	// First is from the latest "trimmed" message.
	First int
	// Failure is the reason in a "failed" message.
	Failure string
	// CloseCode is set once the socket has ended: 1006 if it sent no close message.
	CloseCode int

	client *Client
	token  string
	conn   *websocket.Conn
}

// Watch opens a socket on a battle from its first frame.
func (c *Client) Watch(token string) *Spectator {
	c.t.Helper()
	return c.WatchFrom(token, 0, "")
}

// WatchFrom opens a socket from a seq, with more of a query, such as "&to=10".
func (c *Client) WatchFrom(token string, from int, more string) *Spectator {
	c.t.Helper()
	s := &Spectator{Next: from, token: token}
	c.t.Cleanup(s.Close)
	check(c.t, s.dial(c, more))
	return s
}

// Resume opens a new socket, through any gateway, at the next seq.
func (s *Spectator) Resume(c *Client) error {
	s.Close()
	return s.dial(c, "")
}

func (s *Spectator) dial(c *Client, more string) error {
	address := fmt.Sprintf("ws%s/ws/watch/%s?from=%d%s", strings.TrimPrefix(c.URL, "http"), s.token, s.Next, more)
	conn, response, err := websocket.DefaultDialer.Dial(address, c.Header)
	if err != nil {
		return err
	}
	s.client = c
	s.conn = conn
	s.CloseCode = 0
	return response.Body.Close()
}

// Close drops the socket.
func (s *Spectator) Close() {
	if s.conn != nil {
		_ = s.conn.Close()
	}
}

// receive reads one message, or the end of the socket. An error means that the gateway broke the protocol.
func (s *Spectator) receive() error {
	_ = s.conn.SetReadDeadline(time.Now().Add(Patience))
	_, text, err := s.conn.ReadMessage()
	if err != nil {
		s.CloseCode = websocket.CloseAbnormalClosure
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			s.CloseCode = closed.Code
		}
		s.Close()
		return nil
	}
	message := struct {
		Battle *frame.Battle
		Frames []json.RawMessage
		Result **frame.Result
		Reason *string
		First  *int
	}{Result: &s.Result, Reason: &s.Failure, First: &s.First}
	if err := json.Unmarshal(text, &message); err != nil {
		return fmt.Errorf("%w in %.200s", err, text)
	}
	if message.Battle != nil {
		s.Battle = *message.Battle
	}
	for _, text := range message.Frames {
		var f struct{ Seq int }
		if err := json.Unmarshal(text, &f); err != nil || f.Seq != s.Next {
			return fmt.Errorf("wanted frame %d, and got %.100s", s.Next, text)
		}
		s.Frames = append(s.Frames, text)
		s.Next++
	}
	return nil
}

// Until reads until a condition holds, and fails the test if the socket ends first.
func (s *Spectator) Until(holds func() bool) *Spectator {
	t := s.client.t
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); check(t, s.receive()) {
		if s.CloseCode != 0 || time.Now().After(deadline) {
			t.Fatalf(
				"the socket got no further than frame %d; close code %d, failure %q",
				s.Next,
				s.CloseCode,
				s.Failure,
			)
		}
	}
	return s
}

// UntilFrame reads until the frame seq has come.
func (s *Spectator) UntilFrame(seq int) *Spectator {
	s.client.t.Helper()
	return s.Until(func() bool { return s.Next > seq })
}

// ToEnd reads until the socket ends.
func (s *Spectator) ToEnd() *Spectator {
	s.client.t.Helper()
	return s.Until(func() bool { return s.CloseCode != 0 })
}
