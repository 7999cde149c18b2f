// Package datagramtest is a browser's end of a data channel, one step at a time, for tests.
package datagramtest

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/crypto/selfsign"
	"github.com/pion/logging"
	"github.com/pion/sctp"
	"github.com/pion/stun/v4"
)

var silent = &logging.DefaultLoggerFactory{Writer: io.Discard}

// Browser has a UDP port on loopback, and a certificate.
type Browser struct {
	t           testing.TB
	Conn        *net.UDPConn
	certificate tls.Certificate
}

// NewBrowser returns a browser that is closed when the test ends.
func NewBrowser(t testing.TB) *Browser {
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	certificate, err := selfsign.GenerateSelfSigned()
	if err != nil {
		t.Fatal(err)
	}
	return &Browser{t: t, Conn: conn, certificate: certificate}
}

// Offer has the lines of an offer that a gateway reads.
func (b *Browser) Offer() string {
	fingerprint := fmt.Sprintf("% X", sha256.Sum256(b.certificate.Certificate[0]))
	return "v=0\r\na=mid:0\r\na=fingerprint:sha-256 " + strings.ReplaceAll(fingerprint, " ", ":") + "\r\n"
}

// Check sends an ICE check to an answer's first candidate, and returns it.
func (b *Browser) Check(answer string) *stun.Message {
	check := stun.MustBuild(
		stun.TransactionID,
		stun.BindingRequest,
		stun.NewUsername(find(answer, `ice-ufrag:(\S+)`)+":test"),
		stun.NewShortTermIntegrity(find(answer, `ice-pwd:(\S+)`)),
		stun.Fingerprint,
	)
	if _, err := b.Conn.WriteTo(check.Raw, b.candidate(answer)); err != nil {
		b.t.Fatal(err)
	}
	return check
}

// Connect opens the channel that an answer describes.
func (b *Browser) Connect(ctx context.Context, answer string) (*sctp.Stream, error) {
	b.Check(answer)
	if _, err := b.Conn.Read(make([]byte, 1500)); err != nil {
		return nil, err
	}
	secured, err := dtls.ClientWithOptions(
		b.Conn,
		b.candidate(answer),
		dtls.WithCertificates(b.certificate),
		dtls.WithInsecureSkipVerify(true),
		dtls.WithLoggerFactory(silent),
	)
	if err != nil {
		return nil, err
	}
	b.t.Cleanup(func() { _ = secured.Close() })
	if err := secured.HandshakeContext(ctx); err != nil {
		return nil, err
	}
	association, err := sctp.ClientContext(ctx, sctp.WithNetConn(secured), sctp.WithLoggerFactory(silent))
	if err != nil {
		return nil, err
	}
	b.t.Cleanup(func() { _ = association.Close() })
	return association.OpenStream(0, sctp.PayloadTypeWebRTCString)
}

func (b *Browser) candidate(answer string) *net.UDPAddr {
	host, port, _ := strings.Cut(find(answer, `candidate:.* (\S+ \d+) typ host`), " ")
	address, err := net.ResolveUDPAddr("udp", net.JoinHostPort(host, port))
	if err != nil {
		b.t.Fatal(err)
	}
	return address
}

func find(text, pattern string) string {
	return regexp.MustCompile(pattern).FindStringSubmatch(text)[1]
}
