//go:build dist

package assets

import (
	"context"
	"embed"
	"io"
	"io/fs"
)

// `make dist` fills this folder with `go run ./assets/export`.
//
//go:embed all:dist
var dist embed.FS

type embedded string

const (
	interpreters embedded = "dist/interpreters"
	webApp       embedded = "dist/web"
)

func (dir embedded) open(context.Context, io.Writer) (fs.FS, error) {
	return fs.Sub(dist, string(dir))
}
