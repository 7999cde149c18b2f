package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

const zipMagic = "PK\x03\x04"

// file is one of an upload's files, not yet unpacked.
type file struct {
	name string
	size uint64
	read func() ([]byte, *Diagnostic)
}

func namesOf(files []file) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.name
	}
	return names
}

// listZip gives a zip's files in order of name, without clutter or wrapping folders.
func listZip(name string, content []byte) ([]file, *Diagnostic) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	switch {
	case err == nil, errors.Is(err, zip.ErrInsecurePath):
	case bytes.HasPrefix(content, []byte(zipMagic)):
		return nil, refuse(name, "the zip is damaged or cut short: make it again")
	default:
		return nil, refuse(name, "this is not a zip, though its name ends in .zip: "+
			"a source file needs its language's extension, such as .py or .js")
	}
	var files []file
	for _, entry := range archive.File {
		inner := cleanName(entry.Name)
		parts := strings.Split(inner, "/")
		switch {
		case entry.Mode().IsDir() || strings.HasSuffix(entry.Name, `\`):
		case parts[0] == "..":
			return nil, refuse(name, "%.80q lies outside the zip's own folder", inner)
		case slices.ContainsFunc(parts, IsClutter):
		default:
			if problem := checkName(name, inner); problem != nil {
				return nil, problem
			}
			files = append(
				files,
				file{inner, entry.UncompressedSize64, func() ([]byte, *Diagnostic) { return unpack(inner, entry) }},
			)
		}
	}
	files = withoutToolFolders(files)
	limit := fileLimit(slices.ContainsFunc(namesOf(files), isJavaFile))
	if len(files) > limit {
		return nil, refuse(name, "it holds %d files, over the limit of %d", len(files), limit)
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	unwrap(files)
	return files, checkDistinct(namesOf(files))
}

// cleanName gives one spelling to a path, whichever system wrote it.
func cleanName(name string) string {
	if !utf8.ValidString(name) {
		// Windows writes names in the console's code page.
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	name = strings.ReplaceAll(norm.NFC.String(name), `\`, "/")
	if len(name) > 2 && name[1:3] == ":/" {
		name = name[2:]
	}
	return path.Clean(strings.TrimLeft(name, "/"))
}

func checkName(uploadName, name string) *Diagnostic {
	switch {
	case len(name) > maxPathBytes:
		return refuse(uploadName, "the path %.40q… is over the limit of %d bytes", name, maxPathBytes)
	case strings.ContainsFunc(name, unicode.IsControl):
		return refuse(uploadName, "the path %q has a control character in it", name)
	}
	return nil
}

// unwrap drops any folders that hold everything. The files are sorted, so if the first and the last
// are in one folder, they all are.
func unwrap(files []file) {
	for len(files) > 0 {
		folder, _, nested := strings.Cut(files[0].name, "/")
		if !nested || !strings.HasPrefix(files[len(files)-1].name, folder+"/") {
			return
		}
		for i := range files {
			files[i].name = files[i].name[len(folder)+1:]
		}
	}
}

func checkDistinct(sorted []string) *Diagnostic {
	for i, name := range sorted {
		if i > 0 && sorted[i-1] == name {
			return refuse(name, "the zip holds two files of this name")
		}
		at, _ := slices.BinarySearch(sorted, name+"/")
		if at < len(sorted) && strings.HasPrefix(sorted[at], name+"/") {
			return refuse(name, "the zip holds both a file and a folder of this name")
		}
	}
	return nil
}

// unpack relies on archive/zip to fail an entry that grows past its stated size.
func unpack(name string, entry *zip.File) ([]byte, *Diagnostic) {
	const encrypted = 1
	switch {
	case entry.Mode()&fs.ModeSymlink != 0:
		return nil, refuse(name, "this is a link, and links are not followed: zip the file itself")
	case entry.Flags&encrypted != 0:
		return nil, refuse(name, "the zip has a password: make it again without one")
	}
	reader, err := entry.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, refuse(
			name,
			"the zip uses compression method %d: make it again with the standard one, Deflate",
			entry.Method,
		)
	}
	var content []byte
	if err == nil {
		defer reader.Close()
		content, err = io.ReadAll(reader)
	}
	if err != nil {
		return nil, refuse(name, "the zip is damaged at this file: make it again")
	}
	return content, nil
}
