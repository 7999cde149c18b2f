package battle_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sdk"
	"github.com/gunheat/gunheat/sdk/python"
)

// fuelByVersion has what each fuel version means. Never change a row that has been released: add the next.
var fuelByVersion = map[int]map[string]string{
	1: {
		"JavaScript bots": "202654275",
		"Python bots":     "127783048",
		"a built module":  "949387",
		"JavaScript SDK":  "79aca87628764d6b",
		"Python SDK":      "f5bab31da7ffb7a8",
	},
	2: {
		"JavaScript bots": "204338962",
		"Python bots":     "130096697",
		"a built module":  "949387",
		"JavaScript SDK":  "c9ccb759979c7ada",
		"Python SDK":      "cd5869f06ac594f1",
		"Java translator": "1",
		"Java overlay":    "feba5a30788eb97a",
		"default budget":  "25000000",
	},
}

var commentLines = regexp.MustCompile(`(?m)^\s*(//|#|/\*|\*[ /]|\*$).*\n|^\s*\n`)

// codeDigest covers an SDK but for its comments. Fixed bots cannot run all of its code.
func codeDigest(t *testing.T, files fs.FS, pattern string) string {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	var names []string
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if wanted.MatchString(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("%s matches nothing: %v", pattern, err)
	}
	digest := sha256.New()
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		digest.Write(commentLines.ReplaceAll(text, nil))
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

func fuelOfDuel(t *testing.T, first, second []byte) string {
	t.Helper()
	b := start(t, settings(2, "blocker", "juggler"), false, first, second)
	wantNoTrouble(t, finish(t, b))
	return fmt.Sprint(b.FuelSpent())
}

func TestFuelChangesOnlyWithItsVersion(t *testing.T) {
	conformanceDuel := func(language, extension string) string {
		folder := filepath.Join(conformance, language)
		return fuelOfDuel(t, buildPath(t, folder, "blocker"+extension), buildPath(t, folder, "juggler"))
	}
	built := buildPath(t, "../release/pins/testdata/0.1.0/walls.wasm")
	got := map[string]string{
		"JavaScript bots": conformanceDuel("javascript", ".js"),
		"Python bots":     conformanceDuel("python", ".py"),
		"a built module":  fuelOfDuel(t, built, built),
		"JavaScript SDK":  codeDigest(t, sdk.JavaScript, `^[^/]*\.ts$`),
		"Python SDK":      codeDigest(t, python.Files, `^gunheat/[^/]*\.py$`),
		"Java translator": fmt.Sprint(java.Version),
		"Java overlay":    codeDigest(t, java.OverlaySource, `\.java$`),
		"default budget":  fmt.Sprint(recipe.DefaultFuelPerTick),
	}
	if diff := cmp.Diff(fuelByVersion[meter.PricesVersion], got); diff != "" {
		t.Errorf("bots' fuel has changed: raise meter.PricesVersion, and add its row to fuelByVersion:\n%s", diff)
	}
}
