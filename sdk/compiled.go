package sdk

import (
	"embed"
	"io/fs"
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
