// Package assets supplies the files that are not in the repository: the interpreters that run
// JavaScript and Python bots, Java's libraries, and the bundled web app.
//
// A binary built with the tag "dist" carries them. Any other installs them once, from pinned npm
// packages, into the user's cache: $GUNHEAT_CACHE_DIR, or else gunheat in the system's cache folder.
package assets

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

// Interpreters returns quickjs.wasm, pyodide.asm.wasm and python_stdlib.zip.
// If they must be installed first, it says so on progress, which may be nil.
func Interpreters(ctx context.Context, progress io.Writer) (fs.FS, error) {
	return interpreters.open(ctx, progress)
}

// Web returns index.html, dev.html for `gunheat dev`, and static/*, whose names change with their content.
// If they must be bundled first, it says so on progress, which may be nil.
func Web(ctx context.Context, progress io.Writer) (fs.FS, error) {
	return webApp.open(ctx, progress)
}

// Engine returns engine.wasm, the rules as a room's page runs them. It takes the BrowserSource of battle and of room.
// If it must be compiled first, it says so on progress, which may be nil.
func Engine(ctx context.Context, battle, room fs.FS, progress io.Writer) (fs.FS, error) {
	return engine(battle, room).open(ctx, progress)
}

// Runner returns runner.wasm, the bot that plays an exported policy. It takes the source of
// battle/gym/policy/runner and all that it imports, by folder.
func Runner(ctx context.Context, folders map[string]fs.FS, progress io.Writer) (fs.FS, error) {
	return runner(folders).open(ctx, progress)
}

// ErrNoJavaTools says that Java's libraries cannot be installed on this machine.
var ErrNoJavaTools = errors.New("a gunheat built from source needs Java 17 or later and Maven once, to run Java robots")

// Java returns jdk.jar, robocode.jar, ecj.jar and overlay.jar. It takes the source of the last.
// If they must be installed or compiled first, it says so on progress, which may be nil.
func Java(ctx context.Context, overlay fs.FS, progress io.Writer) (fs.FS, error) {
	return javaLibrary(overlay).open(ctx, progress)
}
