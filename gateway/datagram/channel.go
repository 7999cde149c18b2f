package datagram

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/logging"
	"github.com/pion/sctp"
)

const (
	// MaxMessageBytes is the same as on a socket. A longer message ends the channel.
	MaxMessageBytes = 32 << 10
	// silenceLimit ends a channel that has brought no message for so long, or has not opened.
	silenceLimit = 30 * time.Second
	// windowBytes is the most that may be on its way in each direction. SCTP's congestion window never falls
	// below it, so a lost packet delays no other. The lane above sends at a bounded rate, and stops repeating
	// soon after nothing arrives.
	windowBytes = 256 << 10
	// handshakeRetry is how soon DTLS repeats a lost part of its handshake.
	handshakeRetry = 250 * time.Millisecond
	// maxTimeoutMillis keeps SCTP's timer from backing off for a minute after an outage.
	maxTimeoutMillis = 1000
)

// silent is Pion's logger. What it would log is the doing of clients, who then play over their sockets.
var silent = &logging.DefaultLoggerFactory{Writer: io.Discard}

// channel is a data channel that both ends agree on beforehand: stream 0, unordered, with no retransmission.
type channel struct {
	peer        *peer
	certificate tls.Certificate
	fingerprint [sha256.Size]byte
	// stream is nil until the channel is open.
	stream atomic.Pointer[sctp.Stream]
}

// run opens the channel, and passes on its messages until it ends.
func (c *channel) run(ctx context.Context, incoming chan<- []byte) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(silenceLimit, cancel)
	defer silence.Stop()
	select {
	case <-c.peer.settled:
	case <-ctx.Done():
		return
	}
	secured, err := c.secure(ctx)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = secured.Close() })
	association, err := associate(ctx, secured)
	if err != nil {
		return
	}
	defer association.Close()
	stream, err := association.OpenStream(0, sctp.PayloadTypeWebRTCString)
	if err != nil {
		return
	}
	stream.SetReliabilityParams(true, sctp.ReliabilityTypeRexmit, 0)
	c.stream.Store(stream)
	message := make([]byte, MaxMessageBytes)
	for {
		size, err := stream.Read(message)
		if err != nil {
			return
		}
		silence.Reset(silenceLimit)
		select {
		case incoming <- bytes.Clone(message[:size]):
		case <-ctx.Done():
			return
		}
	}
}

// secure makes the DTLS handshake. Its cookie proves that the browser gets packets at its address: until then,
// each packet has at most one answer, which is no longer.
func (c *channel) secure(ctx context.Context) (*dtls.Conn, error) {
	secured, err := dtls.ServerWithOptions(
		c.peer,
		net.UDPAddrFromAddrPort(c.peer.address),
		dtls.WithCertificates(c.certificate),
		dtls.WithClientAuth(dtls.RequireAnyClientCert),
		dtls.WithVerifyPeerCertificate(c.checkCertificate),
		// Browsers ask for a profile even with no media.
		dtls.WithSRTPProtectionProfiles(dtls.SRTP_AEAD_AES_128_GCM, dtls.SRTP_AES128_CM_HMAC_SHA1_80),
		dtls.WithFlightInterval(handshakeRetry),
		dtls.WithLoggerFactory(silent),
	)
	if err != nil {
		return nil, err
	}
	err = secured.HandshakeContext(ctx)
	if err != nil {
		_ = secured.Close()
	}
	return secured, err
}

// checkCertificate ties the channel to the socket on which the offer came.
func (c *channel) checkCertificate(chain [][]byte, _ [][]*x509.Certificate) error {
	if len(chain) == 0 || sha256.Sum256(chain[0]) != c.fingerprint {
		return errors.New("the certificate is not the one that was offered")
	}
	return nil
}

func associate(ctx context.Context, secured net.Conn) (*sctp.Association, error) {
	// In WebRTC, both ends begin the handshake.
	return sctp.ClientContext(
		ctx,
		sctp.WithNetConn(gapless{secured}),
		sctp.WithEnableInterleaving(false),
		sctp.WithMaxReceiveBufferSize(windowBytes),
		sctp.WithMaxReassemblyQueueEntries(packetBurst),
		sctp.WithMinCwnd(windowBytes),
		sctp.WithRTOMax(maxTimeoutMillis),
		sctp.WithLoggerFactory(silent),
	)
}

// send drops a message that would have to wait.
func (c *channel) send(message []byte) {
	stream := c.stream.Load()
	if stream != nil && stream.BufferedAmount()+uint64(len(message)) <= windowBytes {
		_, _ = stream.WriteSCTP(message, sctp.PayloadTypeWebRTCString)
	}
}
