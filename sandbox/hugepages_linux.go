package sandbox

import "golang.org/x/sys/unix"

// avoidHugePages keeps the first touch of a small bot's memory from taking 2 MiB.
func avoidHugePages(mapping []byte) {
	_ = unix.Madvise(mapping, unix.MADV_NOHUGEPAGE) // it fails where there are none to avoid
}
