package e2e

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// Socket is any WebSocket of a gateway, read a message at a time.
type Socket struct {
	// CloseCode is set once the socket has ended: 1006 if it sent no close message.
	CloseCode int

	conn *websocket.Conn
	t    testing.TB
}

// Dial opens a socket. If the gateway refuses, it returns none, and the answer says why.
func (c *Client) Dial(path string) (*Socket, Answer) {
	c.t.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(c.URL, "http")+path, c.Header)
	if response == nil {
		c.t.Fatal(err)
		return nil, Answer{}
	}
	defer response.Body.Close()
	answer := Answer{Status: response.StatusCode, Header: response.Header, t: c.t}
	if err != nil {
		return nil, answer
	}
	s := &Socket{conn: conn, t: c.t}
	c.t.Cleanup(s.Close)
	return s, answer
}

// Open is Dial for a socket that must open.
func (c *Client) Open(path string) *Socket {
	c.t.Helper()
	s, answer := c.Dial(path)
	answer.Decode(http.StatusSwitchingProtocols, nil)
	return s
}

// Next returns the next message, or nil once the socket has ended.
func (s *Socket) Next() []byte {
	_ = s.conn.SetReadDeadline(time.Now().Add(Patience))
	_, text, err := s.conn.ReadMessage()
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		s.CloseCode = closed.Code
	} else if err != nil {
		s.CloseCode = websocket.CloseAbnormalClosure
	}
	if err != nil {
		return nil
	}
	return text
}

// Rest returns every message up to the socket's end.
func (s *Socket) Rest() (messages [][]byte) {
	s.t.Helper()
	deadline := time.Now().Add(Patience)
	for text := s.Next(); text != nil; text = s.Next() {
		messages = append(messages, text)
		if time.Now().After(deadline) {
			s.t.Fatal("the socket did not end")
		}
	}
	return messages
}

// Send writes a message as JSON.
func (s *Socket) Send(message any) {
	s.t.Helper()
	check(s.t, s.conn.WriteJSON(message))
}

// Close drops the socket.
func (s *Socket) Close() { _ = s.conn.Close() }
