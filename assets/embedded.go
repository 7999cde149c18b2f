//go:build dist

package assets

import (
	"context"
	"embed"
	"io"
	"io/fs"
)

// No checkout has this folder: release/pack supplies it to the compiler as an overlay.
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

func engine(_, _ fs.FS) embedded { return "dist/engine" }

func runner(map[string]fs.FS) embedded { return "dist/runner" }

func javaLibrary(fs.FS) embedded { return "dist/java" }

// CheckJava finds nothing missing, since a release carries Java's libraries.
func CheckJava(fs.FS) error { return nil }
