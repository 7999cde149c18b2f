package gateway

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"testing"
)

// boundAt is a port of which only the address is asked.
type boundAt struct {
	DatagramPort
	address string
}

func (b boundAt) Address() netip.AddrPort { return netip.MustParseAddrPort(b.address) }

func TestBrowsersAreToldWhereTheyCanReachThePort(t *testing.T) {
	const every = "[::]:8080"
	for _, c := range []struct {
		name, bound, local, host string
		proxied                  bool
		public, announced        string
		want                     string
	}{
		{"loopback", "127.0.0.1:8080", "127.0.0.1:8080", "localhost:8080", false, "", "", "[127.0.0.1:8080]"},
		{"a LAN, by name", every, "[::ffff:10.0.0.2]:8080", "desk.local:8080", false, "", "", "[10.0.0.2:8080]"},
		{"IPv6", every, "[fd00::2]:8080", "[fd00::2]:8080", false, "", "", "[[fd00::2]:8080]"},
		{"a port of its own", "[::]:9", "10.0.0.2:8080", "10.0.0.2:8080", false, "", "", "[10.0.0.2:9]"},
		{
			"Docker publishes port 80", every, "172.18.0.2:8080", "10.0.0.2", false, "", "",
			"[172.18.0.2:8080 10.0.0.2:80 10.0.0.2:8080]",
		},
		{"a proxy, and loopback", "127.0.0.1:8080", "127.0.0.1:8080", "arena.example.org", true, "", "", "[]"},
		{"a proxy on the host", every, "127.0.0.1:8080", "a.example.org", true, "192.0.2.1", "", "[192.0.2.1:8080]"},
		{"a proxy, and a public IP", "192.0.2.7:9", "10.0.0.2:8080", "a.example.org", true, "", "", "[192.0.2.7:9]"},
		{"announced", every, "10.0.0.2:8080", "10.0.0.2:8080", false, "192.0.2.1", "192.0.2.9:7", "[192.0.2.9:7]"},
	} {
		d := Datagrams{Port: boundAt{address: c.bound}}
		if c.public != "" {
			d.PublicIPs = []netip.Addr{netip.MustParseAddr(c.public)}
		}
		if c.announced != "" {
			d.Announced = []netip.AddrPort{netip.MustParseAddrPort(c.announced)}
		}
		request := &http.Request{Host: c.host, Header: http.Header{}}
		if c.proxied {
			request.Header.Set("X-Forwarded-For", "198.51.100.1")
		}
		local := net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.local))
		request = request.WithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, local))
		if got := fmt.Sprint(d.addressesFor(request)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
