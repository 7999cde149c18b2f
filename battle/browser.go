package battle

import "embed"

// BrowserSource is predict/wasm and all that it imports, for package assets to compile.
//
//go:embed engine/*.go engine/trig/*.go frame/*.go recipe/*.go referee/*.go wire/*.go drive/*.go predict/*.go predict/wasm/*.go
var BrowserSource embed.FS
