package database

import (
	"cmp"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// limitSilence has Linux end a connection whose host has acknowledged nothing for silenceTime. Keep-alives
// find only an idle connection dead: one with a query under way would be retried for a quarter of an hour.
func limitSilence(network, _ string, socket syscall.RawConn) error {
	if !strings.HasPrefix(network, "tcp") {
		return nil
	}
	var optionErr error
	err := socket.Control(func(fd uintptr) {
		milliseconds := int(silenceTime.Milliseconds())
		optionErr = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, milliseconds)
	})
	return cmp.Or(err, optionErr)
}
