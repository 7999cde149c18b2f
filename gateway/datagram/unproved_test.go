package datagram

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/stun/v4"

	"github.com/gunheat/gunheat/gateway/datagram/datagramtest"
)

// The parts of a DTLS record that holds a piece of a handshake message, from RFC 6347.
const (
	recordNumberAt  = 10
	recordLengthAt  = 11
	pieceLengthAt   = 22
	recordHeadBytes = 13
	bothHeadsBytes  = 25

	alertRecord        = 21
	handshakeRecord    = 22
	dataRecord         = 23
	helloVerifyRequest = 3
)

func nextPacket(t *testing.T, b *datagramtest.Browser) []byte {
	t.Helper()
	packet := make([]byte, maxUDPBytes)
	check(t, b.Conn.SetReadDeadline(time.Now().Add(time.Minute)))
	size, err := b.Conn.Read(packet)
	check(t, err)
	return packet[:size]
}

// clientHello returns the packet with which a DTLS client begins.
func clientHello(t *testing.T) []byte {
	receiver := datagramtest.NewBrowser(t)
	client, err := dtls.ClientWithOptions(
		datagramtest.NewBrowser(t).Conn,
		receiver.Conn.LocalAddr(),
		dtls.WithSRTPProtectionProfiles(dtls.SRTP_AEAD_AES_128_GCM),
		dtls.WithLoggerFactory(silent),
	)
	check(t, err)
	defer client.Close()
	go func() { _ = client.HandshakeContext(t.Context()) }()
	return nextPacket(t, receiver)
}

func TestAnAddressThatNeverReturnsTheCookieGetsLessThanItSends(t *testing.T) {
	port := listen(t, "127.0.0.1:0")
	browser := datagramtest.NewBrowser(t)
	answer, _, err := port.Open(t.Context(), browser.Offer(), []netip.AddrPort{port.Address()}, nil)
	check(t, err)
	browser.Check(answer)
	nextAnswer(t, browser)
	send := func(packet []byte) {
		_, err := browser.Conn.WriteToUDPAddrPort(packet, port.Address())
		check(t, err)
	}

	hello := clientHello(t)
	send(hello)
	got := nextPacket(t, browser)
	if got[recordHeadBytes] != helloVerifyRequest || len(got) > len(hello) {
		t.Fatalf("a hello of %d bytes was answered with %x", len(hello), got)
	}
	// An empty piece of the hello is shorter than the request for a cookie, so it must not bring that again.
	piece := bytes.Clone(hello[:bothHeadsBytes])
	piece[recordNumberAt] = 1
	binary.BigEndian.PutUint16(piece[recordLengthAt:], bothHeadsBytes-recordHeadBytes)
	clear(piece[pieceLengthAt:])
	send(piece)
	// An alert of the wrong length is answered with an alert.
	piece[0] = alertRecord
	piece[recordNumberAt] = 2
	send(piece)
	got = nextPacket(t, browser)
	if got[0] != alertRecord {
		t.Errorf("before the alert came %x", got)
	}
}

func TestAnEndlessHandshakeIsCutOffAndDataIsNot(t *testing.T) {
	record := func(kind byte, size int) []byte {
		head := []byte{kind, 0xfe, 0xfd, recordHeadBytes - 1: 0}
		binary.BigEndian.PutUint16(head[recordLengthAt:], uint16(size))
		return append(head, make([]byte, size)...)
	}
	remote := newPeer(nil, "")
	for range 200 {
		remote.deliver(slices.Concat(record(dataRecord, 1), record(handshakeRecord, 1000)))
	}
	taken := remote.queue.Count()
	if taken == 0 || taken > handshakeBytes/1000 {
		t.Errorf("%d pieces of a handshake were taken", taken)
	}
	remote.deliver(record(dataRecord, 1000))
	if remote.queue.Count() != taken+1 {
		t.Error("data was dropped too")
	}
}

func FuzzCheck(f *testing.F) {
	const name, password = "name", "password"
	user := stun.NewUsername(name + ":browser")
	f.Add(stun.MustBuild(stun.BindingRequest, user, stun.NewShortTermIntegrity("wrong"), stun.Fingerprint).Raw)
	f.Add(stun.MustBuild(stun.BindingRequest, stun.RawAttribute{Type: stun.AttrMessageIntegrity}, user).Raw)
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, packet []byte) {
		// With no connection, any answer would panic.
		port := &Port{byName: map[string]*peer{name: newPeer(nil, password)}, byAddress: map[netip.AddrPort]*peer{}}
		port.receive(packet, netip.MustParseAddrPort("127.0.0.1:1"), nil)
		if len(port.byAddress) > 0 {
			t.Error("a packet without the password has settled a channel")
		}
	})
}
