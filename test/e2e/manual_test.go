//go:build unix

package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// firstCommand returns the first block of shell in a page of the manual.
func firstCommand(t *testing.T, page string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	block := regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindSubmatch(text)
	if block == nil {
		t.Fatalf("%s has no command (%v)", page, err)
	}
	return string(block[1])
}

func TestTheAPIManualsFirstBattle(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("this test needs curl and jq: sudo apt-get install curl jq")
		}
	}
	script := exec.Command("sh", "-ec", firstCommand(t, "api.md"))
	script.Dir = t.TempDir()
	script.Env = append(os.Environ(), "no_proxy=*", "ARENA="+e2e.InProcess(t, storetest.SQLiteURL(t)).URL)
	spinner, _ := bots.Find("spinner")
	if err := os.WriteFile(filepath.Join(script.Dir, "bot.js"), spinner.Upload.Content, 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := script.CombinedOutput(); err != nil || !strings.Contains(string(output), `"rank": 2`) ||
		!strings.Contains(string(output), "/watch/") {
		t.Errorf("%v\n%s", err, output)
	}
}
