//go:build linux

package chaos_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/test/e2e"
)

// spectator follows a battle as the viewer does: when its socket ends, it resumes at the next
// seq through another gateway. Every frame must be the undisturbed run's next, byte for byte.
type spectator struct {
	*run
	bout  *bout
	delay time.Duration
	next  int
	// got has the digests of a room's frames, which are judged at the end.
	got []uint64
}

// tinyWindow makes sockets whose kernel buffer cannot hide that nobody reads them.
var tinyWindow = net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
	return socket.Control(
		func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096) },
	)
}}

func (s *spectator) watch() error {
	for pause := s.delay; s.pause(pause) == nil; pause = retryPause {
		if conn, err := s.dial(s.nextDoor(), &net.Dialer{}); err == nil {
			if ended, err := s.read(conn); ended || err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *spectator) dial(door *e2e.Client, network *net.Dialer) (*websocket.Conn, error) {
	address := fmt.Sprintf(
		"ws%s/ws/watch/%s?from=%d",
		strings.TrimPrefix(door.URL, "http"),
		s.bout.link.Load().WatchToken,
		s.next,
	)
	conn, response, err := (&websocket.Dialer{NetDialContext: network.DialContext}).DialContext(
		s.t.Context(),
		address,
		nil,
	)
	if err != nil {
		return nil, err
	}
	s.sockets.Add(1)
	return conn, response.Body.Close()
}

// read takes a socket's messages, and reports whether they got to the battle's end.
func (s *spectator) read(conn *websocket.Conn) (ended bool, err error) {
	defer conn.Close()
	defer context.AfterFunc(s.t.Context(), func() { _ = conn.Close() })()
	for {
		_, text, err := conn.ReadMessage()
		if websocket.IsUnexpectedCloseError(
			err,
			websocket.CloseAbnormalClosure,
			frame.CloseRestarting,
			frame.CloseTryLater,
		) {
			return false, fmt.Errorf("at frame %d a spectator was not told to try again: %w", s.next, err)
		}
		if err != nil {
			break
		}
		if ended, err := s.take(text); ended || err != nil {
			return ended, err
		}
	}
	return false, nil
}

func (s *spectator) take(text []byte) (ended bool, err error) {
	var message struct {
		Type, Reason string
		Frames       []json.RawMessage
		Result       *frame.Result
	}
	if err := json.Unmarshal(text, &message); err != nil {
		return false, err
	}
	want := s.bout.want.frames
	for _, f := range message.Frames {
		if s.bout.driver != nil {
			s.got = append(s.got, digest(f))
		} else if s.next >= len(want) || digest(f) != want[s.next] {
			return false, fmt.Errorf("in place of frame %d of %d, a spectator got %.300s", s.next, len(want), f)
		}
		s.next++
	}
	s.frames.Add(int64(len(message.Frames)))
	for seen := s.bout.seen.Load(); seen < int64(s.next); seen = s.bout.seen.Load() {
		s.bout.seen.CompareAndSwap(seen, int64(s.next))
	}
	switch {
	case message.Type == "result" && s.bout.driver != nil:
		return true, s.judgeRoom(s.bout, s.got, message.Result)
	case message.Type == "result" && s.next < len(want):
		return true, fmt.Errorf("a spectator got the result after only %d of %d frames", s.next, len(want))
	case message.Type == "result" || message.Type == "failed":
		return true, s.bout.judge(message.Result, message.Reason)
	}
	return false, nil
}
