package datagram

import (
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
)

var (
	fingerprintLine = regexp.MustCompile(`(?mi)^a=fingerprint:sha-256 ((?:[0-9a-f]{2}:){31}[0-9a-f]{2})\r?$`)
	midLine         = regexp.MustCompile(`(?m)^a=mid:([\w-]{1,32})\r?$`)
)

// offer is all that is read of a browser's offer. Its candidates never are.
type offer struct {
	// fingerprint is the SHA-256 of the certificate that the browser will show.
	fingerprint [sha256.Size]byte
	// mid is the browser's name for the channel's section.
	mid string
}

func parseOffer(sdp string) (offer, error) {
	fingerprint := fingerprintLine.FindStringSubmatch(sdp)
	mid := midLine.FindStringSubmatch(sdp)
	if fingerprint == nil || mid == nil {
		return offer{}, errors.New("an offer needs the lines a=mid and a=fingerprint:sha-256")
	}
	parsed := offer{mid: mid[1]}
	_, err := hex.Decode(parsed.fingerprint[:], []byte(strings.ReplaceAll(fingerprint[1], ":", "")))
	return parsed, err
}

// answer describes an ICE-lite server that waits for the browser to begin DTLS.
func answer(offered offer, name, password string, certificate tls.Certificate, addresses []netip.AddrPort) string {
	fingerprint := fmt.Sprintf("% X", sha256.Sum256(certificate.Certificate[0]))
	lines := []string{
		"v=0",
		"o=- 1 1 IN IP4 0.0.0.0",
		"s=-",
		"t=0 0",
		"a=ice-lite",
		"a=group:BUNDLE " + offered.mid,
		"m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
		"c=IN IP4 0.0.0.0",
		"a=mid:" + offered.mid,
		"a=ice-ufrag:" + name,
		"a=ice-pwd:" + password,
		"a=fingerprint:sha-256 " + strings.ReplaceAll(fingerprint, " ", ":"),
		"a=setup:passive",
		"a=sctp-port:5000",
		fmt.Sprint("a=max-message-size:", MaxMessageBytes),
	}
	for i, address := range addresses {
		const hostPriority = 126<<24 | 0xffff<<8 | 255
		lines = append(lines, fmt.Sprintf(
			"a=candidate:%d 1 udp %d %s %d typ host", i+1, hostPriority-i<<8, address.Addr(), address.Port()))
	}
	return strings.Join(lines, "\r\n") + "\r\na=end-of-candidates\r\n"
}
