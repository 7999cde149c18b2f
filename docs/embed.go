// Package docs holds the manual, which every gateway shows at /manual.
package docs

import "embed"

// Files are the pages and their pictures. README.md is the contents.
//
//go:embed *.md images
var Files embed.FS
