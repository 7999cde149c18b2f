// Package atomicfile replaces a file in one step. A reader finds either the old file or all of the
// new one, even after a crash or a power cut.
package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Write replaces the file at path with one that holds content, and that only its owner can read.
func Write(path string, content []byte) error {
	return Stream(path, func(file io.Writer) error {
		_, err := file.Write(content)
		return err
	})
}

// Stream is Write for content that a function produces. If that fails, the old file stays.
func Stream(path string, write func(io.Writer) error) error {
	folder := filepath.Dir(path)
	partial, err := os.CreateTemp(folder, filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())

	err = write(partial)
	if err == nil {
		err = partial.Sync()
	}
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	syncFolder(folder)
	return nil
}

// syncFolder puts the rename itself on disk. Windows and some network file systems cannot do that,
// and the file is whole either way, so a failure is ignored.
func syncFolder(path string) {
	folder, err := os.Open(path)
	if err != nil {
		return
	}
	defer folder.Close()
	_ = folder.Sync()
}
