//go:build unix

package diskfull

import "golang.org/x/sys/unix"

// SpaceOf measures the disk that holds a folder.
func SpaceOf(dir string) (Space, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	block := int64(disk.Bsize) //nolint:unconvert // Its type differs between systems.
	return Space{Total: int64(disk.Blocks) * block, Free: int64(disk.Bavail) * block}, err
}
