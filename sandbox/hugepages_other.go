//go:build unix && !linux

package sandbox

// avoidHugePages has nothing to do: only Linux hands them out unasked.
func avoidHugePages([]byte) {}
