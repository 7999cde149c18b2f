package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Open reads a bot from disk: a file as it is, or a folder as a zip without its clutter.
// PATH#package.Class chooses one of several Java robots.
func Open(path string) (Upload, error) {
	upload, err := open(SplitPath(path))
	if errors.Is(err, fs.ErrNotExist) {
		return Upload{}, fmt.Errorf("%s: there is no such file or folder", path)
	}
	if err != nil {
		return Upload{}, fmt.Errorf("%s: %w", path, err)
	}
	return upload, nil
}

func open(path, robot string) (Upload, error) {
	// An absolute path gives "." a name.
	path, err := filepath.Abs(path)
	if err != nil {
		return Upload{}, err
	}
	f, err := os.Open(path)
	if err != nil {
		return Upload{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return Upload{}, err
	}
	if !info.IsDir() {
		// One byte over the limit is enough for Read to refuse it.
		content, err := io.ReadAll(io.LimitReader(f, MaxUploadBytes+1))
		return Upload{filepath.Base(path), content}.WithRobot(robot), err
	}
	if robot != "" {
		jar, err := jarOf(path, robot)
		if err != nil {
			return Upload{}, err
		}
		if jar != "" {
			return open(jar, robot)
		}
	}
	// A root keeps a link in someone else's bot from packing a file of this machine.
	root, err := os.OpenRoot(path)
	if err != nil {
		return Upload{}, err
	}
	defer root.Close()
	folder := root.FS()
	if robot != "" {
		folder = withoutRobotJars{folder}
	}
	upload, err := Pack(filepath.Base(path), folder)
	return upload.WithRobot(robot), err
}

// Pack zips a folder without its clutter. The same files always give the same bytes.
func Pack(name string, folder fs.FS) (Upload, error) {
	names, err := walk(folder)
	if err != nil {
		return Upload{}, err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return Upload{}, err
		}
		entry, err := archive.Create(name)
		if err != nil {
			return Upload{}, err
		}
		if _, err := entry.Write(content); err != nil {
			return Upload{}, err
		}
	}
	err = archive.Close()
	return Upload{name + ".zip", packed.Bytes()}, err
}

// walk lists a folder's files, and stops as soon as they are too many or too large for a bot.
func walk(folder fs.FS) ([]string, error) {
	exists := func(name string) bool {
		_, err := fs.Stat(folder, name)
		return err == nil
	}
	var names []string
	var total int64
	hasJava := false
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (IsClutter(entry.Name()) || isToolFolder(name, exists)):
			return fs.SkipDir
		case entry.IsDir() || IsClutter(entry.Name()):
			return nil
		}
		info, err := fs.Stat(folder, name)
		if entry.Type()&fs.ModeSymlink != 0 && (err != nil || info.IsDir()) {
			return fmt.Errorf(
				"%q is a link that does not lead to a file inside the folder: put a copy in its place",
				name,
			)
		}
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		names = append(names, name)
		total += info.Size()
		hasJava = hasJava || isJavaFile(name)
		switch {
		case len(names) > fileLimit(hasJava):
			return fmt.Errorf("the folder holds more than the limit of %d files", fileLimit(hasJava))
		case total > MaxUnpackedBytes:
			return fmt.Errorf("with %q, the folder's files are over the limit of %d MiB", name, MaxUnpackedBytes>>20)
		}
		return nil
	})
	return names, err
}
