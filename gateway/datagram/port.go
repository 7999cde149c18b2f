// Package datagram is the gateway's UDP port. Each room socket may open one unordered, unreliable WebRTC data
// channel on it.
//
// It joins Pion's STUN, DTLS and SCTP, and leaves out its ICE agent and its media. An ICE-lite server only answers
// checks, so nothing here can gather, resolve or dial an address. Only cli imports this package.
package datagram

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"sync"

	"github.com/pion/dtls/v3/pkg/crypto/selfsign"
	"github.com/pion/stun/v4"
)

const (
	// maxUDPBytes is more than any browser puts into one packet.
	maxUDPBytes = 2048
	// receiveBufferBytes lets all drivers' packets wait through a pause of the gateway.
	receiveBufferBytes = 4 << 20
)

// Port is one UDP port, which all channels share.
type Port struct {
	conn        *net.UDPConn
	certificate tls.Certificate
	running     sync.WaitGroup

	mu sync.Mutex
	// byName has every peer, by the ICE user name that it was given. byAddress has those that have been heard from.
	byName    map[string]*peer
	byAddress map[netip.AddrPort]*peer
}

// Listen opens a port, which must be closed.
func Listen(address string) (*Port, error) {
	certificate, err := selfsign.GenerateSelfSigned()
	if err != nil {
		return nil, fmt.Errorf("make a certificate for datagrams: %w", err)
	}
	conn, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	p := &Port{
		conn:        conn.(*net.UDPConn),
		certificate: certificate,
		byName:      map[string]*peer{},
		byAddress:   map[netip.AddrPort]*peer{},
	}
	_ = p.conn.SetReadBuffer(receiveBufferBytes) // A system that allows less keeps its own size.
	reportDestinations(p.conn)
	p.running.Go(p.read)
	return p, nil
}

// Address is where the port is bound.
func (p *Port) Address() netip.AddrPort { return p.conn.LocalAddr().(*net.UDPAddr).AddrPort() }

// Close closes the port, and waits for its channels, whose contexts must have ended.
func (p *Port) Close() {
	_ = p.conn.Close()
	p.running.Wait()
}

// Open answers a browser's offer, and tells it to send to one of some addresses. The channel ends with ctx, or
// when it falls silent. It passes each message to incoming. send never waits, and may lose a message.
func (p *Port) Open(
	ctx context.Context,
	offerSDP string,
	addresses []netip.AddrPort,
	incoming chan<- []byte,
) (answerSDP string, send func([]byte), err error) {
	offered, err := parseOffer(offerSDP)
	if err != nil {
		return "", nil, err
	}
	name := rand.Text()
	password := rand.Text()
	remote := newPeer(p.conn, password)
	p.mu.Lock()
	p.byName[name] = remote
	p.mu.Unlock()
	c := &channel{peer: remote, certificate: p.certificate, fingerprint: offered.fingerprint}
	p.running.Go(func() {
		c.run(ctx, incoming)
		p.forget(name, remote)
	})
	return answer(offered, name, password, p.certificate, addresses), c.send, nil
}

func (p *Port) forget(name string, remote *peer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.byName, name)
	delete(p.byAddress, remote.address)
}

func (p *Port) read() {
	packet := make([]byte, maxUDPBytes)
	control := make([]byte, 128)
	for {
		size, controlSize, _, from, err := p.conn.ReadMsgUDPAddrPort(packet, control)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Any other error is about one packet, such as one that is too long.
		if err == nil {
			p.receive(packet[:size], from, control[:controlSize])
		}
	}
}

// receive drops any packet, unanswered, but a check with a channel's password or one from where such a check came.
func (p *Port) receive(packet []byte, from netip.AddrPort, destination []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The first byte tells STUN from DTLS, as RFC 7983 has it.
	if stun.IsMessage(packet) && packet[0] < 4 {
		p.answerCheck(packet, from, destination)
		return
	}
	remote := p.byAddress[from]
	if remote != nil {
		remote.deliver(packet)
	}
}

// answerCheck is all of ICE-lite. A channel keeps the first address that shows its password, so a forged sender
// cannot turn its messages on a stranger. A browser whose address changes offers a new channel.
func (p *Port) answerCheck(packet []byte, from netip.AddrPort, destination []byte) {
	var check stun.Message
	var user stun.Username
	if stun.Decode(packet, &check) != nil || check.Type != stun.BindingRequest || user.GetFrom(&check) != nil {
		return
	}
	name, _, _ := strings.Cut(user.String(), ":")
	remote := p.byName[name]
	if remote == nil || remote.password.Check(&check) != nil {
		return
	}
	if !remote.address.IsValid() && p.byAddress[from] == nil {
		remote.settle(from, destination)
		p.byAddress[from] = remote
	}
	if remote.isPath(from, destination) && remote.limit.Allow() {
		seen := &stun.XORMappedAddress{IP: from.Addr().AsSlice(), Port: int(from.Port())}
		id := stun.NewTransactionIDSetter(check.TransactionID)
		success := stun.MustBuild(id, stun.BindingSuccess, seen, remote.password, stun.Fingerprint)
		remote.write(success.Raw)
	}
}
