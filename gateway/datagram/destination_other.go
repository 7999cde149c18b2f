//go:build !linux

package datagram

import "net"

// reportDestinations does nothing here, so the routing table chooses the address that an answer leaves from.
func reportDestinations(*net.UDPConn) {}
