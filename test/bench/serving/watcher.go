//go:build linux

package serving

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

const dialsAtOnce = 32

var seqField = []byte(`{"seq":`)

// watchers are spectators who do as little as they can, while still proving that they miss no frame.
type watchers struct {
	t       testing.TB
	mu      sync.Mutex
	conns   []*websocket.Conn
	reading sync.WaitGroup
	leaving atomic.Bool
	// frames counts those that all have received, and dropped the sockets that broke or skipped some.
	frames, dropped atomic.Int64
}

func newWatchers(t testing.TB) *watchers {
	w := &watchers{t: t}
	t.Cleanup(w.leave)
	return w
}

// messageFunc is given a message of frames, which it must not keep.
type messageFunc func(message []byte, first, count int)

// add opens sockets at a seq. Unless it is nil, see gets the first one's messages.
func (w *watchers) add(count int, server, token string, from int, see messageFunc) {
	address := fmt.Sprintf("ws%s/ws/watch/%s?from=%d", strings.TrimPrefix(server, "http"), token, from)
	var dialing errgroup.Group
	dialing.SetLimit(dialsAtOnce)
	for range count {
		its := see
		dialing.Go(func() error { return w.open(address, from, its) })
		see = nil
	}
	check(w.t, dialing.Wait())
}

func (w *watchers) open(address string, from int, see messageFunc) error {
	conn, response, err := websocket.DefaultDialer.DialContext(w.t.Context(), address, nil)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.conns = append(w.conns, conn)
	w.reading.Go(func() {
		err := w.read(conn, from, see)
		if !w.leaving.Load() && !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			w.dropped.Add(1)
		}
	})
	return response.Body.Close()
}

func (w *watchers) read(conn *websocket.Conn, next int, see messageFunc) error {
	for text := new(bytes.Buffer); ; text.Reset() {
		_, message, err := conn.NextReader()
		if err == nil {
			_, err = text.ReadFrom(message)
		}
		if err != nil {
			return err
		}
		first := next
		for _, rest, found := bytes.Cut(text.Bytes(), seqField); found; _, rest, found = bytes.Cut(rest, seqField) {
			if digits, _, _ := bytes.Cut(rest, []byte(",")); string(digits) != strconv.Itoa(next) {
				return errors.New("a frame is out of order")
			}
			next++
		}
		if see != nil && next > first {
			see(text.Bytes(), first, next-first)
		}
		w.frames.Add(int64(next - first))
	}
}

// leave closes every socket, and returns once no more is seen.
func (w *watchers) leave() {
	w.leaving.Store(true)
	for _, conn := range w.conns {
		_ = conn.Close()
	}
	w.conns = nil
	w.reading.Wait()
}
