package cli

import (
	"net"
	"strings"
	"testing"
)

func TestAServerForOtherComputersSaysWhereTheyFindIt(t *testing.T) {
	var machine []net.Addr
	for _, ip := range []string{"127.0.0.1", "192.168.1.20", "169.254.7.7", "fe80::1", "10.0.0.5"} {
		machine = append(machine, &net.IPNet{IP: net.ParseIP(ip)})
	}
	everywhere := &net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}
	note := networkNote(everywhere, machine)
	if !strings.Contains(note, "at http://192.168.1.20:8080 or http://10.0.0.5:8080\n") {
		t.Errorf("on every address, it says %q", note)
	}
	if note := networkNote(everywhere, machine[:1]); note != "" {
		t.Errorf("with no network, it says %q", note)
	}
	if note := networkNote(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}, machine); note != "" {
		t.Errorf("on loopback, it says %q", note)
	}
}
