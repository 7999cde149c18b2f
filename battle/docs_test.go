package battle_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

var shownBot = regexp.MustCompile("(?s)\n```(js|python|wat)\n(.*?)```")

func TestBotsInTheDocsFight(t *testing.T) {
	for _, page := range []string{"README.md", "docs/bots.md", "docs/abi.md"} {
		text, err := os.ReadFile("../" + page)
		shown := shownBot.FindAllStringSubmatch(string(text), -1)
		if len(shown) == 0 {
			t.Errorf("%s shows no bot: %v", page, err)
		}
		for i, block := range shown {
			t.Run(fmt.Sprint(page, " ", i), func(t *testing.T) {
				upload := file(
					map[string]string{"js": "bot.js", "python": "bot.py", "wat": "bot.wasm"}[block[1]],
					block[2],
				)
				if block[1] == "wat" {
					upload.Content = sandboxtest.Assemble(t, block[2])
				}
				r := settings(3, "bot", "duck")
				p, idle := play(
					t,
					r,
					build(t, upload),
					sample(t, "duck"),
				), play(
					t,
					r,
					sample(t, "duck"),
					sample(t, "duck"),
				)
				if wantNoTrouble(t, p); p.Hash == idle.Hash {
					t.Error("the bot did nothing")
				}
			})
		}
	}
}
