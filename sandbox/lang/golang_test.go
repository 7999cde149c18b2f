package lang

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

const goBot = `package main
import gunheat "github.com/gunheat/gunheat/sdk/go"
type Bot struct{ gunheat.Robot }
func main() { gunheat.Play(func() *Bot { return &Bot{} }) }
`

func TestGoMessages(t *testing.T) {
	checkMessages(t, []messageCase{
		{
			"type error",
			files{"Mon Robot.GO": "package main\nfunc main() { /* é */ aim() }"},
			"Mon Robot.GO:2:23: error: undefined: aim",
		},
		{
			"syntax error in the imports",
			files{"bot.go": "package main\nimport fmt\n"},
			"bot.go:2:11: error: syntax error: missing import path",
		},
		{
			"no package line",
			files{"bot.go": "func main() {}"},
			"bot.go:1:1: error: syntax error: package statement must be first",
		},
		{
			"error in a sub-package",
			files{"bot.go": "package main\nimport _ \"bot/aim\"", "aim/aim.go": "package aim\nvar x int = \"\""},
			"aim/aim.go:2:13: error: cannot use",
		},
		{
			"handler with the wrong parameter",
			files{"bot.go": goBot + "func (*Bot) OnHitWall(*gunheat.HitWallEvent) {}"},
			"bot.go:4:27: error: in call to gunheat.Play",
		},
		{
			"another module",
			files{"bot.go": "package main\nimport \"gonum.org/v1/gonum/mat\""},
			`bot.go:2:8: error: cannot import "gonum.org/v1/gonum/mat": a bot can import the SDK`,
		},
		{
			"the network",
			files{"bot.go": "package main\nimport \"net/http\""},
			`bot.go:2:8: error: cannot import "net/http"`,
		},
		{"cgo", files{"bot.go": "package main\nimport \"C\""}, `bot.go:2:8: error: cannot import "C"`},
		{
			"the SDK by its short name",
			files{"bot.go": "package main\nimport \"gunheat\""},
			`bot.go:2:8: error: cannot import "gunheat": the SDK is "github.com/`,
		},
		{
			"import cycle",
			files{
				"bot.go": "package main\nimport _ \"bot/a\"",
				"a/a.go": "package a\nimport _ \"bot/b\"",
				"b/b.go": "package b\nimport _ \"bot/a\"",
			},
			`b/b.go:2:10: error: cannot import "bot/a": the packages import each other`,
		},
		{
			"no main function",
			files{"bot.go": "package main"},
			"bot.go:0:0: error: there is no bot here: add func main()",
		},
		{
			"no main package",
			files{"bot.go": "package aim"},
			"bot.go:0:0: error: there is no bot here: its files must begin with package main",
		},
		{
			"two bots in one folder",
			files{"a.go": "package main\nfunc main() {}", "b.go": "package main\nfunc main() {}"},
			"b.go:2:6: error: main redeclared in this block\na.go:2:6: other declaration",
		},
		{
			"two bots in two folders",
			files{"a/main.go": goBot, "b/main.go": goBot},
			"a/main.go:0:0: error: a/main.go and b/main.go could each be where the bot starts",
		},
	})
}

func TestGoBotWithItsOwnPackagesAndEmbeddedData(t *testing.T) {
	t.Parallel()
	built := mustBuild(t, files{
		"go.mod":            "module example.com/scout\n",
		"cmd/bot/main.go":   goBot,
		"cmd/bot/init.go":   "package main\nimport \"example.com/scout/aim\"\nfunc init() { println(aim.Table) }",
		"aim/aim.go":        "package aim\nimport _ \"embed\"\n//go:embed \"the table.txt\"\nvar Table string",
		"aim/the table.txt": "a table of angles",
		"aim/aim_test.go":   "package aim\nimport \"testing\"",
		"aim/train.go":      "//go:build ignore\npackage main\nimport \"net/http\"",
		"aim/aim_linux.go":  "package aim\nvar Table int",
	})
	if !bytes.Contains(built.Module.Wasm, []byte("a table of angles")) {
		t.Error("the embedded file is not in the module")
	}
}

func TestTheManualListsTheStandardPackages(t *testing.T) {
	page, err := os.ReadFile("../../docs/languages.md")
	if want := "`" + strings.Join(
		goPackages,
		"` `",
	) + "`"; err != nil ||
		!strings.Contains(strings.ReplaceAll(string(page), "\n", " "), want) {
		t.Errorf("docs/languages.md should list %s (%v)", want, err)
	}
}
