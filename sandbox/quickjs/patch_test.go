package quickjs

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"testing"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/sandbox/meter"
)

func TestPatchedModuleMatchesItsVersion(t *testing.T) {
	files, err := assets.Interpreters(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	original, err := fs.ReadFile(files, "quickjs.wasm")
	if err != nil {
		t.Fatal(err)
	}
	patched, err := patch(original)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%d %d %.8x", adapterVersion, meter.PricesVersion, sha256.Sum256(patched))
	if want := "2 2 3757a637b28b6d77"; got != want {
		t.Errorf("got %q, want %q: caches hold the old module until adapterVersion is raised, and "+
			"results hide the change in fuel until meter.PricesVersion is", got, want)
	}
	if _, err := patch([]byte("another version")); err == nil {
		t.Error("patched a module that is not the pinned one")
	}
}
