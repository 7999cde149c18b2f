package datagram

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pion/sctp"
	"github.com/pion/stun/v4"

	"github.com/gunheat/gunheat/gateway/datagram/datagramtest"
)

func listen(t *testing.T, address string) *Port {
	port, err := Listen(address)
	check(t, err)
	t.Cleanup(port.Close)
	return port
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// nextAnswer returns the next STUN message that a browser gets, and where it came from.
func nextAnswer(t *testing.T, b *datagramtest.Browser) (*stun.Message, netip.AddrPort) {
	t.Helper()
	packet := make([]byte, maxUDPBytes)
	check(t, b.Conn.SetReadDeadline(time.Now().Add(time.Minute)))
	size, from, err := b.Conn.ReadFromUDPAddrPort(packet)
	check(t, err)
	var answer stun.Message
	check(t, stun.Decode(packet[:size], &answer))
	return &answer, from
}

func TestAChannelCarriesMessagesUntilItsContextEnds(t *testing.T) {
	port := listen(t, "127.0.0.1:0")
	browser := datagramtest.NewBrowser(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	incoming := make(chan []byte)
	answer, send, err := port.Open(ctx, browser.Offer(), []netip.AddrPort{port.Address()}, incoming)
	check(t, err)
	send([]byte("too early"))
	stream, err := browser.Connect(t.Context(), answer)
	check(t, err)

	_, err = stream.Write(make([]byte, MaxMessageBytes))
	check(t, err)
	if got := len(<-incoming); got != MaxMessageBytes {
		t.Errorf("the longest message came with %d bytes", got)
	}
	send([]byte("hello"))
	message := make([]byte, 100)
	size, kind, err := stream.ReadSCTP(message)
	if string(message[:size]) != "hello" || kind != sctp.PayloadTypeWebRTCString {
		t.Errorf("the browser read %q as %v, %v", message[:size], kind, err)
	}
	cancel()
	if _, err := stream.Read(message); err == nil {
		t.Error("the channel goes on")
	}
}

func TestAChannelEndsOnALongMessageAndRefusesAnotherCertificate(t *testing.T) {
	port := listen(t, "127.0.0.1:0")
	at := []netip.AddrPort{port.Address()}
	browser := datagramtest.NewBrowser(t)
	answer, _, err := port.Open(t.Context(), browser.Offer(), at, nil)
	check(t, err)
	if _, err := datagramtest.NewBrowser(t).Connect(t.Context(), answer); err == nil {
		t.Error("a browser with another certificate was let in")
	}

	answer, _, err = port.Open(t.Context(), browser.Offer(), at, nil)
	check(t, err)
	stream, err := browser.Connect(t.Context(), answer)
	check(t, err)
	_, err = stream.Write(make([]byte, MaxMessageBytes+1))
	check(t, err)
	if _, err := stream.Read(make([]byte, 100)); err == nil {
		t.Error("the channel goes on")
	}
}

func TestNothingIsSentToAnAddressThatHasNotProvedItself(t *testing.T) {
	port := listen(t, "127.0.0.1:0")
	at := []netip.AddrPort{port.Address()}
	owner := datagramtest.NewBrowser(t)
	other := datagramtest.NewBrowser(t)
	otherPort := other.Conn.LocalAddr().(*net.UDPAddr).Port
	candidate := fmt.Sprintf("a=candidate:1 1 udp 1 127.0.0.1 %d typ host\r\n", otherPort)
	answer, _, err := port.Open(t.Context(), owner.Offer()+candidate, at, nil)
	check(t, err)

	for _, junk := range []string{"", "hello", "\x16\xfe\xfd", string(stun.MustBuild(stun.BindingRequest).Raw)} {
		_, err = other.Conn.WriteToUDPAddrPort([]byte(junk), port.Address())
		check(t, err)
	}
	other.Check(strings.Replace(answer, "ice-pwd:", "ice-pwd:wrong", 1))
	other.Check(strings.Replace(answer, "ice-ufrag:", "ice-ufrag:wrong", 1))
	asked := owner.Check(answer)
	if got, _ := nextAnswer(t, owner); got.Type != stun.BindingSuccess || len(got.Raw) > len(asked.Raw) {
		t.Errorf("a good check of %d bytes was answered with %v", len(asked.Raw), got)
	}
	// Even the password does not move a channel to another address.
	other.Check(answer)

	// Packets are answered in order, so any answer to the above would come before this one.
	answer, _, err = port.Open(t.Context(), other.Offer(), at, nil)
	check(t, err)
	asked = other.Check(answer)
	if got, _ := nextAnswer(t, other); got.TransactionID != asked.TransactionID {
		t.Errorf("a stranger was sent %v", got)
	}
}

func TestAPortOnEveryAddressAnswersFromTheOneThatWasAsked(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux says where a packet was sent")
	}
	port := listen(t, "0.0.0.0:0")
	second := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.2"), port.Address().Port())
	browser := datagramtest.NewBrowser(t)
	answer, _, err := port.Open(t.Context(), browser.Offer(), []netip.AddrPort{second}, nil)
	check(t, err)
	browser.Check(answer)
	got, from := nextAnswer(t, browser)
	var seen stun.XORMappedAddress
	check(t, seen.GetFrom(got))
	if from != second || seen.String() != browser.Conn.LocalAddr().String() {
		t.Errorf("the answer came from %v, and calls the browser %v", from, seen)
	}
}

func FuzzParseOffer(f *testing.F) {
	f.Add("a=mid:0\r\na=fingerprint:sha-256 " + strings.Repeat("aB:", 31) + "00\r\n")
	f.Add("a=mid:0\ra=setup:active\na=fingerprint:sha-1 00\n")
	f.Fuzz(func(t *testing.T, sdp string) {
		offered, err := parseOffer(sdp)
		if err == nil && (offered.mid == "" || strings.ContainsAny(offered.mid, " \r\n")) {
			t.Errorf("the answer would repeat %q", offered.mid)
		}
	})
}
