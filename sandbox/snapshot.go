package sandbox

import (
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/gunheat/gunheat/sandbox/meter"
)

// Snapshot is the memory of an instance that has done some slow work, from which others can start.
// Globals and tables are not in it, and the program must have no data segments to write over it.
type Snapshot struct {
	file *os.File
	size int
}

// Snapshot opens the snapshot of this program that has this name. If none is on disk, it stores
// the memory that take returns. The name must change whenever that would.
func (p *Program) Snapshot(name string, take func() ([]byte, error)) (*Snapshot, error) {
	snapshot := &Snapshot{}
	use := func(path string) error {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		size := info.Size()
		if size == 0 || size%meter.PageBytes != 0 || size > int64(p.key.profile.Limits.MemoryBytes) {
			return fmt.Errorf("the snapshot %s is damaged", path)
		}
		snapshot.size = int(size)
		snapshot.file, err = os.Open(path)
		return err
	}
	hash := sha256.Sum256([]byte(name))
	if err := p.runtime.cached(fmt.Sprintf("%s-%x.snapshot", p.cacheName(), hash[:12]), use, take); err != nil {
		return nil, err
	}
	return snapshot, nil
}

// Close releases the file. Instances that have been started keep running.
func (s *Snapshot) Close() error { return s.file.Close() }
