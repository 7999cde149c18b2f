// Package diskfull finds out whether a folder's disk has room.
package diskfull

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
)

// probe is random, so that a file system which compresses needs room for it too.
var probe = sync.OnceValue(func() []byte {
	content := make([]byte, 256<<10)
	rand.Read(content)
	return content
})

// Check writes a file in a folder and removes it. Unlike a count of free blocks, that also finds
// a quota, a lack of inodes, and a disk that has turned read-only.
func Check(dir string) error {
	file, err := os.CreateTemp(dir, "probe-")
	if err == nil {
		_, err = file.Write(probe())
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	if err != nil {
		return fmt.Errorf("the disk takes no writes: %w", err)
	}
	return nil
}
