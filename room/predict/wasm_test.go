package predict_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/room"
)

// Node has the same WebAssembly engine as Chromium, and here the same loader as the pages.
func TestTheBrowsersEngineHasTheNativeChecksumOnEveryTick(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs Node: sudo apt-get install nodejs")
	}
	files, err := assets.Engine(t.Context(), battle.BrowserSource, room.BrowserSource, nil)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	script := filepath.Join(dir, "agree.cjs")
	if built := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{
			"testdata/agree.ts",
		},
		Outfile:  script,
		Bundle:   true,
		Write:    true,
		Platform: esbuild.PlatformNode,
	}); len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}

	var rounds []round
	ticks := 0
	for seed := range uint64(100) {
		who := []lineup{{[]int{0, 0}, 2, 2}, {[]int{0, 0}, 0, 0}, {[]int{1, 1, 2, 2}, 1, 1}, {[]int{0, 0, 0}, 3, 3}}[seed%4]
		played := play(seed, who, 300)
		if played.Snapshots = played.Snapshots[:1]; who.drivers < len(who.teams) {
			played.Inputs = nil
		}
		rounds, ticks = append(rounds, played), ticks+len(played.Ticks)
	}
	encoded, err := json.Marshal(rounds)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", script, filepath.Join(dir, "engine.wasm"))
	node.Stdin = bytes.NewReader(encoded)
	if printed, err := node.CombinedOutput(); err != nil || strings.TrimSpace(string(printed)) != strconv.Itoa(ticks) {
		t.Errorf("want %d ticks to agree, got %v:\n%s", ticks, err, printed)
	}
}
