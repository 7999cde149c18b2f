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
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]imports{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), root, "")) {
		parts := strings.Split(line, "|")
		listed[parts[0]] = imports{strings.Fields(parts[1]), strings.Fields(parts[2])}
	}
	return listed
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(f string) bool { return name == f || strings.HasPrefix(name, f+"/") })
}

func TestImportsPointDown(t *testing.T) {
	listed := listPackages(t)
	// A gateway never runs a user's code, a worker has no database, and the rules stand alone.
	for from, never := range map[string][]string{
		"gateway":  {"sandbox", "battle/pilot", "worker", "cli", "github.com/tetratelabs/wazero"},
		"worker":   {"store", "api", "dispatch", "gateway", "cli", "github.com/jackc/pgx", "modernc.org/sqlite"},
		"api":      {"gateway"},
		"dispatch": {"api", "gateway"},
		"battle":   {"bus", "store", "worker"},
		"store":    {"github.com/nats-io", "api", "dispatch", "gateway"},
		"sandbox":  {"battle"},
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
	for name, p := range listed {
		for library, owner := range map[string]string{"github.com/tetratelabs/wazero": "sandbox", "github.com/nats-io": "bus", "database/sql": "store"} {
			if !within(name, owner) && slices.ContainsFunc(p.direct, func(i string) bool { return within(i, library) }) {
				t.Errorf("%s imports %s, which only %s may", name, library, owner)
			}
		}
	}
}
