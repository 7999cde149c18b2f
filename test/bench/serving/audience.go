//go:build linux

package serving

import (
	"context"
	"encoding/binary"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sys/unix"

	"github.com/gunheat/gunheat/test/e2e"
)

// pace is the frames a second of every watched battle.
const pace = 30

// AudienceCost is what one of a battle's spectators costs.
type AudienceCost struct {
	// Serve is the CPU time of the whole server for a frame, and Bare that of only writing the same bytes.
	Serve, Bare time.Duration
	// Bytes is the greatest growth in the gateway's resident memory.
	Bytes int
	// Dropped counts the spectators whose socket broke or missed a frame.
	Dropped int
}

// Audience has spectators watch one live duel. It alternates between passes through serve and passes
// of bare writes, and returns the median time of each kind.
func Audience(
	ctx context.Context,
	program string,
	spectators, passes int,
	each time.Duration,
) (cost AudienceCost, err error) {
	err = try(ctx, patience+2*time.Duration(passes)*each, func(t testing.TB) {
		s := startServer(t, program)
		s.warm()
		user := s.Guest()
		floor, empty := newBareWriter(t, spectators), s.gateway.resident()
		var served, bare []time.Duration
		for range passes {
			run := s.broadcast(user, spectators, each)
			cost.Dropped += run.dropped
			cost.Bytes = max(cost.Bytes, (run.resident-empty)/spectators)
			served = append(served, run.perFrame)
			bare = append(bare, floor.repeat(run.messages))
		}
		cost.Serve, cost.Bare = quantile(served, 0.5), quantile(bare, 0.5)
	})
	return cost, err
}

// broadcastPass is what one pass through serve measured.
type broadcastPass struct {
	perFrame                  time.Duration
	frames, resident, dropped int
	// messages are those that each spectator got in the measured time.
	messages []message
}

type message struct {
	wire         []byte
	first, count int
}

func (s *server) broadcast(user *e2e.Client, spectators int, while time.Duration) (run broadcastPass) {
	// With the worker suspended, all are seated before the first frame.
	s.worker.signal(unix.SIGSTOP)
	defer s.worker.signal(unix.SIGCONT)
	link := user.Play(e2e.Duel(1, 100), pace)
	viewers := newWatchers(s.t)
	var next atomic.Int64
	var all []message
	viewers.add(spectators, s.URL, link.WatchToken, 0, func(text []byte, first, count int) {
		all = append(all, message{framed(text), first, count})
		next.Store(int64(first + count))
	})
	s.worker.signal(unix.SIGCONT)
	reach := func(seq int64) {
		until(s.t, "every spectator has had the frames", func() bool {
			return viewers.frames.Load() >= seq*int64(spectators) || viewers.dropped.Load() > 0
		})
	}
	reach(pace / 2)

	first := next.Load()
	cpuBefore := s.cpu()
	framesBefore := viewers.frames.Load()
	s.pause(while)
	reach(first + int64(while.Seconds()*pace))
	run.perFrame = (s.cpu() - cpuBefore) / time.Duration(max(1, viewers.frames.Load()-framesBefore))
	run.resident = s.gateway.resident()
	run.dropped = int(viewers.dropped.Load())

	viewers.leave()
	run.frames = int(viewers.frames.Load())
	user.Call(http.MethodPost, "/api/v1/battles/"+link.ID+"/cancel", nil)
	until(s.t, "the spectators have gone", func() bool { return s.Metric("gunheat_spectators") == 0 })
	for _, m := range all {
		if m.first >= int(first) && m.first < int(first)+int(while.Seconds()*pace) {
			run.messages = append(run.messages, m)
		}
	}
	return run
}

// framed returns a message of 126 to 65,535 bytes as a WebSocket carries it.
func framed(text []byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0x81, 126}, uint16(len(text))), text...)
}

// bareWriter is the baseline: one thread that writes ready-made bytes to each socket in turn.
type bareWriter struct {
	t        testing.TB
	sockets  int
	server   *httptest.Server
	accepted chan net.Conn
}

func newBareWriter(t testing.TB, sockets int) *bareWriter {
	b := &bareWriter{t: t, sockets: sockets, accepted: make(chan net.Conn, sockets)}
	b.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			b.accepted <- conn.NetConn()
		}
	}))
	t.Cleanup(b.server.Close)
	return b
}

// repeat sends messages at their pace to the same kind of spectators, and returns the thread's CPU time for a frame.
func (b *bareWriter) repeat(messages []message) time.Duration {
	if len(messages) == 0 {
		b.t.Fatal("no frames came through serve")
	}
	viewers, conns := newWatchers(b.t), make([]net.Conn, b.sockets)
	viewers.add(b.sockets, b.server.URL, "bare", messages[0].first, nil)
	for i := range conns {
		conns[i] = <-b.accepted
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := time.Now()
	before := readClock(b.t, unix.CLOCK_THREAD_CPUTIME_ID)
	frames := 0
	for _, m := range messages {
		time.Sleep(time.Until(began.Add(time.Duration(frames) * time.Second / pace)))
		for _, conn := range conns {
			if _, err := conn.Write(m.wire); err != nil {
				b.t.Fatal(err)
			}
		}
		frames += m.count
	}
	used := readClock(b.t, unix.CLOCK_THREAD_CPUTIME_ID) - before
	until(b.t, "the bare writes have arrived", func() bool { return viewers.frames.Load() == int64(frames*b.sockets) })
	viewers.leave()
	for _, conn := range conns {
		_ = conn.Close()
	}
	return used / time.Duration(frames*b.sockets)
}
