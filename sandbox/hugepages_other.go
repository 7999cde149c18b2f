//go:build unix && !linux

package sandbox

// choosePageSizes has nothing to do: only Linux hands them out unasked.
func choosePageSizes([]byte, int) {}
