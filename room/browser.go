package room

import "embed"

// BrowserSource is predict/wasm and the part of this folder that it imports, for package assets to compile.
//
//go:embed drive/*.go predict/*.go predict/wasm/*.go
var BrowserSource embed.FS
