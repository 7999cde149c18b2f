package battle

import "embed"

// BrowserSource is the part of this folder that room/predict/wasm imports, for package assets to compile.
//
//go:embed engine/*.go engine/trig/*.go frame/*.go recipe/*.go referee/*.go wire/*.go
var BrowserSource embed.FS
