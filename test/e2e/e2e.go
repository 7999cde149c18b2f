// Package e2e runs gunheat for tests: as real processes (Start, Cluster), or inside the test's
// own (InProcess), where the race detector sees it. Client speaks to either as a user would.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/store/storetest"
)

// Patience is how long any wait may take. It is long, for a busy machine with cold caches.
const Patience = 2 * time.Minute

// Eventually waits until a condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var programs struct {
	sync.Mutex
	dir   string
	built map[string]string
}

// Main runs a package's tests, and then removes what they shared. Call it from TestMain.
func Main(m *testing.M) {
	storetest.Main(m)
	_ = os.RemoveAll(programs.dir)
}

// Gunheat builds the binary, once for each list of build tags, and returns its path.
// GUNHEAT_BINARY may name one to use in place of that with no tags.
func Gunheat(t testing.TB, tags string) string {
	t.Helper()
	given := os.Getenv("GUNHEAT_BINARY")
	if given != "" && tags == "" {
		// This also tells go test not to reuse a result once the binary has changed.
		_, err := os.Stat(given)
		check(t, err)
		return given
	}
	return build(t, "gunheat", "github.com/gunheat/gunheat", tags)
}

func build(t testing.TB, name, pkg, tags string) string {
	t.Helper()
	programs.Lock()
	defer programs.Unlock()
	if programs.dir == "" {
		dir, err := os.MkdirTemp("", "gunheat-programs-")
		check(t, err)
		programs.dir, programs.built = dir, map[string]string{}
	}
	if path, ok := programs.built[pkg+" "+tags]; ok {
		return path
	}
	path := filepath.Join(programs.dir, fmt.Sprint(len(programs.built)), name)
	// Without debugging tables the link takes half the time.
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-tags="+tags, "-o", path, pkg).
		CombinedOutput(); err != nil {
		t.Fatalf("build %s: %v\n%s", pkg, err, output)
	}
	programs.built[pkg+" "+tags] = path
	return path
}
