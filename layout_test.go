package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const root = "github.com/gunheat/gunheat/"

type imports struct{ direct, all []string }

func listPackages(t *testing.T) map[string]imports {
	const format = `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`
	out, err := exec.Command("go", "list", "-f", format, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]imports{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), root, "")) {
		parts := strings.Split(line, "|")
		name := parts[0]
		if name+"/" == root {
			name = "main"
		}
		if !within(name, "node_modules") {
			listed[name] = imports{strings.Fields(parts[1]), strings.Fields(parts[2])}
		}
	}
	return listed
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(f string) bool { return name == f || strings.HasPrefix(name, f+"/") })
}

// layers lists the top-level folders from the highest to the lowest. A folder may import only those after it.
var layers = []string{
	"test", "scripts", "deploy", "release/pack", "main",
	"cli", "gateway", "api", "dispatch", "worker", "store", "bus", "league", "room", "bots",
	"battle", "sandbox", "assets", "web", "sdk", "docs", "release", "internal",
}

// layerOf returns a package's place in layers, or -1 if it has none.
func layerOf(name string) int {
	return slices.IndexFunc(layers, func(folder string) bool { return within(name, folder) })
}

// isTestHelper reports whether only tests import a package, as with store/storetest.
func isTestHelper(name string) bool { return strings.HasSuffix(name, "test") }

func TestImportsBetweenFoldersPointDown(t *testing.T) {
	listed := listPackages(t)
	for name, p := range listed {
		if layerOf(name) < 0 {
			t.Errorf("%s is in no layer: give its folder a place", name)
		}
		for _, imported := range p.direct {
			_, ours := listed[imported]
			if !ours || isTestHelper(name) || within(name, "test") {
				continue
			}
			if layerOf(imported) < layerOf(name) {
				t.Errorf("%s imports %s, which is above it", name, imported)
			}
			if isTestHelper(imported) {
				t.Errorf("%s imports %s, which is for tests", name, imported)
			}
		}
	}
}

func TestEachPartReachesOnlyWhatItNeeds(t *testing.T) {
	listed := listPackages(t)
	// A gateway never runs a user's code, a worker has no database, and the rules stand alone.
	for from, never := range map[string][]string{
		"gateway":   {"sandbox", "battle/pilot", "worker", "cli", "github.com/tetratelabs/wazero", "github.com/pion"},
		"worker":    {"store", "api", "dispatch", "gateway", "cli", "github.com/jackc/pgx", "modernc.org/sqlite"},
		"api":       {"gateway"},
		"dispatch":  {"api", "gateway"},
		"battle":    {"bus", "store", "worker"},
		"store":     {"github.com/nats-io", "api", "dispatch", "gateway"},
		"sandbox":   {"battle"},
		"room/live": {"bus", "worker", "github.com/nats-io"},
	} {
		if len(listed[from].all) == 0 {
			t.Errorf("there is no package %s", from)
		}
		for _, reached := range listed[from].all {
			if within(reached, never...) {
				t.Errorf("%s reaches %s", from, reached)
			}
		}
	}
	for _, name := range listed["battle/engine"].direct {
		if !within(name, "battle/engine", "math", "slices", "cmp") {
			t.Errorf("the engine imports %s", name)
		}
	}
	owners := map[string]string{
		"github.com/tetratelabs/wazero": "sandbox",
		"github.com/nats-io":            "bus",
		"database/sql":                  "store",
		"github.com/pion":               "gateway/datagram",
	}
	for name, p := range listed {
		for library, owner := range owners {
			if !within(name, owner) &&
				slices.ContainsFunc(p.direct, func(i string) bool { return within(i, library) }) {
				t.Errorf("%s imports %s, which only %s may", name, library, owner)
			}
		}
	}
}
