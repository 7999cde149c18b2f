package project

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

// Each type's name repeats its package's, and Read runs in a process that has no limits.
func TestTheNamesThatSourceDeclaresAreLimited(t *testing.T) {
	file := func(packageBytes, types int) []byte {
		return []byte("package " + strings.Repeat("p", packageBytes) + ";" + strings.Repeat("class A {}", types))
	}
	for name, c := range map[string]struct {
		first, second []byte
		want          string
	}{
		"at both limits": {file(200, 5_000), file(200, 5_000), ""},
		"a long package": {file(1, 1), file(201, 1), "its package's name is over the limit of 200 bytes"},
		"too many types": {file(1, 5_000), file(1, 5_001), "over the limit of 10000 top-level types"},
	} {
		_, problem := Read(&source.Project{Sources: map[string][]byte{"A.java": c.first, "B.java": c.second}})
		switch {
		case problem == nil && c.want == "":
		case problem == nil || c.want == "" || problem.File != "B.java" || !strings.Contains(problem.Message, c.want):
			t.Errorf("with %s, got %v, want %q", name, problem, c.want)
		}
	}
}

func TestTheSpacesOfAWebPageArePlainOutsideLiterals(t *testing.T) {
	const pasted = "package\u00a0a;\n\u00a0\u3000class\u2002B { String s = \"1\u00a0km\"; char c = '\u00a0'; }"
	const plain = "package a;\n  class B { String s = \"1\u00a0km\"; char c = '\u00a0'; }"
	file, err := outline("B.java", []byte(pasted), maxTypes)
	if err != nil || string(file.Text) != plain {
		t.Errorf("got %q and %v", file.Text, err)
	}
}
