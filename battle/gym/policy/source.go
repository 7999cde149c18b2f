//go:build !wasm

package policy

import "embed"

// Source is this package and its runner, for a binary that must build the runner away from the repository.
//
//go:embed action.go network.go observation.go policy.go senses.go runner/main.go
var Source embed.FS
