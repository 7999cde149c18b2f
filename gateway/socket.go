package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
)

const (
	// sendBufferBytes is all that a spectator who stops reading can cost.
	sendBufferBytes = 64 << 10
	// maxIncomingBytes holds the longest message for a bot, with every character escaped.
	maxIncomingBytes = 32 << 10
)

var (
	errStalled = errors.New("the client has stopped reading")
	errGone    = errors.New("the client has gone")
)

// socket is a WebSocket that one goroutine writes to.
type socket struct {
	conn *websocket.Conn
	// ctx ends when the client goes, or the gateway stops.
	ctx          context.Context
	end          context.CancelFunc
	stallTimeout time.Duration
	lastWrite    time.Time
	// release undoes the arrangement to close the socket when the gateway stops.
	release func() bool
}

// openSocket passes the client's messages to incoming, unless that is nil.
func openSocket(gateway context.Context, conn *websocket.Conn, stallTimeout time.Duration, incoming chan<- []byte) *socket {
	if tcp, ok := conn.NetConn().(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes)
	}
	ctx, gone := context.WithCancel(gateway)
	s := &socket{conn: conn, ctx: ctx, end: gone, stallTimeout: stallTimeout}
	// A write that is stuck must not hold up the gateway's exit.
	s.release = context.AfterFunc(gateway, func() {
		s.sayGoodbye(frame.CloseRestarting, "this gateway is stopping", time.Second)
		_ = conn.Close()
	})
	conn.SetReadLimit(maxIncomingBytes)
	go func() {
		defer gone()
		// Reading also answers pings and closes.
		for {
			_, text, err := conn.ReadMessage()
			if err != nil {
				return
			}
			if incoming != nil {
				select {
				case incoming <- text:
				case <-ctx.Done():
				}
			}
		}
	}()
	return s
}

func (s *socket) sendJSON(message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return s.send(text)
}

func (s *socket) send(text []byte) error {
	s.beginWrite()
	return writeError(s.conn.WriteMessage(websocket.TextMessage, text))
}

func (s *socket) sendPrepared(message *websocket.PreparedMessage) error {
	s.beginWrite()
	return writeError(s.conn.WritePreparedMessage(message))
}

func (s *socket) beginWrite() {
	s.lastWrite = time.Now()
	_ = s.conn.SetWriteDeadline(s.lastWrite.Add(s.stallTimeout))
}

func writeError(err error) error {
	switch {
	case err == nil:
		return nil
	case os.IsTimeout(err):
		return errStalled
	}
	return errGone
}

func (s *socket) sayGoodbye(code int, reason string, patience time.Duration) {
	_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason), time.Now().Add(patience))
}

// close ends the socket. CloseAbnormalClosure ends it without a word.
func (s *socket) close(code int, reason string) {
	if code != websocket.CloseAbnormalClosure {
		s.sayGoodbye(code, reason, s.stallTimeout)
		// Closing before the client's answer could reset the connection, and lose what it has yet to read.
		select {
		case <-s.ctx.Done():
		case <-time.After(s.stallTimeout):
		}
	}
	s.release()
	s.end()
	_ = s.conn.Close()
}
