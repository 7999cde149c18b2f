//go:build !dist

package assets

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func read(t *testing.T, files fs.FS, name string) []byte {
	t.Helper()
	content, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func mustOpen(t *testing.T, p *product) fs.FS {
	t.Helper()
	files, err := p.open(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// echo is a product that writes its input into the file "out", and counts its builds.
func echo(input string, builds *atomic.Int32) *product {
	return &product{
		name:   "echo",
		inputs: []fs.FS{fstest.MapFS{"in": {Data: []byte(input)}}},
		files:  []string{"out"},
		build: func(_ context.Context, _, out string, _ io.Writer) error {
			builds.Add(1)
			return os.CopyFS(out, fstest.MapFS{"out": {Data: []byte(input)}})
		},
	}
}

func TestConcurrentCallersShareOneBuild(t *testing.T) {
	t.Setenv("GUNHEAT_CACHE_DIR", t.TempDir())
	var builds atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if _, err := echo("a", &builds).open(t.Context(), nil); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}

func TestChangedInputIsBuiltAfresh(t *testing.T) {
	t.Setenv("GUNHEAT_CACHE_DIR", t.TempDir())
	var builds atomic.Int32
	for _, input := range []string{"a", "b", "a"} {
		if got := read(t, mustOpen(t, echo(input, &builds)), "out"); string(got) != input {
			t.Errorf("got %q for %q", got, input)
		}
	}
	if builds.Load() != 2 {
		t.Errorf("built %d times, want 2", builds.Load())
	}
}

func TestCacheHealsAfterAFailedBuildOrALostFile(t *testing.T) {
	t.Setenv("GUNHEAT_CACHE_DIR", t.TempDir())
	var builds atomic.Int32
	good, failing := echo("a", &builds), echo("a", &builds)
	interrupted := errors.New("interrupted")
	failing.build = func(_ context.Context, _, out string, _ io.Writer) error {
		return errors.Join(os.CopyFS(out, fstest.MapFS{"out": {Data: []byte("half")}}), interrupted)
	}
	if _, err := failing.open(t.Context(), nil); !errors.Is(err, interrupted) {
		t.Fatalf("got %v", err)
	}
	for _, after := range []string{"a failed build", "a lost file"} {
		if got := read(t, mustOpen(t, good), "out"); string(got) != "a" {
			t.Errorf("after %s, got %q", after, got)
		}
		dir, err := good.dir(t.Context(), io.Discard)
		if err := errors.Join(err, os.Remove(filepath.Join(dir, "out"))); err != nil {
			t.Fatal(err)
		}
	}
}

func TestMissingNpmIsExplained(t *testing.T) {
	t.Setenv("GUNHEAT_CACHE_DIR", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	if _, err := Interpreters(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "install Node.js") {
		t.Errorf("got %v", err)
	}
}

func TestWarmStartNeedsNoNpmAndSaysNothing(t *testing.T) {
	mustOpen(t, interpreters)
	t.Setenv("PATH", t.TempDir())
	var progress bytes.Buffer
	files, err := Interpreters(t.Context(), &progress)
	if err != nil || progress.Len() > 0 {
		t.Fatalf("got %v, and progress %q", err, &progress)
	}
	for name, magic := range map[string]string{"quickjs.wasm": "\x00asm", "pyodide.asm.wasm": "\x00asm", "python_stdlib.zip": "PK"} {
		if !bytes.HasPrefix(read(t, files, name), []byte(magic)) {
			t.Errorf("%s does not begin with %q", name, magic)
		}
	}
}

func TestWebAppIsWholeAndSmall(t *testing.T) {
	files := mustOpen(t, webApp)
	links := regexp.MustCompile(`(?:href|src)=['"]([^'"]*)`).FindAllSubmatch(read(t, files, "index.html"), -1)
	if len(links) != 3 {
		t.Errorf("index.html has %d links, want an icon, a style sheet and a script", len(links))
	}
	for _, link := range links {
		read(t, files, strings.TrimPrefix(string(link[1]), "/"))
	}

	// The watch page is in the entry point, so it loads that and what that imports statically.
	var compressed bytes.Buffer
	zip := gzip.NewWriter(&compressed)
	scripts, _ := fs.Glob(files, "static/main-*.js")
	for i := 0; i < len(scripts); i++ {
		script := read(t, files, scripts[i])
		if _, err := zip.Write(script); err != nil {
			t.Fatal(err)
		}
		for _, imported := range regexp.MustCompile(`(?:from|import) ?"[^"]*/([\w-]+\.js)"`).FindAllSubmatch(script, -1) {
			if name := "static/" + string(imported[1]); !slices.Contains(scripts, name) {
				scripts = append(scripts, name)
			}
		}
	}
	if len(scripts) < 2 {
		t.Errorf("found only %v, and none of the chunks that the entry point shares", scripts)
	}
	zip.Close()
	t.Logf("the watch page's script is %d bytes compressed", compressed.Len())
	if compressed.Len() > 100_000 {
		t.Error("that is over 100 kB")
	}
}

func TestPins(t *testing.T) {
	repository := os.DirFS("..")
	for _, lock := range []string{"package-lock.json", "web/package-lock.json", "assets/interpreters/package-lock.json", "assets/licences/package-lock.json"} {
		if bytes.Contains(read(t, repository, lock), []byte(`"resolved"`)) {
			t.Errorf("%s names a registry, so it would not work through a mirror", lock)
		}
	}
	var tools, app struct{ Dependencies, DevDependencies map[string]string }
	err := errors.Join(
		json.Unmarshal(read(t, repository, "package.json"), &tools),
		json.Unmarshal(read(t, repository, "web/package.json"), &app),
	)
	if err != nil {
		t.Fatal(err)
	}
	for name, bundled := range app.Dependencies {
		if checked, ok := tools.DevDependencies[name]; ok && checked != bundled {
			t.Errorf("the app bundles %s %s, but is type-checked against %s", name, bundled, checked)
		}
	}
}
