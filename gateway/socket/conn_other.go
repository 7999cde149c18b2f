//go:build !unix

package socket

// Windows cannot try a write without starting it, so there each spectator keeps a goroutine.
const canWriteNow = false

func writeNow(uintptr, []byte) int { return 0 }

func hasInput(uintptr) bool { return true }
