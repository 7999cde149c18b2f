package source

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func folderWith(t *testing.T, names ...string) string {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(pythonBot)}
	}
	dir := filepath.Join(t.TempDir(), "mon robot é")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAFolderIsPackedWithoutItsClutter(t *testing.T) {
	clean, err := Open(folderWith(t, "bot.py", "aim/linear.py"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(
		folderWith(
			t,
			"bot.py",
			"aim/linear.py",
			".gunheat/gunheat.py",
			"aim/__pycache__/x.pyc",
			"venv/pyvenv.cfg",
			"venv/main.py",
		),
	)
	cluttered, err := Open(".")
	if err != nil || cluttered.FileName != "mon robot é.zip" || !bytes.Equal(clean.Content, cluttered.Content) {
		t.Errorf("got %q of %d bytes, want %d: %v", cluttered.FileName, len(cluttered.Content), len(clean.Content), err)
	}
	got, _ := Read(cluttered)
	want, _ := Read(zipped("bot.py", pythonBot, "aim/linear.py", pythonBot))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestALinkIsFollowedOnlyInsideTheFolder(t *testing.T) {
	dir := folderWith(t, "bot/bot.py", "canary")
	for target, wantError := range map[string]bool{"bot.py": false, "../canary": true, filepath.Join(dir, "canary"): true} {
		link := filepath.Join(dir, "bot", "weights.bin")
		os.Remove(link)
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
		_, err := Open(filepath.Dir(link))
		if refused := err != nil &&
			strings.Contains(err.Error(), `"weights.bin" is a link`); refused != wantError ||
			!wantError && err != nil {
			t.Errorf("a link to %s gave %v", target, err)
		}
	}
}

func TestOpenStopsAtOnceOnWhatCannotBeABot(t *testing.T) {
	dir := folderWith(t, "bot.py", "film.js")
	film := filepath.Join(dir, "film.js")
	if err := os.Truncate(film, 1<<32); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(
		dir,
	); err == nil ||
		!strings.Contains(err.Error(), `with "film.js", the folder's files are over the limit of 16 MiB`) {
		t.Errorf("a large folder gave %v", err)
	}
	if upload, err := Open(film); err != nil || len(upload.Content) != MaxUploadBytes+1 {
		t.Errorf("a large file gave %d bytes and %v", len(upload.Content), err)
	}
	if _, err := Open("missing.py"); err == nil || err.Error() != "missing.py: there is no such file or folder" {
		t.Errorf("a missing file gave %v", err)
	}
}
