package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// checkHoldsOnly fails unless the file has this content, and is alone in its folder.
func checkHoldsOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("the file holds %q, not %q: %v", got, want, err)
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v: %v", entries, err)
	}
}

func TestAFileIsReplacedByAPrivateOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tokens")
	if err := errors.Join(os.WriteFile(path, []byte("old and longer"), 0o644), Write(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	checkHoldsOnly(t, path, "new")
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "backup")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := Stream(path, func(file io.Writer) error {
		_, err := io.WriteString(file, "half of the n")
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	checkHoldsOnly(t, path, "old")
}
