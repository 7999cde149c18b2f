package java

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// Library is the classes that every program is linked with. It is safe for concurrent use.
type Library struct {
	overlay, jdk, robocode, ecj fs.FS
}

// OpenLibrary reads the archives that assets.Java gives. They stay open for as long as the Library is in use.
func OpenLibrary(files fs.FS) (*Library, error) {
	overlay, overlayErr := openArchive(files, "overlay.jar")
	jdk, jdkErr := openArchive(files, "jdk.jar")
	robocode, robocodeErr := openArchive(files, "robocode.jar")
	ecj, ecjErr := openArchive(files, "ecj.jar")
	if err := errors.Join(overlayErr, jdkErr, robocodeErr, ecjErr); err != nil {
		return nil, fmt.Errorf("open the Java library: %w", err)
	}
	return &Library{overlay: overlay, jdk: jdk, robocode: robocode, ecj: ecj}, nil
}

func openArchive(files fs.FS, name string) (fs.FS, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	// Both a file on disk and an embedded one can be read at any offset.
	return zip.NewReader(file.(io.ReaderAt), info.Size())
}
