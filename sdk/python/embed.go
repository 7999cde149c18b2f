// Package python embeds the Python SDK.
package python

import "embed"

// Files holds the folder gunheat, as it is imported.
//
//go:embed gunheat/*.py gunheat/py.typed
var Files embed.FS
