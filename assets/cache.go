//go:build !dist

package assets

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/gunheat/gunheat/internal/cachedir"
)

const lockPollInterval = 50 * time.Millisecond

// A product is a folder in the cache. Its name has a digest of everything that it is made from.
type product struct {
	name   string
	inputs []fs.FS
	// generated, if set, gives an input that is not a file.
	generated func() []byte
	// files must all exist, or the folder is made again: cache cleaners remove single files.
	files []string
	// build fills the folder out, which does not exist yet. It may use the folder scratch.
	build func(ctx context.Context, scratch, out string, progress io.Writer) error
}

func (p *product) open(ctx context.Context, progress io.Writer) (fs.FS, error) {
	if progress == nil {
		progress = io.Discard
	}
	dir, err := p.dir(ctx, progress)
	if err != nil {
		return nil, err
	}
	return os.DirFS(dir), nil
}

// place returns the product's folder, which may not exist yet.
func (p *product) place() (string, error) {
	cache, err := cachedir.Root()
	if err != nil {
		return "", err
	}
	key, err := p.digest()
	return filepath.Join(cache, "assets", p.name+"-"+key), err
}

func (p *product) installed() bool {
	dir, err := p.place()
	return err == nil && p.complete(dir)
}

// dir returns the product's folder, making it first if no process has yet.
func (p *product) dir(ctx context.Context, progress io.Writer) (string, error) {
	dir, err := p.place()
	if err != nil {
		return "", err
	}
	root := filepath.Dir(dir)
	if p.complete(dir) {
		return dir, nil
	}

	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", fmt.Errorf("create the cache folder (GUNHEAT_CACHE_DIR chooses another): %w", err)
	}
	lock := flock.New(filepath.Join(root, p.name+".lock"))
	if _, err := lock.TryLockContext(ctx, lockPollInterval); err != nil {
		return "", fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	if p.complete(dir) {
		return dir, nil
	}
	return dir, p.replace(ctx, dir, progress)
}

// replace builds beside dir and then renames, so that an interrupted build never looks like a finished one.
func (p *product) replace(ctx context.Context, dir string, progress io.Writer) error {
	// The lock is held, so whatever is here was left by a process that died.
	work := filepath.Join(filepath.Dir(dir), p.name+".partial")
	if err := os.RemoveAll(work); err != nil {
		return err
	}
	defer os.RemoveAll(work)
	scratch, out := filepath.Join(work, "scratch"), filepath.Join(work, "out")
	if err := os.MkdirAll(scratch, 0o755); err != nil {
		return err
	}
	if err := p.build(ctx, scratch, out, progress); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(out, dir)
}

func (p *product) complete(dir string) bool {
	for _, file := range p.files {
		if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
			return false
		}
	}
	return true
}

// digest covers the name and content of every input.
func (p *product) digest() (string, error) {
	sum := sha256.New()
	if p.generated != nil {
		sum.Write(p.generated())
	}
	for _, files := range p.inputs {
		err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(files, name)
			fmt.Fprintf(sum, "%q %d\n", name, len(content))
			sum.Write(content)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8]), nil
}
