package lang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sdk/starters"
)

// uncached builds every time, though with the SDKs that are already compiled.
func uncached(t testing.TB) *Builder {
	b := NewBuilder(Config{})
	b.builds = buildCache{dir: t.TempDir()}
	return b
}

func TestABotIsTheSameHoweverItWasSaved(t *testing.T) {
	for _, language := range source.Languages {
		starter, ok := starters.Upload(language)
		if !ok {
			continue
		}
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			b, text := uncached(t), string(starter.Content)
			fromWindows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).
				NewEncoder().
				String(strings.ReplaceAll(text, "\n", "\r\n"))
			clean := buildFiles(t, b, files{starter.FileName: text})
			saved := buildFiles(
				t,
				b,
				files{`mon robot é\` + starter.FileName: fromWindows, "__MACOSX/._" + starter.FileName: "\x00"},
			)
			if clean.Module == nil || saved.Module == nil || len(clean.Diagnostics) > 0 || clean.Language != language {
				t.Fatalf("built as %s:\n%s\n%s", clean.Language, describe(clean), describe(saved))
			}
			if !bytes.Equal(clean.Module.Encode(), saved.Module.Encode()) || shows(clean, b.config.CacheDir) {
				t.Error("the modules differ, or hold a path of ours")
			}
		})
	}
}

func TestPythonFilesAreMadeImportable(t *testing.T) {
	m := mustBuild(
		t,
		files{
			"BOT.PY": "#!/bin/python\n# -*- coding: latin-1 -*-\n'\xe9'",
			"Aim.Py": "x = 1\n# coding: kept",
			"w.bin":  "\r\n",
		},
	).Module
	got := []string{m.Entry, m.Scripts["BOT.py"].Code, m.Scripts["Aim.py"].Code, string(m.Data["w.bin"])}
	diff := cmp.Diff(
		[]string{"BOT.py", "#!/bin/python\n# -*- coding: utf-8 -*-\n'\uFFFD'", "x = 1\n# coding: kept", "\r\n"},
		got,
	)
	if diff != "" {
		t.Error(diff)
	}
}

func TestAReadyModuleIsPassedThrough(t *testing.T) {
	const wasm = "\x00asm\x01\x00\x00\x00\r\n"
	if got := mustBuild(t, files{"BOT.WASM": wasm}).Module.Wasm; string(got) != wasm {
		t.Errorf("got %q", got)
	}
	checkMessages(t, []messageCase{
		{
			"text format",
			files{"bot.wasm": ";; a bot\n(module)"},
			"bot.wasm:0:0: error: this is WebAssembly's text format",
		},
		{"something else", files{"bot.wasm": "\x7fELF"}, "bot.wasm:0:0: error: this is not a WebAssembly module"},
		{"empty", files{"bot.wasm": ""}, "bot.wasm:0:0: error: the file is empty"},
	})
}

func TestAMissingToolchainComesWithItsInstallCommand(t *testing.T) {
	for _, variable := range []string{clangVariable, goVariable, rustVariable} {
		t.Setenv(variable, "no-such-compiler")
	}
	b := NewBuilder(Config{CacheDir: t.TempDir()})
	for _, support := range b.Languages(t.Context()) {
		_, isCompiled := b.compilers[support.Language]
		if support.Language == source.Java {
			continue // It goes by what is installed, and has a test of its own.
		}
		if support.Ready == isCompiled || isCompiled != (support.Install != "") {
			t.Errorf("got %+v", support)
		}
	}
	built, err := b.Build(t.Context(), files{"bot.cpp": cppBot}.upload(t))
	if want := "C++ cannot be built here: GUNHEAT_CLANG does not name a program. To add it, run: " + clangInstall(); err != nil ||
		!strings.HasSuffix(describe(built), want) {
		t.Errorf("got %s, %v", describe(built), err)
	}
}

// cacheOnly cannot finish any build of its own.
func cacheOnly(dir string) *Builder {
	return NewBuilder(Config{CacheDir: dir, Limits: jail.Limits{Wall: time.Nanosecond}})
}

func TestBuildsAreCachedByContent(t *testing.T) {
	dir := t.TempDir()
	b, good := NewBuilder(Config{CacheDir: dir}), files{"bot.js": "x == -0", "w.bin": "1"}
	for _, bot := range []files{good, {"bot.js": "("}} {
		if built := buildFiles(t, cacheOnly(dir), bot); !strings.Contains(describe(built), "time limit") {
			t.Fatalf("an empty cache gave %+v", built)
		}
		diff := cmp.Diff(buildFiles(t, b, bot), buildFiles(t, cacheOnly(dir), bot), cmpopts.EquateEmpty())
		if diff != "" {
			t.Error(diff)
		}
	}
	if buildFiles(t, cacheOnly(dir), files{"bot.js": good["bot.js"], "w.bin": "2"}).Module != nil {
		t.Error("a bot with other data came from the cache")
	}

	entries, _ := filepath.Glob(filepath.Join(dir, "builds", "*"))
	for _, entry := range entries {
		content, _ := os.ReadFile(entry)
		if err := os.WriteFile(entry, bytes.ReplaceAll(content, []byte("x =="), []byte("y ==")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := buildFiles(t, b, good).Module.Scripts["bot.js"].Code; !strings.HasPrefix(got, "x ==") {
		t.Errorf("a damaged entry was used: %s", got)
	}
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	dir := t.TempDir()
	b := NewBuilder(Config{CacheDir: dir, CacheBytes: 2 * minEntryBytes})
	bot := func(n int) files { return files{"bot.js": fmt.Sprint("run", n)} }
	for _, n := range []int{0, 1, 0, 2} {
		buildFiles(t, b, bot(n))
	}
	for n, want := range []bool{true, false, true} {
		if kept := buildFiles(t, cacheOnly(dir), bot(n)).Module != nil; kept != want {
			t.Errorf("build %d: kept = %t", n, kept)
		}
	}
}

func TestAnInterruptedBuildCanBeTriedAgain(t *testing.T) {
	needs(t, source.C)
	b, bot := NewBuilder(Config{CacheDir: t.TempDir()}), files{"bot.c": cBot}
	// Stopping ever later interrupts each step in turn, compiling the SDK included.
	for patience := time.Millisecond; ; patience *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		built, err := b.Build(ctx, bot.upload(t))
		cancel()
		if err == nil && built.Module != nil {
			break
		}
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("after %v: %v\n%s", patience, err, describe(built))
		}
	}
	if left, _ := os.ReadDir(filepath.Join(b.config.CacheDir, "scratch")); len(left) > 0 {
		t.Errorf("%d folders were left behind", len(left))
	}
}

func TestAFloodOfWarningsDoesNotHideTheError(t *testing.T) {
	built := buildFiles(t, shared(), files{"bot.c": strings.Repeat("#warning \x1b[2J\n", 500) + "#error here"})
	got := describe(built)
	if len(built.Diagnostics) != maxPerSeverity+1 || !strings.HasSuffix(got, "bot.c:501:2: error: here") ||
		strings.Contains(got, "\x1b") {
		t.Errorf("got:\n%s", got)
	}
}
