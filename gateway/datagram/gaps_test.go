package datagram

import (
	"bytes"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/sctp"
)

// lossy loses each packet that holds the word "lost", and notes whether the other end ever reports a gap.
type lossy struct {
	net.Conn
	sawGap *atomic.Bool
}

func (l lossy) Write(packet []byte) (int, error) {
	if bytes.Contains(packet, []byte("lost")) {
		return len(packet), nil
	}
	return l.Conn.Write(packet)
}

func (l lossy) Read(packet []byte) (int, error) {
	size, err := l.Conn.Read(packet)
	const sackChunk, gapCountEnd = 3, headerBytes + 13
	if size > gapCountEnd && packet[headerBytes] == sackChunk && packet[gapCountEnd] > 0 {
		l.sawGap.Store(true)
	}
	return size, err
}

func TestABrowserIsNeverToldOfALostPacket(t *testing.T) {
	near, far := net.Pipe()
	accepted := make(chan *sctp.Association)
	go func() {
		association, _ := associate(t.Context(), near)
		accepted <- association
	}()
	var sawGap atomic.Bool
	browser, err := sctp.ServerWithOptions(sctp.WithNetConn(lossy{far, &sawGap}), sctp.WithLoggerFactory(silent))
	check(t, err)
	defer browser.Close()
	gateway := <-accepted
	defer gateway.Close()
	sending, err := browser.OpenStream(0, sctp.PayloadTypeWebRTCString)
	check(t, err)
	sending.SetReliabilityParams(true, sctp.ReliabilityTypeReliable, 0)
	acknowledged := make(chan struct{}, 1)
	sending.OnBufferedAmountLow(func() { acknowledged <- struct{}{} })
	receiving, err := gateway.OpenStream(0, sctp.PayloadTypeWebRTCString)
	check(t, err)

	// The first fills a packet of its own, and the second needs two.
	kept := bytes.Repeat([]byte("kept"), 500)
	for _, message := range [][]byte{bytes.Repeat([]byte("lost"), 280), kept} {
		_, err = sending.WriteSCTP(message, sctp.PayloadTypeWebRTCString)
		check(t, err)
	}
	got := make([]byte, MaxMessageBytes)
	size, err := receiving.Read(got)
	check(t, err)
	select {
	case <-acknowledged:
	case <-time.After(20 * time.Second):
		t.Error("the lost message was never acknowledged")
	}
	if !bytes.Equal(got[:size], kept) || sawGap.Load() {
		t.Errorf("%d bytes came, and a gap was reported: %v", size, sawGap.Load())
	}
}

func FuzzSkipToData(f *testing.F) {
	f.Add([]byte("header......\x03\x00\x00\x05.\x00\x00\x00\x00\x03\x00\x11\x00\x00\x00\x09"))
	f.Add([]byte("header......\x03\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, packet []byte) {
		changed := skipToData(bytes.Clone(packet))
		if !bytes.Equal(changed, packet) && len(changed) != len(packet)+forwardBytes {
			t.Errorf("%q became %q", packet, changed)
		}
	})
}
