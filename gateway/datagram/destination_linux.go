package datagram

import (
	"net"

	"golang.org/x/sys/unix"
)

// reportDestinations has each packet come with the address that it was sent to. An answer that passes that back
// leaves from the same address, which a browser demands, and which a host with several might not otherwise choose.
func reportDestinations(conn *net.UDPConn) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return
	}
	level, option := unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO
	if conn.LocalAddr().(*net.UDPAddr).IP.To4() != nil {
		level, option = unix.IPPROTO_IP, unix.IP_PKTINFO
	}
	// If this fails, the routing table chooses, as on other systems.
	_ = raw.Control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), level, option, 1) })
}
