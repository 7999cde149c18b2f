package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/gateway/datagram"
)

// lookupTimeout bounds the wait for DNS at the start.
const lookupTimeout = 3 * time.Second

// datagramFlags say where rooms' inputs and ticks go over UDP.
type datagramFlags struct {
	Listen   string   `name:"udp-listen" env:"GUNHEAT_UDP_LISTEN" placeholder:"HOST:PORT" help:"Where rooms take datagrams (the address of --listen), or off."`
	Announce []string `name:"udp-announce" env:"GUNHEAT_UDP_ANNOUNCE" placeholder:"HOST:PORT" help:"Where browsers reach that port, if it is forwarded from another (found from each request)."`
}

func (f datagramFlags) validate() error {
	_, _, err := net.SplitHostPort(f.Listen)
	if err != nil && f.Listen != "" && f.Listen != "off" {
		return fmt.Errorf("--udp-listen must be off, or HOST:PORT such as 0.0.0.0:8080, not %q", f.Listen)
	}
	for _, address := range f.Announce {
		host, port := splitAnnounced(address)
		ip, _ := netip.ParseAddr(host)
		if host == "" || port == 0 || ip.IsUnspecified() {
			return fmt.Errorf("--udp-announce must be HOST:PORT, such as arena.example.org:8080, not %q", address)
		}
	}
	return nil
}

// splitAnnounced returns a port of 0 for a bad address.
func splitAnnounced(address string) (host string, port uint16) {
	host, digits, _ := net.SplitHostPort(address)
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return host, 0
	}
	return host, uint16(number)
}

// openDatagrams opens the UDP port, unless it is off, and works out what browsers are told of it.
func (g *openedGateway) openDatagrams(ctx context.Context, flags datagramFlags, log *slog.Logger) (err error) {
	if flags.Listen == "off" {
		return nil
	}
	g.udp, err = listenUDP(flags.Listen, g.listener.Addr().(*net.TCPAddr), log)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --udp-listen", err)
	}
	config := gateway.Datagrams{Port: g.udp}
	for _, address := range flags.Announce {
		host, port := splitAnnounced(address)
		ips, err := lookUp(ctx, host)
		if err != nil {
			return fmt.Errorf("--udp-announce: %w", err)
		}
		for _, ip := range ips {
			config.Announced = append(config.Announced, netip.AddrPortFrom(ip.Unmap(), port))
		}
	}
	// No other machine can reach a port on loopback, under any name.
	public, _ := url.Parse(g.config.PublicURL)
	if len(flags.Announce) == 0 && public.Host != "" && !g.udp.Address().Addr().IsLoopback() {
		config.PublicIPs, err = lookUp(ctx, public.Hostname())
		if err != nil {
			log.Warn("rooms may get no datagrams: set --udp-announce", "error", err)
		}
	}
	g.config.Datagrams = config
	return nil
}

// listenUDP binds to the chosen address, or else to that of HTTP.
func listenUDP(chosen string, http *net.TCPAddr, log *slog.Logger) (*datagram.Port, error) {
	if chosen != "" {
		return datagram.Listen(chosen)
	}
	port, taken := datagram.Listen(http.String())
	if taken == nil {
		return port, nil
	}
	// Browsers are told the port, so any will do where no firewall is in the way.
	port, err := datagram.Listen((&net.UDPAddr{IP: http.IP, Zone: http.Zone}).String())
	if err == nil {
		log.Warn("rooms use another UDP port", "address", port.Address(), "error", taken)
	}
	return port, err
}

func lookUp(ctx context.Context, host string) ([]netip.Addr, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}
