package sdk

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed go/*.go rust/*.rs
var compiled embed.FS

// Sub fails only for a malformed name.
var (
	// Go is the source of package gunheat.
	Go, _ = fs.Sub(compiled, "go")
	// Rust is the source of the gunheat crate, whose root is lib.rs.
	Rust, _ = fs.Sub(compiled, "rust")
)

// GoImportPath is what a Go bot imports.
const GoImportPath = "github.com/gunheat/gunheat/sdk/go"

// Files gathers the folders of an SDK into one set of files, by path. It leaves out tests.
func Files(folders ...fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, folder := range folders {
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
				files[name], err = fs.ReadFile(folder, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
