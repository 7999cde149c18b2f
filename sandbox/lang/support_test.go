package lang

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/internal/source"
)

// shared uses the user's cache, so that each SDK is compiled once for all the packages' tests.
var shared = sync.OnceValue(func() *Builder { return NewBuilder(Config{}) })

type files map[string]string

// upload sends one file as itself, and several as a zip.
func (f files) upload(t testing.TB) source.Upload {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range f {
		if len(f) == 1 {
			return source.Upload{FileName: name, Content: []byte(content)}
		}
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	upload, err := source.Pack("bot", folder)
	if err != nil {
		t.Fatal(err)
	}
	return upload
}

func needs(t testing.TB, language source.Language) {
	t.Helper()
	if support, _ := shared().support(t.Context(), language); !support.Ready && language != "" {
		t.Skipf("%s: %s", support.Problem, support.Install)
	}
}

func buildFiles(t testing.TB, b *Builder, f files) Built {
	t.Helper()
	upload := f.upload(t)
	needs(t, source.Detect(upload))
	built, err := b.Build(t.Context(), upload)
	if err != nil {
		t.Fatal(err)
	}
	for _, ours := range []string{b.config.CacheDir, "/usr/", "/opt/", "../out"} {
		if strings.Contains(describe(built), ours) {
			t.Errorf("the diagnostics show %s:\n%s", ours, describe(built))
		}
	}
	return built
}

func mustBuild(t testing.TB, f files) Built {
	t.Helper()
	built := buildFiles(t, shared(), f)
	if built.Module == nil {
		t.Fatalf("the build failed:\n%s", describe(built))
	}
	return built
}

func describe(built Built) string {
	var lines []string
	for _, d := range built.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s: %s", d.File, d.Line, d.Column, d.Severity, d.Message))
	}
	return strings.Join(lines, "\n")
}

// messageCase is a bot, and the start of the first thing that its author should be told.
type messageCase struct {
	name  string
	files files
	want  string
}

// checkMessages also checks that errors fail a build, and that warnings do not.
func checkMessages(t *testing.T, cases []messageCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			built := buildFiles(t, shared(), c.files)
			if got := describe(built); !strings.HasPrefix(got, c.want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
			if failed := built.Module == nil; failed != strings.Contains(c.want, ": error: ") {
				t.Errorf("failed = %t:\n%s", failed, describe(built))
			}
		})
	}
}
