package worker

import (
	"context"
	"fmt"
	"sync"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

// moduleCacheBytes holds the modules of a whole ladder of ordinary bots.
const moduleCacheBytes = 64 << 20

func getBlob(ctx context.Context, conn *bus.Conn, hash string) ([]byte, error) {
	var content []byte
	for index := 0; ; index++ {
		piece, err := bus.Get.Ask(ctx, conn, job.Piece{Hash: hash, Index: index})
		if err != nil {
			return nil, err
		}
		content = append(content, piece.Content...)
		if !piece.Last {
			continue
		}
		if job.Hash(content) != hash {
			return nil, fmt.Errorf("the blob %s is damaged", hash)
		}
		return content, nil
	}
}

func putBlob(ctx context.Context, conn *bus.Conn, content []byte) (hash string, err error) {
	pieces := job.Pieces(content)
	for _, piece := range pieces {
		if _, err := bus.Put.Ask(ctx, conn, piece); err != nil {
			return "", err
		}
	}
	return pieces[0].Hash, nil
}

func (w *worker) getModules(ctx context.Context, hashes []string) ([][]byte, error) {
	modules := make([][]byte, len(hashes))
	for seat, hash := range hashes {
		module := w.modules.get(hash)
		// A driver's seat has none.
		if module == nil && hash != "" {
			var err error
			module, err = getBlob(ctx, w.Bus, hash)
			if err != nil {
				return nil, err
			}
			w.modules.add(hash, module)
		}
		modules[seat] = module
	}
	return modules, nil
}

// moduleCache keeps modules by hash. It evicts at random, which, unlike evicting the least
// recently used, still hits when a round robin cycles through more than it holds.
type moduleCache struct {
	mu      sync.Mutex
	modules map[string][]byte
	bytes   int
}

func (c *moduleCache) get(hash string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.modules[hash]
}

func (c *moduleCache) add(hash string, module []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.modules == nil {
		c.modules = map[string][]byte{}
	}
	for other, content := range c.modules {
		if c.bytes+len(module) <= moduleCacheBytes {
			break
		}
		c.bytes -= len(content)
		delete(c.modules, other)
	}
	c.bytes += len(module) - len(c.modules[hash])
	c.modules[hash] = module
}
