package sandbox

import (
	"errors"
	"testing"
)

func TestANoteIsSharedAndGoesWithTheNativeCode(t *testing.T) {
	dir := t.TempDir()
	newRuntime(t, dir).NoteCompiled([]byte("one"))
	r := newRuntime(t, dir)
	equal(t, "the noted key", r.WasCompiled([]byte("one")), true)
	equal(t, "another key", r.WasCompiled([]byte("two")), false)

	r.repairNativeCache(errors.New("compilationcache: invalid header"))
	equal(t, "after a repair", r.WasCompiled([]byte("one")), false)
}
