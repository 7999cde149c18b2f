//go:build unix && !linux

package sandbox

// choosePageSizes has nothing to do: only Linux lets us choose.
func choosePageSizes([]byte, int) {}
