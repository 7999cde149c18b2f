package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"syscall"
)

// sendBufferBytes is the kernel's buffer for a socket, and so all that a client who stops reading can cost.
const sendBufferBytes = 64 << 10

// nonblockingConn is the TCP connection under a socket. Besides the library's writes, which wait, it takes
// offers, which never do. It keeps the two from interleaving.
type nonblockingConn struct {
	net.Conn
	// raw is nil if the connection takes no offers.
	raw syscall.RawConn
	// writeRest writes as much of rest as the kernel takes. It is made once, so that an offer allocates nothing.
	writeRest func(fd uintptr)

	mu sync.Mutex
	// rest is the part of an offer that the kernel has not taken. It goes out ahead of anything else.
	rest []byte
}

func newNonblockingConn(conn net.Conn) *nonblockingConn {
	c := &nonblockingConn{Conn: conn}
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return c
	}
	_ = tcp.SetWriteBuffer(sendBufferBytes)
	if canWriteNow {
		c.raw, _ = tcp.SyscallConn()
		c.writeRest = func(fd uintptr) { c.rest = c.rest[writeNow(fd, c.rest):] }
	}
	return c
}

// offer sends a framed message without waiting, unless the connection is busy. If the message is taken but
// not sent whole, the next Write sends the rest.
func (c *nonblockingConn) offer(message []byte) (taken, sent bool) {
	if !c.mu.TryLock() {
		return false, false
	}
	defer c.mu.Unlock()
	if len(c.rest) > 0 {
		return false, false
	}
	c.rest = message
	// After an error, the message is left in rest, and the next Write reports that error.
	_ = c.raw.Control(c.writeRest)
	if len(c.rest) > 0 {
		return true, false
	}
	c.rest = nil
	return true, true
}

func (c *nonblockingConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.rest) > 0 {
		n, err := c.Conn.Write(c.rest)
		c.rest = c.rest[n:]
		if err != nil {
			return 0, err
		}
		c.rest = nil
	}
	if len(p) == 0 {
		return 0, nil
	}
	return c.Conn.Write(p)
}

// awaitInput returns when a read would not wait. Most spectators never send anything, and a
// goroutine that waits here needs half the stack of one that waits inside a read.
func (c *nonblockingConn) awaitInput() {
	if c.raw != nil {
		// The read that follows reports any error.
		_ = c.raw.Read(hasInput)
	}
}

// nonblockingResponse gives the library's upgrader a nonblockingConn in place of the plain connection.
type nonblockingResponse struct{ http.ResponseWriter }

func (w nonblockingResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	return newNonblockingConn(conn), buffers, nil
}
