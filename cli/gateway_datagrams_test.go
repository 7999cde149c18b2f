package cli

import (
	"fmt"
	"log/slog"
	"net"
	"strings"
	"testing"
)

func TestTheUDPPortIsThatOfHTTPUnlessItIsChosenOrTaken(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	open := func(flags datagramFlags) (*openedGateway, error) {
		g := &openedGateway{listener: listener}
		t.Cleanup(g.close)
		return g, g.openDatagrams(t.Context(), flags, slog.New(slog.DiscardHandler))
	}
	http := listener.Addr().String()

	g, err := open(datagramFlags{})
	if err != nil || g.udp.Address().String() != http {
		t.Fatalf("by default: %+v, %v", g.config.Datagrams, err)
	}
	g, err = open(datagramFlags{Announce: []string{"192.0.2.1:9"}})
	announced := fmt.Sprint(g.config.Datagrams.Announced)
	if err != nil || !g.udp.Address().Addr().IsLoopback() || announced != "[192.0.2.1:9]" {
		t.Errorf("with the port taken: %+v, %v", g.config.Datagrams, err)
	}
	if _, err := open(datagramFlags{Listen: http}); err == nil || !strings.Contains(err.Error(), "--udp-listen") {
		t.Errorf("with the chosen port taken: %v", err)
	}
	g, err = open(datagramFlags{Listen: "off"})
	if err != nil || g.config.Datagrams.Port != nil {
		t.Errorf("off: %+v, %v", g.config.Datagrams, err)
	}
}

func TestABadUDPAddressIsNamed(t *testing.T) {
	for _, flags := range []datagramFlags{
		{Listen: "8080"},
		{Announce: []string{"arena.example.org"}},
		{Announce: []string{"0.0.0.0:8080"}},
		{Announce: []string{"192.0.2.1:0"}},
		{Announce: []string{"192.0.2.1:65536"}},
	} {
		bad := flags.Listen + strings.Join(flags.Announce, "")
		if err := flags.validate(); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%s: %v", bad, err)
		}
	}
}
