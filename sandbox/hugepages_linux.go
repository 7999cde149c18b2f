package sandbox

import "golang.org/x/sys/unix"

// choosePageSizes keeps the first bytes of a memory in small pages, so that a small bot's first touch does not
// take 2 MiB. The rest is in huge pages, which makes a large heap a few percent faster.
func choosePageSizes(mapping []byte, small int) {
	small = min(small, len(mapping))
	// These fail where the system has no huge pages.
	_ = unix.Madvise(mapping[:small], unix.MADV_NOHUGEPAGE)
	_ = unix.Madvise(mapping[small:], unix.MADV_HUGEPAGE)
}
