package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/internal/source"
)

// Each of these pages shows one bot in several languages.
func TestTheBotsInThePagesOnLanguagesFightAlike(t *testing.T) {
	report := decode[doctorReport](t, gunheat(t, "doctor", "--json"), exitDone)
	for page, bots := range map[string]int{"languages.md": 6, "porting.md": 3} {
		text, err := os.ReadFile(filepath.Join("../docs", page))
		if err != nil {
			t.Fatal(err)
		}
		t.Run(page, func(t *testing.T) {
			inNewFolder(t)
			fought := map[string][]string{}
			var hash string
			for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
				var language starterLanguage
				switch {
				case block[1] == "console":
					for line := range strings.Lines(block[2]) {
						if o := gunheat(t, strings.Fields(line)[2:]...); o.status != exitDone {
							t.Errorf("%s gave %+v", line, o)
						}
					}
				case language.UnmarshalText([]byte(block[1])) == nil:
					skipUnlessReady(t, report, source.Language(language))
					name := "bot" + source.Language(language).Extensions()[0]
					writeFile(t, name, block[2])
					result := decode[frame.Result](
						t,
						gunheat(t, "fight", name, "sample/walls", "--seed", "1", "--rounds", "3", "--json"),
						exitDone,
					)
					if bot := result.Bots[0]; len(bot.Faults) > 0 || bot.Score.BulletDamage == 0 {
						t.Errorf("%s: %+v", name, bot)
					}
					hash = result.Hash
					fought[hash] = append(fought[hash], name)
				}
			}
			if len(fought[hash]) != bots {
				t.Errorf("want %d bots with one hash, got %v", bots, fought)
			}
		})
	}
}
