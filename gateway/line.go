package gateway

import (
	"bufio"
	"encoding/binary"
	"math"
	"net"
	"net/http"
	"sync"
	"syscall"
)

// line is the connection under a socket. Besides the writes that wait, it takes offers that never do.
type line struct {
	net.Conn
	// raw is nil if the line takes no offers.
	raw syscall.RawConn
	// writeRest is made once, so that an offer allocates nothing.
	writeRest func(fd uintptr)

	mu sync.Mutex
	// rest is what the system had no room for. It goes out ahead of anything else.
	rest []byte
}

func newLine(conn net.Conn) *line {
	l := &line{Conn: conn}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes)
		if canWriteNow {
			l.raw, _ = tcp.SyscallConn()
			l.writeRest = func(fd uintptr) { l.rest = l.rest[writeNow(fd, l.rest):] }
		}
	}
	return l
}

// offer sends a framed message without waiting, unless the line is busy. If it is taken but not
// sent whole, the caller must not change it, and must see to a Write.
func (l *line) offer(message []byte) (taken, sent bool) {
	if !l.mu.TryLock() {
		return false, false
	}
	defer l.mu.Unlock()
	if len(l.rest) > 0 {
		return false, false
	}
	l.rest = message
	// The next Write meets any error again.
	if _ = l.raw.Control(l.writeRest); len(l.rest) > 0 {
		return true, false
	}
	l.rest = nil
	return true, true
}

func (l *line) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.rest) > 0 {
		n, err := l.Conn.Write(l.rest)
		if l.rest = l.rest[n:]; err != nil {
			return 0, err
		}
		l.rest = nil
	}
	if len(p) == 0 {
		return 0, nil
	}
	return l.Conn.Write(p)
}

// awaitInput returns when a read would not wait. Most spectators never send anything, and a
// goroutine that waits here needs half the stack of one that waits inside a read.
func (l *line) awaitInput() {
	if l.raw != nil {
		// The read meets any error again.
		_ = l.raw.Read(hasInput)
	}
}

// framed returns a text message as a server sends it (RFC 6455, section 5.2).
func framed(text []byte) []byte {
	const finalText, longestHeader = 0x81, 10
	message := append(make([]byte, 0, longestHeader+len(text)), finalText)
	switch size := len(text); {
	case size < 126:
		message = append(message, byte(size))
	case size <= math.MaxUint16:
		message = binary.BigEndian.AppendUint16(append(message, 126), uint16(size))
	default:
		message = binary.BigEndian.AppendUint64(append(message, 127), uint64(size))
	}
	return append(message, text...)
}

// lineResponse gives the upgrader a line for its connection.
type lineResponse struct{ http.ResponseWriter }

func (w lineResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	return newLine(conn), buffers, nil
}
