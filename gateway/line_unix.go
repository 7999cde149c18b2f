//go:build unix

package gateway

import "syscall"

const canWriteNow = true

// writeNow returns how many bytes a socket took. Go keeps its sockets from blocking.
func writeNow(fd uintptr, p []byte) int {
	n, _ := syscall.Write(int(fd), p)
	return max(0, n)
}

// hasInput also holds for a socket that has ended.
func hasInput(fd uintptr) bool {
	var first [1]byte
	_, _, err := syscall.Recvfrom(int(fd), first[:], syscall.MSG_PEEK)
	errno, _ := err.(syscall.Errno) //nolint:errorlint // It is not wrapped, and errors.Is needs more stack.
	return errno != syscall.EAGAIN
}
