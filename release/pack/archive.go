package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/klauspost/compress/gzip"
)

// packedAt is used as every file's time, so that the same source gives the same archive.
var packedAt = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

type packedFile struct {
	name    string
	mode    fs.FileMode
	content []byte
}

// archive packs a platform's folder in the form that its system opens with no other tool.
func archive(out fs.FS, p platform) (name string, content []byte, err error) {
	entries, err := fs.ReadDir(out, p.folder())
	if err != nil {
		return "", nil, err
	}
	files := make([]packedFile, len(entries))
	for i, entry := range entries {
		files[i] = packedFile{name: path.Join(p.folder(), entry.Name()), mode: 0o644}
		if entry.Name() == p.binary() {
			files[i].mode = 0o755
		}
		files[i].content, err = fs.ReadFile(out, files[i].name)
		if err != nil {
			return "", nil, err
		}
	}
	write, extension := writeTarball, ".tar.gz"
	if p.os == "windows" {
		write, extension = writeZip, ".zip"
	}
	var packed bytes.Buffer
	err = write(&packed, files)
	return p.folder() + extension, packed.Bytes(), err
}

func writeTarball(w io.Writer, files []packedFile) error {
	compressor := gzip.NewWriter(w)
	tarball := tar.NewWriter(compressor)
	for _, file := range files {
		header := &tar.Header{
			Name:    file.name,
			Mode:    int64(file.mode),
			Size:    int64(len(file.content)),
			ModTime: packedAt,
		}
		if err := tarball.WriteHeader(header); err != nil {
			return err
		}
		if _, err := tarball.Write(file.content); err != nil {
			return err
		}
	}
	return errors.Join(tarball.Close(), compressor.Close())
}

func writeZip(w io.Writer, files []packedFile) error {
	zipped := zip.NewWriter(w)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: packedAt}
		header.SetMode(file.mode)
		entry, err := zipped.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.content); err != nil {
			return err
		}
	}
	return zipped.Close()
}
