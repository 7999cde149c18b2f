package sandbox

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/gunheat/gunheat/sandbox/meter"
)

// NoteCompiled records that a module has been compiled, under a key that covers the module and the limits it met.
// A note that cannot be written only costs time.
func (r *Runtime) NoteCompiled(key []byte) {
	path := r.notePath(key)
	if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		// A trim would pass over an empty file.
		_ = os.WriteFile(path, []byte("compiled\n"), 0o600)
	}
}

// WasCompiled reports whether a process with this cache, engine and meter has noted the key.
func (r *Runtime) WasCompiled(key []byte) bool {
	_, err := os.Stat(r.notePath(key))
	return err == nil
}

// notePath is among the native code, so that a note is trimmed or cleared with it.
func (r *Runtime) notePath(key []byte) string {
	// This has the version of each library, the engine among them.
	build, _ := debug.ReadBuildInfo()
	hash := sha256.New()
	fmt.Fprintln(hash, build, meter.OutputVersion)
	hash.Write(key)
	return filepath.Join(r.nativeDir(), "notes", hex.EncodeToString(hash.Sum(nil)))
}
