package socket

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
	// KeepAlive is the longest that a session may leave its socket silent. Browsers cannot see pings,
	// so it must send a message.
	KeepAlive = 10 * time.Second

	// maxIncomingBytes holds the longest message for a bot, with every character escaped.
	maxIncomingBytes = 32 << 10
	// maxReasonBytes is the longest reason that fits a close frame. It must be UTF-8.
	maxReasonBytes = 123
)

var (
	// ErrGone ends a session whose client has disconnected.
	ErrGone = errors.New("the client has gone")
	// ErrHandedOver is returned by a session that goes on in another goroutine, which will call Conclude.
	ErrHandedOver = errors.New("the socket has been handed over")

	errStalled = errors.New("the client has stopped reading")
)

// Socket is a WebSocket. Only one goroutine at a time may write to it.
type Socket struct {
	conn *websocket.Conn
	// tcp is the connection under conn.
	tcp          *nonblockingConn
	ctx          context.Context
	cancel       context.CancelFunc
	stallTimeout time.Duration
	lastWrite    time.Time
	// stopWatchingServer cancels the arrangement to close the socket when the server stops.
	stopWatchingServer func() bool
	conclude           func(error)
}

// open starts reading from a connection. It passes the client's messages to incoming, unless that is nil.
func open(server context.Context, conn *websocket.Conn, stallTimeout time.Duration, incoming chan<- []byte) *Socket {
	s := &Socket{conn: conn, tcp: conn.NetConn().(*nonblockingConn), stallTimeout: stallTimeout}
	s.ctx, s.cancel = context.WithCancel(server)
	// A write that is stuck must not hold up the gateway's exit.
	s.stopWatchingServer = context.AfterFunc(server, func() {
		s.sendClose(frame.CloseRestarting, "this gateway is stopping", time.Second)
		_ = conn.Close()
	})
	conn.SetReadLimit(maxIncomingBytes)
	// The library's own handler gives up after a second, and so would drop a client that is only behind.
	conn.SetPingHandler(func(data string) error {
		_ = conn.WriteControl(websocket.PongMessage, []byte(data), time.Now().Add(stallTimeout))
		return nil
	})
	go s.read(incoming)
	return s
}

// read runs until the client goes. The library answers pings and closes only while something reads.
func (s *Socket) read(incoming chan<- []byte) {
	// A session that has been handed over may not notice for a while, so the connection is closed here.
	defer s.conn.Close()
	defer s.cancel()
	s.tcp.awaitInput()
	for {
		_, text, err := s.conn.ReadMessage()
		if err != nil {
			return
		}
		if incoming == nil {
			continue
		}
		select {
		case incoming <- text:
		case <-s.ctx.Done():
		}
	}
}

// Context ends when the client goes, or the server stops.
func (s *Socket) Context() context.Context { return s.ctx }

// LastWrite is when the latest message was sent or taken as an offer.
func (s *Socket) LastWrite() time.Time { return s.lastWrite }

// SendJSON encodes a message and sends it.
func (s *Socket) SendJSON(message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return s.Send(text)
}

// Send sends a text message. It waits for a slow client, up to the stall timeout.
func (s *Socket) Send(text []byte) error {
	s.lastWrite = time.Now()
	_ = s.conn.SetWriteDeadline(s.lastWrite.Add(s.stallTimeout))
	return writeError(s.conn.WriteMessage(websocket.TextMessage, text))
}

// TakesOffers reports whether Offer can be called on this socket.
func (s *Socket) TakesOffers() bool { return s.tcp.raw != nil }

// Offer tries to send a message without waiting. If the socket is busy, the message is not taken.
// If it is taken but not sent whole, the caller must Flush. now saves reading the time for every socket.
func (s *Socket) Offer(message Prepared, now time.Time) (taken, sent bool) {
	taken, sent = s.tcp.offer(message.framed)
	if taken {
		s.lastWrite = now
	}
	return taken, sent
}

// Flush waits until the rest of an offer has been sent, up to the stall timeout.
func (s *Socket) Flush() error {
	_ = s.tcp.SetWriteDeadline(time.Now().Add(s.stallTimeout))
	_, err := s.tcp.Write(nil)
	return writeError(err)
}

func writeError(err error) error {
	switch {
	case err == nil:
		return nil
	case os.IsTimeout(err):
		return errStalled
	}
	return ErrGone
}

// Conclude closes the socket with the code for what its session returned. It ignores ErrHandedOver.
func (s *Socket) Conclude(err error) {
	if !errors.Is(err, ErrHandedOver) {
		s.conclude(err)
	}
}

func (s *Socket) sendClose(code int, reason string, patience time.Duration) {
	reason = strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")
	_ = s.conn.WriteControl(
		websocket.CloseMessage,
		websocket.FormatCloseMessage(code, reason),
		time.Now().Add(patience),
	)
}

// close ends the socket. With CloseAbnormalClosure, it sends no close frame.
func (s *Socket) close(code int, reason string) {
	if code != websocket.CloseAbnormalClosure {
		s.sendClose(code, reason, s.stallTimeout)
		// Closing before the client's answer could reset the connection, and lose what it has yet to read.
		select {
		case <-s.ctx.Done():
		case <-time.After(s.stallTimeout):
		}
	}
	s.stopWatchingServer()
	s.cancel()
	_ = s.conn.Close()
}
