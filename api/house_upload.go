package api

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"mime"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/source"
)

const (
	// MaxImportBytes bounds one import of house bots. The RoboRumble's 1,200 jars take about a quarter of it.
	MaxImportBytes   = 256 << 20
	maxImportFiles   = 100_000
	maxUnpackedBytes = 1 << 30
	// maxDirectoryBytes bounds a zip's list of its files, which is the only part of it that is kept in memory.
	maxDirectoryBytes = 16 << 20
	// importMemoryBytes allows for that list, and for one bot at a time.
	importMemoryBytes = 48 << 20
	// importTime lets the largest import come at 1.5 Mbit/s.
	importTime = 30 * time.Minute
)

// ErrLargeImport refuses an import that is over a limit.
var ErrLargeImport = huma.Error413RequestEntityTooLarge(fmt.Sprintf(
	"an import may have %d MiB, %d MiB unpacked, and %d files: import it in parts",
	MaxImportBytes>>20, maxUnpackedBytes>>20, maxImportFiles,
))

// readFolder reads a form of many files, or of one zip, and returns them as a folder with a name. Their content
// stays in the empty file spool.
func readFolder(w http.ResponseWriter, r *http.Request, spool *os.File) (name string, folder fs.FS, err error) {
	if r.ContentLength > MaxImportBytes {
		return "", nil, ErrLargeImport
	}
	deadline := http.NewResponseController(w)
	_ = deadline.SetReadDeadline(time.Now().Add(importTime))
	r.Body = http.MaxBytesReader(w, r.Body, MaxImportBytes)
	files, err := zipForm(r, spool)
	_, diskFailed := errors.AsType[*fs.PathError](err)
	_, overLimit := errors.AsType[*http.MaxBytesError](err)
	switch {
	case overLimit || errors.Is(err, ErrLargeImport):
		return "", nil, ErrLargeImport
	case diskFailed:
		return "", nil, fmt.Errorf("keep an import in a temporary file: %w", err)
	case errors.Is(err, http.ErrNotMultipart):
		return "", nil, huma.Error415UnsupportedMediaType(
			`send the files as multipart/form-data, in fields named "file"`,
		)
	case err != nil:
		return "", nil, huma.Error400BadRequest("the form is cut short or malformed")
	case len(files.File) == 0:
		return "", nil, huma.Error422UnprocessableEntity(errNoFile.Error())
	}
	first := files.File[0].Name
	if len(files.File) == 1 && !strings.Contains(first, "/") && strings.EqualFold(path.Ext(first), ".zip") {
		files, err = unzip(files.File[0], spool)
		if err != nil {
			return "", nil, err
		}
		_, folder, err = unwrapFolder(files)
		return first, folder, err
	}
	name, folder, err = unwrapFolder(files)
	if name == "" {
		name = fmt.Sprintf("%.100s", first)
		if len(files.File) > 1 {
			name += fmt.Sprintf(" and %d more", len(files.File)-1)
		}
	}
	return name, folder, err
}

// zipForm collects a form's files in a zip, so that their paths never reach the real file system.
func zipForm(r *http.Request, spool *os.File) (*zip.Reader, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	archive := zip.NewWriter(spool)
	for range maxImportFiles {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means that the form was cut short.
			if err := archive.Close(); err != nil {
				return nil, err
			}
			size, err := spool.Seek(0, io.SeekCurrent)
			if err != nil {
				return nil, err
			}
			return openZip(spool, size)
		}
		if err != nil {
			return nil, err
		}
		if part.FormName() != "file" {
			continue
		}
		// part.FileName would drop the folders.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: disposition["filename"], Method: zip.Store})
		if err == nil {
			_, err = io.Copy(entry, part)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, ErrLargeImport
}

// limitedReaderAt fails once too much has been read.
type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (r *limitedReaderAt) ReadAt(buffer []byte, offset int64) (int, error) {
	r.left -= int64(len(buffer))
	if r.left < 0 {
		return 0, ErrLargeImport
	}
	return r.ReaderAt.ReadAt(buffer, offset)
}

// openZip gives each path one spelling, whichever system wrote it. Of two files with one path, it keeps the first.
func openZip(content io.ReaderAt, size int64) (*zip.Reader, error) {
	limited := &limitedReaderAt{ReaderAt: content, left: maxDirectoryBytes}
	archive, err := zip.NewReader(limited, size)
	limited.left = math.MaxInt64
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	seen := map[string]bool{}
	archive.File = slices.DeleteFunc(archive.File, func(file *zip.File) bool {
		isFolder := file.Mode().IsDir() || strings.HasSuffix(file.Name, `\`)
		file.Name = source.CleanName(file.Name)
		isRepeat := seen[file.Name]
		seen[file.Name] = true
		return isFolder || isRepeat || file.Name == "."
	})
	return archive, nil
}

// unzip opens a zip that zipForm has put in the spool, where it lies uncompressed.
func unzip(stored *zip.File, spool *os.File) (*zip.Reader, error) {
	offset, err := stored.DataOffset()
	if err != nil {
		return nil, err
	}
	size := stored.FileInfo().Size()
	archive, err := openZip(io.NewSectionReader(spool, offset, size), size)
	if errors.Is(err, ErrLargeImport) {
		return nil, ErrLargeImport
	}
	if err != nil {
		reason := fmt.Sprintf("%.100s is damaged, cut short or not a zip", stored.Name)
		return nil, huma.Error422UnprocessableEntity(reason)
	}
	room := uint64(maxUnpackedBytes)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room || len(archive.File) > maxImportFiles {
			return nil, ErrLargeImport
		}
		room -= file.UncompressedSize64
	}
	return archive, nil
}

// unwrapFolder returns the one folder that holds everything, with its name, or else all that it was given.
// So a folder gives the same bots as a zip of it.
func unwrapFolder(files fs.FS) (name string, folder fs.FS, err error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return "", nil, huma.Error422UnprocessableEntity("the files' paths do not make a folder: " + err.Error())
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return source.IsClutter(entry.Name()) })
	if len(entries) != 1 || !entries[0].IsDir() {
		return "", files, nil
	}
	folder, err = fs.Sub(files, entries[0].Name())
	return entries[0].Name(), folder, err
}
