package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/internal/source"
)

// checker is a language's own tool, run as an author would run it in the bot's folder.
type checker struct {
	programs []string
	args     []string
	install  string
}

var (
	clangs    = []string{"clang-19", "clang"}
	tsc       = []string{"../node_modules/.bin/tsc"}
	home, _   = os.UserHomeDir()
	checkerOf = map[source.Language]checker{
		source.Python: {
			[]string{"mypy", "../.tools/python/bin/mypy"},
			[]string{"--strict", "bot.py"},
			"pip install mypy",
		},
		source.JavaScript: {tsc, []string{"-p", "jsconfig.json"}, "npm ci"},
		source.TypeScript: {tsc, nil, "npm ci"},
		source.C: {
			clangs,
			[]string{"@compile_flags.txt", "-fsyntax-only", "-Werror", "bot.c"},
			"apt-get install clang-19",
		},
		source.CPP: {
			clangs,
			[]string{"@compile_flags.txt", "-fsyntax-only", "-Werror", "bot.cpp"},
			"apt-get install clang-19",
		},
		source.Go: {[]string{"go"}, []string{"vet", "."}, "install Go"},
		source.Rust: {
			[]string{home + "/.local/share/gunheat/rust/bin/cargo", "/usr/local/share/gunheat/rust/bin/cargo", "cargo"},
			[]string{"check", "--offline"}, "see gunheat doctor",
		},
	}
)

func (c checker) run(t *testing.T, dir string) (string, error) {
	t.Helper()
	for _, program := range c.programs {
		if path, err := exec.LookPath(program); err == nil {
			path, _ = filepath.Abs(path)
			command := exec.CommandContext(t.Context(), path, c.args...)
			command.Dir = dir
			command.Env = append(
				os.Environ(),
				"GOPROXY=off",
				"PATH="+filepath.Dir(path)+string(os.PathListSeparator)+os.Getenv("PATH"),
			)
			printed, err := command.CombinedOutput()
			return string(printed), err
		}
	}
	t.Skipf("%s is missing: %s", filepath.Base(c.programs[0]), c.install)
	return "", nil
}

func skipUnlessReady(t *testing.T, report doctorReport, language source.Language) {
	t.Helper()
	if support := report.Languages[slices.Index(source.Languages, language)]; !support.Ready {
		t.Skipf("%s: %s", support.Problem, support.Install)
	}
}

func TestNewWritesTheSameWorkingBotInEveryLanguage(t *testing.T) {
	report := decode[doctorReport](t, gunheat(t, "doctor", "--json"), exitDone)
	fight := func(t *testing.T, bot string) frame.Result {
		return decode[frame.Result](
			t,
			gunheat(t, "fight", bot, "sample/duck", "--seed", "1", "--rounds", "2", "--json"),
			exitDone,
		)
	}
	want := fight(t, "../sdk/starters/files/bot.js")
	if bot := want.Bots[0]; bot.Firsts != 2 || len(bot.Faults) > 0 {
		t.Fatalf("the starter should beat a duck: %+v", bot)
	}
	for language, check := range checkerOf {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			skipUnlessReady(t, report, language)
			dir := filepath.Join(t.TempDir(), "Zoë's bot")
			mustSay(t, gunheat(t, "new", "--lang", string(language), dir).out, `Zoë'\''s bot' sample/walls`)
			if printed, err := check.run(t, dir); err != nil || strings.Contains(printed, "warning") {
				t.Errorf("the checker objects to the starter: %v\n%s", err, printed)
			}
			// Whatever the checker left in the folder must not upset the build.
			if got := fight(t, dir); got.Hash != want.Hash {
				t.Errorf("it fights unlike the JavaScript starter: %+v", got.Bots[0])
			}

			path := filepath.Join(dir, "bot"+language.Extensions()[0])
			text, _ := os.ReadFile(path)
			writeFile(t, path, regexp.MustCompile(`([dD])istance`).ReplaceAllString(string(text), "${1}istanse"))
			if printed, err := check.run(t, dir); err == nil || !strings.Contains(printed, "istanse") {
				t.Errorf("the checker missed a misspelt field:\n%s", printed)
			}
		})
	}
}

func TestNewNeverOverwrites(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "repository/.git/HEAD", "")
	writeFile(t, "taken/bot.py", "mine")
	for name, want := range map[string]string{"repository": "", "taken": `has "bot.py" in it`, "taken/bot.py": "already exists", "": "empty"} {
		if o := gunheat(t, "new", name); (o.status == exitDone) != (want == "") || !strings.Contains(o.err, want) {
			t.Errorf("%q: %+v", name, o)
		}
	}
	if text, _ := os.ReadFile("taken/bot.py"); string(text) != "mine" {
		t.Errorf("the file now holds %q", text)
	}
}

func TestNewTakesALanguageByNameOrExtension(t *testing.T) {
	inNewFolder(t)
	for name, file := range map[string]string{"ts": "bot.ts", "C++": "bot.cpp", "Rust": "bot.rs", "java": "Bot.java"} {
		mustSay(t, gunheat(t, "new", "--lang", name, name).out, file)
	}
	for _, name := range []string{"lua", "wasm"} {
		o := gunheat(t, "new", "--lang", name, "scout")
		if o.status != exitUsage ||
			!strings.Contains(o.err, "is not one of python,") {
			t.Errorf("%s: %+v", name, o)
		}
	}
}
