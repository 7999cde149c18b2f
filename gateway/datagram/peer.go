package datagram

import (
	"bytes"
	"net"
	"net/netip"
	"time"

	"github.com/pion/dtls/v3/pkg/protocol"
	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5/packetio"
	"golang.org/x/time/rate"
)

const (
	// A peer's UDP packets beyond this rate are dropped unread. Half of a driver's are SCTP's own.
	packetRate, packetBurst = 1000, 2000
	queuedBytes             = 256 << 10
	// handshakeBytes is all that a peer may send besides data. A handshake takes about 3 KiB, but DTLS would
	// keep megabytes of one that never ends.
	handshakeBytes = 64 << 10
)

// peer is one browser's share of the port, as the net.PacketConn that DTLS runs on.
type peer struct {
	conn     *net.UDPConn
	password stun.MessageIntegrity
	limit    *rate.Limiter
	queue    *packetio.Buffer
	// handshaken counts the bytes of its records that were not data.
	handshaken int

	// settled is closed once the path is known: the browser's address, and which of ours it sends to.
	settled     chan struct{}
	address     netip.AddrPort
	destination []byte
}

func newPeer(conn *net.UDPConn, password string) *peer {
	p := &peer{
		conn:     conn,
		password: stun.NewShortTermIntegrity(password),
		limit:    rate.NewLimiter(packetRate, packetBurst),
		queue:    packetio.NewBuffer(),
		settled:  make(chan struct{}),
	}
	p.queue.SetLimitSize(queuedBytes)
	return p
}

func (p *peer) settle(address netip.AddrPort, destination []byte) {
	p.address = address
	p.destination = bytes.Clone(destination)
	close(p.settled)
}

func (p *peer) isPath(address netip.AddrPort, destination []byte) bool {
	return address == p.address && bytes.Equal(destination, p.destination)
}

func (p *peer) deliver(packet []byte) {
	if !p.limit.Allow() {
		return
	}
	records, err := recordlayer.UnpackDatagram(packet)
	if err != nil {
		return
	}
	for _, record := range records {
		if protocol.ContentType(record[0]) == protocol.ContentTypeApplicationData {
			continue
		}
		if p.handshaken+len(record) > handshakeBytes {
			return
		}
		p.handshaken += len(record)
	}
	_, _ = p.queue.Write(packet, nil) // A full queue loses the packet.
}

// write treats a failure as a lost packet.
func (p *peer) write(packet []byte) {
	_, _, _ = p.conn.WriteMsgUDPAddrPort(packet, p.destination, p.address)
}

func (p *peer) ReadFrom(packet []byte) (int, net.Addr, error) {
	size, _, err := p.queue.Read(packet, nil)
	return size, net.UDPAddrFromAddrPort(p.address), err
}

func (p *peer) WriteTo(packet []byte, _ net.Addr) (int, error) {
	p.write(packet)
	return len(packet), nil
}

func (p *peer) Close() error                      { return p.queue.Close() }
func (p *peer) LocalAddr() net.Addr               { return p.conn.LocalAddr() }
func (p *peer) SetDeadline(t time.Time) error     { return p.queue.SetReadDeadline(t) }
func (p *peer) SetReadDeadline(t time.Time) error { return p.queue.SetReadDeadline(t) }
func (p *peer) SetWriteDeadline(time.Time) error  { return nil }
