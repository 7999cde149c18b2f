package gateway

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
)

// Datagrams is how rooms use UDP. With no Port, they use only their sockets.
type Datagrams struct {
	Port DatagramPort
	// Announced is where browsers are told to send. If it is empty, each request shows where.
	Announced []netip.AddrPort
	// PublicIPs are those of the public URL's host.
	PublicIPs []netip.Addr
}

// DatagramPort is a *datagram.Port. As an interface, it keeps WebRTC out of all that imports this package.
type DatagramPort interface {
	Address() netip.AddrPort
	Open(
		ctx context.Context,
		offer string,
		addresses []netip.AddrPort,
		incoming chan<- []byte,
	) (answer string, send func([]byte), err error)
}

// addressesFor lists where the browser that made a request may reach the port, with the likeliest first.
// They are only told to that browser, so a false header misleads nobody else.
func (d Datagrams) addressesFor(request *http.Request) (addresses []netip.AddrPort) {
	if d.Port == nil || len(d.Announced) > 0 {
		return d.Announced
	}
	port := d.Port.Address().Port()
	add := func(ip netip.Addr, port uint16) {
		address := netip.AddrPortFrom(ip.Unmap().WithZone(""), port)
		if ip.IsValid() && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	proxied := request.Header.Get("X-Forwarded-For") != ""
	local := request.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr).AddrPort()
	own := d.Port.Address().Addr().Unmap()
	if own.IsUnspecified() {
		own = local.Addr().Unmap()
	}
	// Behind a proxy, a private address would be one in the browser's own network.
	if !proxied || (!own.IsPrivate() && !own.IsLoopback()) {
		add(own, port)
	}
	typedIP, typedPort := typedAddress(request.Host)
	// Docker, or a router, may publish both protocols' port under another number.
	if !proxied && port == local.Port() {
		add(typedIP, typedPort)
	}
	add(typedIP, port)
	for _, ip := range d.PublicIPs {
		add(ip, port)
	}
	return addresses
}

// typedAddress reads a Host header. It resolves no name but localhost, and gives an invalid IP for any other.
func typedAddress(host string) (netip.Addr, uint16) {
	typed := url.URL{Host: host}
	ip, _ := netip.ParseAddr(typed.Hostname())
	if typed.Hostname() == "localhost" {
		ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	port, err := strconv.ParseUint(typed.Port(), 10, 16)
	if err != nil {
		port = 80
	}
	return ip, uint16(port)
}
