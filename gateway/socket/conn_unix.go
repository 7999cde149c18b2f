//go:build unix

package socket

import "syscall"

const canWriteNow = true

// writeNow returns how many bytes the kernel took. It never waits, because Go's sockets are non-blocking.
func writeNow(fd uintptr, p []byte) int {
	n, _ := syscall.Write(int(fd), p)
	return max(0, n)
}

// hasInput reports whether a read would return at once: with data, or because the socket has ended.
func hasInput(fd uintptr) bool {
	var first [1]byte
	_, _, err := syscall.Recvfrom(int(fd), first[:], syscall.MSG_PEEK)
	errno, _ := err.(syscall.Errno) //nolint:errorlint // It is not wrapped, and errors.Is needs more stack.
	return errno != syscall.EAGAIN
}
