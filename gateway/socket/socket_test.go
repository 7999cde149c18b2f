package socket

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
)

const patience = 2 * time.Minute

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// socketPair returns the two ends of a WebSocket on loopback.
func socketPair(t *testing.T) (*Socket, *websocket.Conn) {
	opened := make(chan *Socket, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := new(websocket.Upgrader).Upgrade(nonblockingResponse{w}, r, nil); err == nil {
			opened <- open(t.Context(), conn, patience, nil)
		}
	}))
	t.Cleanup(server.Close)
	client, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http"), nil)
	succeed(t, err)
	t.Cleanup(func() { _ = client.Close() })
	succeed(t, errors.Join(response.Body.Close(), client.SetReadDeadline(time.Now().Add(patience))))
	return <-opened, client
}

func expectMessage(t *testing.T, client *websocket.Conn, want []byte) {
	t.Helper()
	if _, got, err := client.ReadMessage(); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("got %d bytes and the error %v, want %d bytes", len(got), err, len(want))
	}
}

func TestFramedMessagesOfEveryLengthAreUnderstood(t *testing.T) {
	s, client := socketPair(t)
	for _, size := range []int{0, 125, 126, 65_535, 65_536} {
		text := bytes.Repeat([]byte("x"), size)
		go func() { _, _ = s.tcp.Write(Prepare(text).framed) }()
		expectMessage(t, client, text)
	}
}

// The library gives a pong one second, and then writes nothing more to the connection.
func TestClientThatPingsWhileItIsBehindLosesNothing(t *testing.T) {
	if !canWriteNow {
		t.Skip("sockets take no offers on this system")
	}
	s, client := socketPair(t)
	var answered atomic.Bool
	client.SetPongHandler(func(string) error { answered.Store(true); return nil })
	text := bytes.Repeat([]byte("0123456789"), 400_000)
	if taken, sent := s.Offer(Prepare(text), time.Now()); !taken || sent {
		t.Fatalf("a message far over the socket's buffer: taken %v, sent %v", taken, sent)
	}
	if taken, _ := s.Offer(Prepare([]byte("too soon")), time.Now()); taken {
		t.Fatal("a message was taken in the middle of another")
	}
	succeed(t, client.WriteControl(websocket.PingMessage, nil, time.Now().Add(patience)))
	time.Sleep(1200 * time.Millisecond)
	go func() {
		for s.Send([]byte("next")) == nil && !answered.Load() {
			time.Sleep(time.Millisecond)
		}
		_ = s.Send([]byte("next"))
		s.close(websocket.CloseAbnormalClosure, "")
	}()
	for expectMessage(t, client, text); !answered.Load(); {
		expectMessage(t, client, []byte("next"))
	}
}

// A close frame holds 123 bytes of UTF-8. Given more, the library sends none, and given other
// bytes, a client reports a broken connection, and tries again for ever.
func TestAnyReasonReachesTheClientWithItsCode(t *testing.T) {
	for _, reason := range []string{strings.Repeat("x", 123), strings.Repeat("x", 124), strings.Repeat("é", 100), "no field \xff\xfe"} {
		s, client := socketPair(t)
		s.stallTimeout = 10 * time.Second
		go s.close(frame.CloseBadRequest, reason)
		_, _, err := client.ReadMessage()
		closed, ok := errors.AsType[*websocket.CloseError](err)
		if !ok || closed.Code != frame.CloseBadRequest || !utf8.ValidString(closed.Text) ||
			!strings.HasPrefix(closed.Text, reason[:8]) {
			t.Errorf("the reason %q gave %v", reason, err)
		}
	}
}
