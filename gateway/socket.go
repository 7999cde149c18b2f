package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
)

const (
	// sendBufferBytes is all that a spectator who stops reading can cost.
	sendBufferBytes = 64 << 10
	// maxIncomingBytes holds the longest message for a bot, with every character escaped.
	maxIncomingBytes = 32 << 10
	// maxReasonBytes is what a close frame has room for. It must be UTF-8.
	maxReasonBytes = 123
)

var (
	errStalled = errors.New("the client has stopped reading")
	errGone    = errors.New("the client has gone")
	// errHandedOver says that a session goes on without its goroutine, and will call conclude itself.
	errHandedOver = errors.New("the socket has been handed over")
)

// socket is a WebSocket that one goroutine at a time writes to.
type socket struct {
	conn *websocket.Conn
	line *line
	// ctx ends when the client goes, or the gateway stops.
	ctx          context.Context
	end          context.CancelFunc
	stallTimeout time.Duration
	lastWrite    time.Time
	// release undoes the arrangement to close the socket when the gateway stops.
	release func() bool
	// conclude takes what the session returned, and closes the socket accordingly.
	conclude func(error)
}

// openSocket passes the client's messages to incoming, unless that is nil.
func openSocket(gateway context.Context, conn *websocket.Conn, stallTimeout time.Duration, incoming chan<- []byte) *socket {
	ctx, gone := context.WithCancel(gateway)
	s := &socket{conn: conn, line: conn.NetConn().(*line), ctx: ctx, end: gone, stallTimeout: stallTimeout}
	// A write that is stuck must not hold up the gateway's exit.
	s.release = context.AfterFunc(gateway, func() {
		s.sayGoodbye(frame.CloseRestarting, "this gateway is stopping", time.Second)
		_ = conn.Close()
	})
	conn.SetReadLimit(maxIncomingBytes)
	// The library's own handler gives up after a second, and so would drop a client that is only behind.
	conn.SetPingHandler(func(data string) error {
		_ = conn.WriteControl(websocket.PongMessage, []byte(data), time.Now().Add(stallTimeout))
		return nil
	})
	go func() {
		// The crowd would notice only at its next scene.
		defer conn.Close()
		defer gone()
		s.line.awaitInput()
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
	s.lastWrite = time.Now()
	_ = s.conn.SetWriteDeadline(s.lastWrite.Add(s.stallTimeout))
	return writeError(s.conn.WriteMessage(websocket.TextMessage, text))
}

// offer is the line's. What it takes but does not send needs a flush.
func (s *socket) offer(framed []byte, clock time.Time) (taken, sent bool) {
	if taken, sent = s.line.offer(framed); taken {
		s.lastWrite = clock
	}
	return taken, sent
}

func (s *socket) flush() error {
	_ = s.line.SetWriteDeadline(time.Now().Add(s.stallTimeout))
	_, err := s.line.Write(nil)
	return writeError(err)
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
	reason = strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")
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
