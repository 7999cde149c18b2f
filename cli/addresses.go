package cli

import (
	"fmt"
	"net"
	"strings"
)

// reachableAddress replaces a wildcard address such as 0.0.0.0, to which nobody can connect, with a host.
func reachableAddress(address *net.TCPAddr, host string) string {
	if address.IP.IsUnspecified() {
		return net.JoinHostPort(host, fmt.Sprint(address.Port))
	}
	return address.String()
}

// networkNote says where other computers can find a server that listens on all of a machine's addresses.
func networkNote(listening *net.TCPAddr, machine []net.Addr) string {
	var links []string
	for _, address := range machine {
		network, ok := address.(*net.IPNet)
		if ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			links = append(links, fmt.Sprintf("http://%s:%d", network.IP, listening.Port))
		}
	}
	if !listening.IP.IsUnspecified() || len(links) == 0 {
		return ""
	}
	return fmt.Sprintf(
		"On its network it is at %s\nOpen it there to make links that work on other computers.\n",
		strings.Join(links, " or "),
	)
}
