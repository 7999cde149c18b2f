package lang

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/jail"
)

// withoutJail is a builder as it would be on macOS or Windows.
func withoutJail(trusted bool) *Builder {
	b := NewBuilder(Config{Trusted: trusted})
	b.confinement = func() (string, error) { return "", errors.New("only Linux can confine a compiler") }
	return b
}

func shows(built Built, secret string) bool {
	return strings.Contains(describe(built), secret) ||
		built.Module != nil && strings.Contains(string(built.Module.Encode()), secret)
}

// plantCanary returns a secret, and a file that holds it between a prefix and a suffix.
func plantCanary(t *testing.T, name, prefix, suffix string) (secret, path string) {
	secret, path = "canary"+rand.Text(), filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(prefix+secret+suffix), 0o600); err != nil {
		t.Fatal(err)
	}
	return secret, path
}

// Each route is first shown to work with no jail, so that the test cannot pass for a wrong reason.
func TestNoCompilerCanReadACanaryFile(t *testing.T) {
	climb := strings.Repeat("../", 20)
	for _, route := range []struct{ name, file, code, prefix, suffix string }{
		{"#include", "bot.c", `#include "%s"`, "#error ", ""},
		{"#include, climbing", "bot.cpp", `#include "` + climb + `%s"`, "#error ", ""},
		{"#embed", "bot.c", "#ifndef __has_embed\n#error too old\n#endif\n__attribute__((used, retain)) const char data[] = {\n#embed \"%s\"\n};", "", ""},
		{".incbin", "bot.c", `__asm__(".section .data.x,\"\",@\nx:\n.incbin \"%s\"\n.size x, 33\n");
			extern char x[]; int puts(const char *); void run(void) { puts(x); }`, "", ""},
		{"include_str!", "bot.rs", `compile_error!(include_str!("%s"));`, "", ""},
		{"include!", "bot.rs", `const X: i32 = include!("%s");`, "", ""},
		{"#[path]", "bot.rs", `#[path = "%s"] mod m;`, "use ", ";"},
	} {
		t.Run(route.name, func(t *testing.T) {
			t.Parallel()
			secret, path := plantCanary(t, "canary.txt", route.prefix, route.suffix)
			bot := files{route.file: fmt.Sprintf(route.code, path)}
			free := buildFiles(t, withoutJail(true), bot)
			if strings.Contains(describe(free), "too old") {
				t.Skip("#embed needs clang 19: " + clangInstall())
			}
			if !shows(free, secret) {
				t.Fatalf("the route does not work even with no jail:\n%s", describe(free))
			}
			if built := buildFiles(t, shared(), bot); shows(built, secret) || built.Module != nil {
				t.Errorf("the canary got out, or the build did not fail:\n%s", describe(built))
			}
		})
	}
}

// These routes are shut before any jail is reached.
func TestNoImportOrEmbeddingCanReadACanaryFile(t *testing.T) {
	secret, path := plantCanary(t, "canary.json", `{"version": 3, "mappings": "AAAA", "sources": ["`, `"]}`)
	climbing := strings.Repeat("../", 20) + path[1:]
	for name, bot := range map[string]files{
		"import":               {"bot.js": fmt.Sprintf("import c from %q; c();", path)},
		"import, climbing":     {"bot.ts": fmt.Sprintf("import c from %q; c();", climbing)},
		"require of a pattern": {"bot.js": fmt.Sprintf("require(`%s/${name}.json`);", filepath.Dir(climbing))},
		"source map":           {"bot.js": "run();\n//# sourceMappingURL=file://" + path},
		"source map, inline":   {"bot.js": "run(); /*# sourceMappingURL=" + climbing + " */"},
		"go:embed":             {"bot.go": goEmbedding(path)},
		"go:embed, climbing":   {"bot.go": goEmbedding(climbing)},
		"Go import":            {"bot.go": fmt.Sprintf("package main\nimport %q", climbing)},
	} {
		t.Run(name, func(t *testing.T) {
			built := buildFiles(t, shared(), bot)
			if shows(built, secret) ||
				strings.HasPrefix(name, "go:embed") &&
					!strings.Contains(describe(built), "none of the bot's files matches") {
				t.Errorf("got:\n%s", describe(built))
			}
		})
	}
}

func goEmbedding(path string) string {
	return fmt.Sprintf(
		"package main\nimport _ \"embed\"\n//go:embed %q\nvar s string\nfunc main() { println(s) }",
		path,
	)
}

func TestNoCompilerCanReadACanaryVariable(t *testing.T) {
	secret := "canary" + rand.Text()
	t.Setenv("CANARY", secret)
	for _, code := range []string{`compile_error!(env!("CANARY"));`, fmt.Sprintf(`compile_error!(include_str!("/proc/%d/environ"));`, os.Getpid())} {
		built := buildFiles(t, shared(), files{"bot.rs": code})
		got := describe(built)
		if shows(built, secret) ||
			!strings.Contains(got, "not defined") && !strings.Contains(got, "Permission denied") {
			t.Errorf("%s gave:\n%s", code, got)
		}
	}
}

func TestABombStopsAtALimitThatTheMessageNames(t *testing.T) {
	macros := "#define A0 1,1,1,1,1,1,1,1,\n"
	for i := range 12 {
		macros += fmt.Sprintf("#define A%d %s\n", i+1, strings.Repeat(fmt.Sprintf("A%d ", i), 8))
	}
	const templates = `template <int N, class T> struct B { enum { v = B<N - 1, T *>::v + B<N - 1, T[1]>::v }; };
		template <class T> struct B<0, T> { enum { v = 1 }; };
		int x = B<40, int>::v;`
	const constant = "#![allow(long_running_const_eval)]\npub const X: () = loop {};"
	for _, c := range []struct {
		name   string
		files  files
		limits jail.Limits
		want   string
	}{
		{"macros", files{"bot.c": macros + "int x[] = {A12};"}, jail.Limits{MemoryBytes: 96 << 20}, "its limit of 96 MiB of memory"},
		{"templates", files{"bot.cpp": templates}, jail.Limits{CPU: time.Second}, "its limit of 1 s of CPU time"},
		{"a huge array", files{"bot.c": "char x[20 << 20] = {1};"}, jail.Limits{FileBytes: 1 << 20}, "its limit of 1 MiB for one file of output"},
		{"an endless constant", files{"bot.rs": constant}, jail.Limits{Wall: 500 * time.Millisecond}, "its time limit of 0.5 s"},
		{"a huge Rust string", files{"bot.rs": "pub static X: [u64; 1 << 24] = [1; 1 << 24];\n#[unsafe(no_mangle)] pub fn x() -> usize { X.as_ptr() as usize }"}, jail.Limits{MemoryBytes: 256 << 20}, "its limit of 256 MiB of memory"},
		{"nested Go", files{"bot.go": "package main\nvar x = " + strings.Repeat("(", 4<<20)}, jail.Limits{MemoryBytes: 256 << 20}, "its limit of 256 MiB of memory"},
		{"nested JavaScript", files{"bot.js": strings.Repeat("[", 1<<20)}, jail.Limits{MemoryBytes: 128 << 20}, "its limit of 128 MiB of memory"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			built := buildFiles(t, NewBuilder(Config{Limits: c.limits}), c.files)
			if built.Module != nil || !strings.Contains(describe(built), "error: the build went over "+c.want) {
				t.Errorf("got: %+v", built.Diagnostics[max(len(built.Diagnostics)-1, 0):])
			}
		})
	}
}

func TestWithNoJailOnlyTheUsersOwnFilesAreCompiled(t *testing.T) {
	needs(t, source.C)
	server := withoutJail(false)
	for _, support := range server.Languages(t.Context()) {
		_, isCompiled := server.compilers[support.Language]
		if support.Language == source.Java && support.Install != "" {
			continue // It needs no jail, but this machine lacks its libraries.
		}
		if support.Ready == isCompiled || isCompiled != strings.Contains(support.Problem, "only Linux can confine") {
			t.Errorf("a server reports %+v", support)
		}
	}
	// The user's own build goes first, to show that a server does not take it from the cache.
	if built := buildFiles(t, withoutJail(true), files{"bot.c": cBot}); built.Module == nil {
		t.Errorf("the user's own build failed:\n%s", describe(built))
	}
	got := describe(buildFiles(t, server, files{"bot.c": cBot}))
	if !strings.Contains(
		got,
		"C cannot be built here: compilers are turned off on this server",
	) {
		t.Errorf("a server said: %s", got)
	}
}
