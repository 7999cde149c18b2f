package e2e

import (
	"archive/zip"
	"bytes"
	"os"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

// JavaJar packs one of Robocode's sample robots, or skips the test if Robocode is missing. It holds no source,
// because the first build from source by each new binary has to prepare the compiler.
func JavaJar(t testing.TB) source.Upload {
	t.Helper()
	const name = "sample/Crazy.class"
	class, err := os.ReadFile("/usr/share/games/robocode/robots/" + name)
	if err != nil {
		t.Skip("Robocode is missing: apt-get install robocode")
	}
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	entry, err := archive.Create(name)
	check(t, err)
	_, err = entry.Write(class)
	check(t, err)
	check(t, archive.Close())
	return source.Upload{FileName: "crazy.jar", Content: jar.Bytes()}
}
